package dev.idgen.benchmarks;

import dev.idgen.annotation.IdAsString;
import dev.idgen.annotation.PublicId;
import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import dev.idgen.publicid.PublicIds;
import dev.idgen.snowflake.SnowflakeGenerator;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.openjdk.jmh.infra.Blackhole;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import tools.jackson.databind.JacksonModule;
import tools.jackson.databind.json.JsonMapper;

/** Writes a list of records with Jackson 3, with the ID in each of its forms. */
enum JsonWrite implements Measured {
  JSON_NUMBER("A plain number"),
  JSON_STRING("`@IdAsString`"),
  JSON_PUBLIC("`@PublicId`");

  private static final int RECORDS = 10_000;

  public record Plain(long id, String item) {}

  public record AsString(@IdAsString long id, String item) {}

  public record Public(@PublicId("ord") String id, String item) {}

  private final String label;

  JsonWrite(String label) {
    this.label = label;
  }

  @Override
  public String label() {
    return label;
  }

  @Override
  public int idsPerCall() {
    return RECORDS;
  }

  @Override
  public Consumer<Blackhole> call() {
    PublicIds publicIds = PublicIds.withKeys(List.of(Operation.KEY));
    LongFunction<Object> record =
        switch (this) {
          case JSON_NUMBER -> id -> new Plain(id, "book");
          case JSON_STRING -> id -> new AsString(id, "book");
          case JSON_PUBLIC -> id -> new Public(publicIds.encode("ord", id), "book");
        };
    List<Object> records;
    try (SnowflakeGenerator generator = Subject.leased(10)) {
      records = Arrays.stream(generator.nextIds(RECORDS)).mapToObj(record).toList();
    }
    JsonMapper mapper = mapperOfAnApplication();
    return sink -> sink.consume(mapper.writeValueAsBytes(records));
  }

  private static JsonMapper mapperOfAnApplication() {
    var context = new AnnotationConfigApplicationContext();
    context.register(IdgenAutoConfiguration.class);
    context.refresh();
    return JsonMapper.builder()
        .addModules(context.getBeansOfType(JacksonModule.class).values())
        .build();
  }
}
