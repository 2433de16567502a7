package dev.idgen.publicid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.IdConfigurationException;
import dev.idgen.InvalidIdException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PublicIdsTest {
  private static final String OLD_KEY = "AAECAwQFBgcICQoLDA0ODw==";
  private static final String NEW_KEY = "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=";
  private final PublicIds ids = PublicIds.withKeys(List.of(OLD_KEY));

  /** The text was worked out apart from this code, with OpenSSL. */
  @Test
  void theFormatIsVersionOne() {
    assertThat(ids.encode("ord", 264905529753600000L)).isEqualTo("ord_4MaKhWlhn3rVKtIE1gxHh1");
  }

  @Test
  void anyIdComesBackAndNeighboursShowNoOrder() {
    List<String> texts = LongStream.range(0, 50).mapToObj(id -> ids.encode("ord", id)).toList();
    assertThat(texts).doesNotHaveDuplicates().isNotEqualTo(texts.stream().sorted().toList());
    new Random(4)
        .longs(500)
        .forEach(id -> assertThat(ids.decode("a_b2", ids.encode("a_b2", id))).isEqualTo(id));
  }

  @Test
  void forgedAndWrongTypeTextsAreRefused() {
    String text = ids.encode("ord", 42);
    List<String> forged =
        new ArrayList<>(
            List.of(
                "42",
                "",
                "ord_" + "z".repeat(22),
                ids.encode("cus", 42),
                ids.encode("cus", 42).replace("cus_", "ord_")));
    for (int i = 4; i < text.length(); i++) {
      forged.add(
          text.substring(0, i) + (text.charAt(i) == '0' ? '1' : '0') + text.substring(i + 1));
    }
    forged.forEach(
        each ->
            assertThatThrownBy(() -> ids.decode("ord", each))
                .isInstanceOf(InvalidIdException.class));
  }

  @Test
  void theFirstKeyWritesAndAllKeysRead() {
    PublicIds rotated = PublicIds.withKeys(List.of(NEW_KEY, OLD_KEY));
    assertThat(rotated.decode("ord", ids.encode("ord", 42))).isEqualTo(42);
    assertThat(PublicIds.withKeys(List.of(NEW_KEY)).decode("ord", rotated.encode("ord", 42)))
        .isEqualTo(42);
    assertThatThrownBy(() -> ids.decode("ord", rotated.encode("ord", 42)))
        .hasMessageContaining("none of its keys");
  }

  @Test
  void theCurrentTextIsThatOfTheFirstKey() {
    PublicIds rotated = PublicIds.withKeys(List.of(NEW_KEY, OLD_KEY));
    String current = rotated.encode("a_b", 42);

    assertThat(rotated.current(ids.encode("a_b", 42))).isEqualTo(current);
    assertThat(rotated.current(current)).isEqualTo(current);
    assertThatThrownBy(() -> ids.current(current)).isInstanceOf(InvalidIdException.class);
  }

  @Test
  void anErrorDoesNotRepeatANumber() {
    assertThatThrownBy(() -> ids.decode("ord", "394857203948572673"))
        .hasMessageContaining("A bare number")
        .hasMessageNotContaining("394857");
  }

  @Test
  void aBadKeyIsRefusedAndNeverShown() {
    assertThatThrownBy(() -> PublicIds.withKeys(List.of())).hasMessageContaining("no default");
    assertThatThrownBy(() -> PublicIds.withKeys(List.of(OLD_KEY, "hunter2!")))
        .hasMessageContaining("Key 2")
        .hasMessageNotContaining("hunter")
        .hasNoCause();
    assertThatThrownBy(() -> ids.encode("Ord", 1)).isInstanceOf(IdConfigurationException.class);
  }

  @Test
  void threadsThatShareAnInstanceAcrossManyPrefixesGetTheTextsOfAFreshOne() throws Exception {
    List<String> keys = List.of("AAECAwQFBgcICQoLDA0ODw==");
    PublicIds shared = PublicIds.withKeys(keys);
    List<String> expected =
        IntStream.range(0, 3_000)
            .mapToObj(id -> PublicIds.withKeys(keys).encode("p" + id, id))
            .toList();
    Callable<Long> wrong =
        () ->
            IntStream.range(0, expected.size())
                .filter(
                    id ->
                        !shared.encode("p" + id, id).equals(expected.get(id))
                            || shared.decode("p" + id, expected.get(id)) != id)
                .count();

    ExecutorService threads = Executors.newFixedThreadPool(32);
    try {
      for (Future<Long> count : threads.invokeAll(Collections.nCopies(32, wrong))) {
        assertThat(count.get()).isZero();
      }
    } finally {
      threads.shutdown();
    }
  }
}
