package dev.idgen.autoconfigure;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.idgen.IdConfigurationException;
import dev.idgen.internal.Messages;
import dev.idgen.snowflake.SnowflakeLayout;
import dev.idgen.snowflake.SnowflakeLayout.Role;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import org.springframework.util.StringUtils;

/** Turns the {@code idgen.snowflake.*} properties into a layout. */
final class Layouts {
  /** As milliseconds this is in 1973, and as seconds in the year 5138. */
  private static final long LEAST_MILLIS = 100_000_000_000L;

  private Layouts() {}

  static SnowflakeLayout of(IdgenProperties properties) {
    IdgenProperties.Snowflake set = properties.snowflake();
    SnowflakeLayout preset =
        requireNonNull(
            SnowflakeLayout.presets()
                .get(set.layout().name().toLowerCase(Locale.ROOT).replace('_', '-')));
    boolean split =
        properties.machineId().datacenter() != null
            && set.layout() == IdgenProperties.Preset.DEFAULT
            && set.machineBits() == null;
    int datacenter =
        requireNonNullElse(set.datacenterBits(), split ? 5 : preset.bits(Role.DATACENTER));
    int shard = requireNonNullElse(set.shardBits(), 0);
    return preset
        .withEpoch(StringUtils.hasText(set.epoch()) ? epoch(set.epoch().strip()) : preset.epoch())
        .withTick(requireNonNullElse(set.tick(), preset.tick()))
        .withBits(
            requireNonNullElse(set.timeBits(), preset.bits(Role.TIME)),
            datacenter,
            requireNonNullElse(
                set.machineBits(),
                preset.bits(Role.DATACENTER) + preset.bits(Role.MACHINE) - datacenter),
            requireNonNullElse(set.sequenceBits(), preset.bits(Role.SEQUENCE) - shard),
            shard);
  }

  /** A date or time with no offset is in UTC, so that it is the same on every host. */
  private static Instant epoch(String text) {
    String subject = "idgen.snowflake.epoch is " + Messages.quote(text);
    String remedy =
        "Give a date (2024-01-01), an instant (2024-01-01T00:00:00Z) or Unix milliseconds"
            + " (1704067200000).";
    if (text.matches("\\d{1,18}")) {
      long millis = Long.parseLong(text);
      if (millis > 0 && millis < LEAST_MILLIS) {
        throw new IdConfigurationException(
            subject
                + ", which looks like seconds, or a date with no hyphens. As milliseconds it is "
                + Instant.ofEpochMilli(millis)
                + ".",
            remedy);
      }
      return Instant.ofEpochMilli(millis);
    }
    String iso = text.toUpperCase(Locale.ROOT).replaceFirst(" ", "T").replace(" ", "");
    try {
      if (!iso.contains("T")) {
        return LocalDate.parse(iso).atStartOfDay().toInstant(ZoneOffset.UTC);
      }
      return OffsetDateTime.parse(iso.matches(".*T[\\d:.]+") ? iso + "Z" : iso).toInstant();
    } catch (DateTimeException e) {
      throw new IdConfigurationException(
          subject + ", which is no date, instant or number.", remedy);
    }
  }
}
