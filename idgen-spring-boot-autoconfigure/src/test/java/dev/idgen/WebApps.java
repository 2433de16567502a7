package dev.idgen;

import dev.idgen.publicid.PublicIds;
import java.util.List;
import java.util.stream.Collectors;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.annotation.ImportCandidates;
import org.springframework.context.ApplicationContext;

/** Starts applications on real web servers. */
public final class WebApps {
  private static final String KEY = "AAECAwQFBgcICQoLDA0ODw==";
  public static final PublicIds PUBLIC = PublicIds.withKeys(List.of(KEY));

  private WebApps() {}

  public static SpringApplicationBuilder builder(WebApplicationType type, Class<?>... sources) {
    // The test class path has every integration; an application would have only these.
    String others =
        ImportCandidates.load(AutoConfiguration.class, null).getCandidates().stream()
            .filter(
                name ->
                    name.matches(
                        "(?i).*(cloud|jdbc|r2dbc|mybatis|jpa|hibernate|mongo|redis|flyway|springdoc|\\.data\\.).*"))
            .collect(Collectors.joining(","));
    return new SpringApplicationBuilder(sources)
        .web(type)
        .properties(
            "server.address=127.0.0.1",
            "server.port=0",
            "spring.autoconfigure.exclude=" + others,
            "idgen.machine-id.value=12",
            "idgen.lease.store=none",
            "idgen.public-id.keys=" + KEY);
  }

  public static String urlOf(ApplicationContext app) {
    return "http://127.0.0.1:" + app.getEnvironment().getProperty("local.server.port");
  }
}
