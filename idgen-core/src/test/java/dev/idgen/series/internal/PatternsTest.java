package dev.idgen.series.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.IdConfigurationException;
import dev.idgen.InvalidIdException;
import dev.idgen.series.SeriesDefinition;
import dev.idgen.series.SeriesDefinition.Reset;
import java.time.Duration;
import java.time.LocalDate;
import java.time.MonthDay;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PatternsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INV-{yyyy}-{n:6}         |        |       | 2026-12-29 | INV-2026-000123   | 2026
          ORD-{yyyy}{MM}{dd}-{n:4} |        |       | 2026-01-02 | ORD-20260102-0123 | 2026-01-02
          {yy}{MM}{n:2}            |        |       | 2009-03-31 | 0903123           | 2009-03
          {yyyy}{MM}-{n}           | YEARLY |       | 2026-12-29 | 202612-123        | 2026
          {MM}-{n}                 | NEVER  |       | 2026-12-29 | 12-123            | all
          № {scope}/{n}            |        |       | 2026-12-29 | № acme/123        | all
          {fy}-{fyEnd:2}/{n}       |        | 04-06 | 2027-04-05 | 2026-27/123       | FY2026
          {fy:2}-{fyEnd}/{n}       |        | 04-06 | 2027-04-06 | 27-2028/123       | FY2027
          {fyEnd}/{n}              |        | 01-01 | 2026-12-31 | 2026/123          | FY2026
          {yyyy}{MM}-{n}           | YEARLY | 04-01 | 2027-03-31 | 202703-123        | FY2026
          """)
  void oneDateGivesTheNumberAndThePeriod(
      String pattern, Reset reset, String fiscal, LocalDate date, String number, String period) {
    Numbering numbering = numbering(pattern, reset, fiscal);
    String field = numbering.counterFields(new byte[16], "acme", period).apply(123);

    assertThat(numbering.number("acme", date, field)).isEqualTo(number);
    assertThat(numbering.periodOf(date)).isEqualTo(period);
    assertThat(TypedNumber.normalize(numbering, "acme", number)).isEqualTo(number);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INV-{YYYY}-{n}       |         |       | at position 5. Write {yyyy}.
          {yyyy}{mm}{n}        |         |       | at position 7. Write {MM}.
          {yyyyMMdd}{n}        |         |       | each in braces of its own
          INV-YYYY-{n}         |         |       | a year outside braces
          {seq}                |         |       | unknown token '{seq}' at position 1
          INV-{yyyy}           |         |       | has no counter
          ''                   |         |       | has no counter
          {n}{code:6}          |         |       | has 2 counters
          INV-{n               |         |       | unmatched brace at position 5
          {code:3}             |         |       | from 4 to 12
          {n:19}               |         |       | from 1 to 18
          '{n} '               |         |       | invisible character at position 4
          {check}{n}           |         |       | Make {check} the last token
          {scope}-{n}{check}   |         |       | {check} beside {scope}
          {scope}{yyyy}{n}     |         |       | only digits between {scope} and the counter
          {MM}-{n}             |         |       | 2024-01-01 and 2025-01-01 have different counters
          {yyyy}{dd}-{n}       |         |       | would repeat numbers
          {yyyy}-{n}           | MONTHLY |       | 2024-01-01 and 2024-02-01
          INV-{n}              | YEARLY  |       | would repeat numbers
          INV-{yyyy}-{n}       |         | 04-01 | Show the fiscal year with {fy}
          {yyyy}{MM}-{n}       | YEARLY  | 04-06 | 2024-04-01 and 2024-04-06
          {fy}-{n}             |         |       | fiscal-year-start, for example
          {fy}-{n}             |         | 02-29 | a day that every year has
          """)
  void aBadPatternIsRefusedWithThePlaceAndTheRemedy(
      String pattern, Reset reset, String fiscal, String words) {
    assertThatThrownBy(() -> numbering(pattern, reset, fiscal))
        .isInstanceOf(IdConfigurationException.class)
        .hasMessageContainingAll("idgen.series.test.", words);
  }

  @Test
  void otherBadSettingsAreRefused() {
    SeriesDefinition plain = SeriesDefinition.of("test", "{n}");
    assertRefused(SeriesDefinition.of("test", "{yyyy}{n}"), "idgen.series.test.zone");
    assertRefused(SeriesDefinition.of("a b", "{n}"), "1 to 48 letters");
    assertRefused(SeriesDefinition.of("test", "x".repeat(98) + "{n}"), "the limit is 100");
    assertRefused(plain.withLockTimeout(Duration.ZERO), "from 1s to 1h");
    assertRefused(plain.withLockTimeout(Duration.ofMillis(1_500)), "whole seconds");
  }

  @Test
  void aYearThatThePatternCannotTellFromAnotherIsRefused() {
    assertThatThrownBy(() -> numbering("{yy}{n}").dateFieldsOf(LocalDate.of(1926, 1, 1)))
        .hasMessageContaining("2000 to 2099");
    assertThatThrownBy(() -> numbering("{yyyy}{n}").dateFieldsOf(LocalDate.of(26, 1, 1)))
        .hasMessageContaining("1000 to 9999");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INV-{yyyy}-{n:6}   | INV-{yyyy}-{n:6}     | NEVER   | true
          {yyyy}{MM}-{n}     | {yyyy}{MM}-{n}       | YEARLY  | true
          INV-{yyyy}-{n:6}   | inv-{yyyy}-{n:8}     | NEVER   | true
          INV-1{n}           | INV-{n}              |         | true
          {yyyy}-{n:4}       | {n:4}-{yyyy}         |         | true
          {yyyy}{MM}{dd}{n}  | {yyyy}{dd}{MM}{n}    |         | true
          {yyyy}{n:4}        | {yyyy}{MM}{n:2}      |         | true
          {n:6}              | {code:6}             |         | true
          {code:6}{check}    | {code:7}             |         | true
          INV-{n}            | {scope}-{n}          |         | true
          INV-{yyyy}-{n:4}   | INV-{yyyy}-{n:6}     |         | false
          INV-{yyyy}-{n:4}   | INV/{yyyy}/{n:4}     |         | false
          INV-{yyyy}-{n}     | RE-{yyyy}-{n}        | NEVER   | false
          INV-{yyyy}-{n}     | INV-{yyyy}-{MM}-{n}  |         | false
          INV-{yyyy}-{n}     | INV-{yy}-{n}         |         | false
          {code:6}{check}    | {code:7}{check}      |         | false
          {scope}-INV-{n}    | {scope}-RE-{n}       |         | false
          """)
  void aChangeIsKnownToBeSafeOrNot(String before, String after, Reset reset, boolean repeats) {
    Numbering changed = numbering(after, reset, null);

    assertThat(Repeats.arePossible(numbering(before), changed)).isEqualTo(repeats);
    assertThat(Repeats.arePossible(changed, numbering(before))).isEqualTo(repeats);
  }

  @Test
  void aFiscalYearMayMoveWhileItsLabelKeepsItsCounter() {
    Numbering april = numbering("{fyEnd}-{n}", null, "04-01");

    assertThat(Repeats.arePossible(april, numbering("{fyEnd}-{n}", null, "07-01"))).isFalse();
    assertThat(Repeats.arePossible(april, numbering("{fyEnd}-{n}", null, "01-01"))).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        " inv-2026-000123",
        "INV2026000123",
        "inv 2026 000 123\r\n",
        "INV-2O26-oOOl23",
        "INV-2026-000I23.",
        "INV-2026-123",
        "INV/2026/0000123",
        "\uFEFF“INV–2026‑000123”\u00A0",
        "ＩＮＶ－２０２６－０００１２３"
      })
  void aNumberIsReadAsPeopleTypeIt(String typed) {
    assertThat(TypedNumber.normalize(numbering("INV-{yyyy}-{n:6}"), "", typed))
        .isEqualTo("INV-2026-000123");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INV-{yyyy}-{n:6} | 1NV-2026-000123 | is not in its place
          INV-{yyyy}-{n:6} | INV-26-000123   | too short
          INV-{yyyy}-{n:6} | INV-2026        | too short
          INV-{yyyy}-{n:6} | ''              | too short
          INV-{yyyy}-{n:6} | INV-2026-00X123 | is not a digit
          INV-{yyyy}-{n:6} | INV-2026-000000 | its counter is 0
          INV-{yy}-{n:4}   | INV-2026-0123   | separators are not where
          {n}-{yy}         | 12-2026         | separators are not where
          {scope}-1-{n}    | acme-12-5       | separators are not where
          {yyyy}{MM}-{n}   | 202613-1        | no month 13
          {n}              | 99999999999999999999 | too long
          {n:6}-{check}    | 572-4           | too short
          {n}{check}       | 5274            | check character does not fit
          {code:4}         | 7KU4            | never part of a code
          {code:4}         | 7KQ4M           | too long
          {scope}-{n}      | other-1         | is not in its place
          """)
  void whatIsNoNumberIsRefusedWithItsCause(String pattern, String typed, String cause) {
    assertThatThrownBy(() -> TypedNumber.normalize(numbering(pattern), "acme", typed))
        .isInstanceOf(InvalidIdException.class)
        .hasMessageContainingAll(pattern, cause);
  }

  @Test
  void aLongTextIsRefusedWithTheLimit() {
    assertThatThrownBy(() -> TypedNumber.normalize(numbering("{n}"), "", " ".repeat(1_001)))
        .hasMessageContaining("the limit is 1000");
  }

  private static void assertRefused(SeriesDefinition definition, String words) {
    assertThatThrownBy(() -> SeriesChecks.numberingOf(definition))
        .isInstanceOf(IdConfigurationException.class)
        .hasMessageContaining(words);
  }

  private static Numbering numbering(String pattern) {
    return numbering(pattern, null, null);
  }

  private static Numbering numbering(String pattern, Reset reset, String fiscal) {
    return SeriesChecks.numberingOf(
        SeriesDefinition.of("test", pattern)
            .withZone(ZoneOffset.UTC)
            .withReset(reset)
            .withFiscalYearStart(fiscal == null ? null : MonthDay.parse("--" + fiscal)));
  }
}
