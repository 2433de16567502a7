package dev.idgen.internal.text.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.PublicId;
import dev.idgen.internal.scan.AnnotatedTypes;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class ToStringCheckTest {
  @IdWrapper
  record Plain(long number) {}

  @IdWrapper
  record Decorated(UUID value) {
    @Override
    public String toString() {
      return "#" + value;
    }
  }

  @IdWrapper
  record Strict(String code) {
    Strict {
      code = code.substring(0, 3);
    }
  }

  @IdWrapper
  record Right(@PublicId("ord") String value) {
    @Override
    public String toString() {
      return value;
    }
  }

  @IdWrapper
  record StrictAndRight(String code) {
    StrictAndRight {
      code = code.substring(0, 3);
    }

    @Override
    public String toString() {
      return code;
    }
  }

  @Test
  void startupNamesEachTypeWhoseToStringIsNotItsText(CapturedOutput log) {
    List<String> types = Stream.of(getClass().getDeclaredClasses()).map(Class::getName).toList();
    new ApplicationContextRunner()
        .withBean(AnnotatedTypes.class, () -> new AnnotatedTypes(types, List.of()))
        .withBean(SignatureChecks.class)
        .run(context -> assertThat(context).hasNotFailed());

    assertThat(log)
        .contains("$Plain is", "$Decorated is", "$Strict is", "return String.valueOf(number);")
        .doesNotContain("Right is");
  }
}
