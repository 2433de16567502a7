package dev.idgen.internal.text;

import static dev.idgen.internal.text.Mappers.BIG;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.ledger.Ledger;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.ObjectIdGenerators;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.idgen.annotation.IdAsString;
import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import dev.idgen.internal.text.jackson2.Jackson2IdModule;
import dev.idgen.internal.text.jackson3.Jackson3IdModule;
import dev.idgen.internal.text.web.ResponseScope;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.module.blackbird.BlackbirdModule;

@SuppressWarnings("ArrayRecordComponent") // Users do put arrays in records.
class LargeLongsTest {
  private static final long MAX_SAFE = (1L << 53) - 1;

  private final ApplicationContextRunner runner =
      new ApplicationContextRunner()
          .withConfiguration(AutoConfigurations.of(IdgenAutoConfiguration.class))
          .withBean(JsonMapper.class, JsonMapper::new)
          .withBean(ObjectMapper.class, ObjectMapper::new);
  private final ApplicationContextRunner enabled =
      runner.withPropertyValues("idgen.json.large-longs-as-strings=true");

  private static void assertWritten(ApplicationContextRunner runner, Object value, String json) {
    runner.run(
        context ->
            assertThat(
                    List.of(
                        context.getBean(JsonMapper.class).writeValueAsString(value),
                        context.getBean(ObjectMapper.class).writeValueAsString(value)))
                .containsOnly(json.replace('\'', '"').replace("BIG", "" + BIG)));
  }

  record Generated(long a, Long b, long[] c, List<Long> d, Map<String, Object> e, AtomicLong f) {}

  private static final Generated GENERATED =
      new Generated(
          BIG, BIG, new long[] {7, BIG}, List.of(7L, BIG), Map.of("k", BIG), new AtomicLong(BIG));

  @Test
  void byDefaultOnlyAResponseChanges() {
    assertWritten(
        runner, GENERATED, "{'a':BIG,'b':BIG,'c':[7,BIG],'d':[7,BIG],'e':{'k':BIG},'f':BIG}");
  }

  @AutoConfigurationPackage(basePackageClasses = Ledger.class)
  static class WithAnAnnotatedAttribute {}

  private static void assertInAResponse(ApplicationContextRunner runner, String json) {
    runner.run(
        context ->
            context
                .getBean(ResponseScope.class)
                .run(
                    () ->
                        assertThat(
                                List.of(
                                    context.getBean(JsonMapper.class).writeValueAsString(BIG),
                                    context.getBean(ObjectMapper.class).writeValueAsString(BIG)))
                            .containsOnly(json)));
  }

  @Test
  void aResponseHasStringsIfSnowflakeIdsAreLargeUnlessThePropertyIsFalse() {
    var application = runner.withUserConfiguration(WithAnAnnotatedAttribute.class);

    assertInAResponse(application, "\"" + BIG + "\"");
    assertInAResponse(application.withPropertyValues("idgen.snowflake.layout=js-safe"), "" + BIG);
    assertInAResponse(
        application.withPropertyValues("idgen.json.large-longs-as-strings=false"), "" + BIG);
    assertInAResponse(runner, "" + BIG);
  }

  @Test
  void aLargeLongIsAStringWhereverItIsAndIsReadBack() {
    String json = "{'a':'BIG','b':'BIG','c':[7,'BIG'],'d':[7,'BIG'],'e':{'k':'BIG'},'f':'BIG'}";
    assertWritten(enabled, GENERATED, json);
    enabled.run(
        context -> {
          var three = context.getBean(JsonMapper.class);
          var two = context.getBean(ObjectMapper.class);
          assertThat(
                  List.of(
                      three.readValue(three.writeValueAsString(GENERATED), Generated.class),
                      two.readValue(two.writeValueAsString(GENERATED), Generated.class)))
              .allSatisfy(
                  read ->
                      assertThat(read)
                          .usingRecursiveComparison()
                          .ignoringFields("e")
                          .isEqualTo(GENERATED));
          assertThat(
                  List.of(
                      three.writeValueAsString(three.createArrayNode().add(BIG).add(7L)),
                      two.writeValueAsString(two.createArrayNode().add(BIG).add(7L)),
                      three.writeValueAsString(List.of(OptionalLong.of(BIG), OptionalLong.of(7)))))
              .containsOnly("[\"" + BIG + "\",7]");
        });
  }

  @JsonIdentityInfo(generator = ObjectIdGenerators.PropertyGenerator.class, property = "id")
  public static class Node {
    public Node parent = this;

    public long getId() {
      return BIG;
    }
  }

  @Test
  void neitherBlackbirdNorAnObjectReferenceWritesALargeNumber() throws Exception {
    var three =
        JsonMapper.builder()
            .addModules(new Jackson3IdModule(() -> true), new BlackbirdModule())
            .build();
    var two =
        new ObjectMapper()
            .registerModules(
                new Jackson2IdModule(() -> true),
                new com.fasterxml.jackson.module.blackbird.BlackbirdModule());

    assertThat(List.of(three.writeValueAsString(new Node()), two.writeValueAsString(new Node())))
        .containsOnly("{\"id\":\"" + BIG + "\",\"parent\":\"" + BIG + "\"}");
  }

  @Test
  void theLimitIsThatOfJavaScript() {
    assertWritten(
        enabled,
        List.of(MAX_SAFE, -MAX_SAFE, MAX_SAFE + 1, -MAX_SAFE - 1, Long.MIN_VALUE),
        "[9007199254740991,-9007199254740991,'9007199254740992','-9007199254740992','-9223372036854775808']");
  }

  record Annotated(
      @IdAsString long a,
      @IdAsString long[] b,
      @JsonFormat(shape = JsonFormat.Shape.STRING) long c,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) long[] d) {}

  @Test
  void annotationsKeepTheirEffect() {
    assertWritten(
        enabled, new Annotated(7, new long[] {7}, 7, new long[0]), "{'a':'7','b':['7'],'c':'7'}");
  }
}
