package dev.idgen.flake;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdGenerator;
import dev.idgen.ParsedId;
import dev.idgen.TimeOrderedScheme;
import dev.idgen.internal.Base62;
import dev.idgen.internal.Instants;
import dev.idgen.internal.Messages;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.snowflake.SnowflakeLayout;
import dev.idgen.snowflake.SnowflakeLayout.Role;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.HexFormat;
import java.util.regex.Pattern;

/**
 * Generates Boundary's Flake IDs: 64 bits of Unix milliseconds, a 48-bit worker and a 16-bit
 * sequence, in base 62. They have 18 characters from 1976 to 2284, and sort under a binary
 * collation.
 *
 * <p>Each is a Snowflake ID in this wider form, with the datacenter and machine ID as the worker.
 * So it has that generator's guarantees, which a worker taken from a MAC address would not give.
 * The form holds no epoch, so generators of different layouts need different machine IDs.
 */
public final class FlakeGenerator implements IdGenerator<String> {

  /** Parses Flake IDs, and gives the bounds of an instant within the years of 18 characters. */
  public static final TimeOrderedScheme<String> SCHEME = new Scheme();

  private final SnowflakeGenerator source;

  private FlakeGenerator(SnowflakeGenerator source) {
    this.source = source;
  }

  /**
   * Returns a generator backed by {@code source}.
   *
   * @throws IdConfigurationException if its ticks are under 1 ms or its sequence is over 16 bits
   */
  public static FlakeGenerator create(SnowflakeGenerator source) {
    String remedy = "Give Flake IDs a Snowflake generator with a layout that fits them.";
    Messages.checkRange(
        "The width of the sequence", source.layout().bits(Role.SEQUENCE), 0, 16, remedy);
    Messages.checkRange("The tick, in ms,", source.layout().tick().toMillis(), 1, 1000, remedy);
    return new FlakeGenerator(source);
  }

  @Override
  public String nextId() {
    long id = source.nextId();
    SnowflakeLayout layout = source.layout();
    long worker =
        layout.valueOf(Role.DATACENTER, id) << layout.bits(Role.MACHINE)
            | layout.valueOf(Role.MACHINE, id);
    return encode(
        layout.timestampOf(id).toEpochMilli(), worker << 16 | layout.valueOf(Role.SEQUENCE, id));
  }

  private static String encode(long millis, long rest) {
    return Base62.encode(ByteBuffer.allocate(16).putLong(millis).putLong(rest).array(), 1);
  }

  private static final class Scheme implements TimeOrderedScheme<String> {
    private static final Pattern FORM = Pattern.compile("0|[1-9A-Za-z][0-9A-Za-z]{0,21}");

    // Strings of another length would not sort among the IDs.
    private static final long FIRST_MILLIS = Instant.parse("1976-01-01T00:00:00Z").toEpochMilli();
    private static final long LAST_MILLIS = Instant.parse("2284-01-01T00:00:00Z").toEpochMilli();

    @Override
    public Instant timestampOf(String id) {
      return Instant.ofEpochMilli(read(id).getLong(0));
    }

    private static ByteBuffer read(String text) {
      byte[] bytes = FORM.matcher(text).matches() ? Base62.decode(text, 0, 16) : null;
      if (bytes == null || bytes[0] < 0) {
        throw Messages.invalid(
            text, "a Flake ID", "expected a number below 2^127 in base 62, with no leading zero");
      }
      return ByteBuffer.wrap(bytes);
    }

    @Override
    public ParsedId parse(String text) {
      ByteBuffer bytes = read(text);
      return ParsedId.at(Instant.ofEpochMilli(bytes.getLong(0)))
          .with("machineId", bytes.getLong(8) >>> 16)
          .with("worker", HexFormat.of().toHexDigits(bytes.getLong(8) >>> 16, 12))
          .with("sequence", bytes.getLong(8) & 0xffff);
    }

    @Override
    public String lowest(Instant instant) {
      return encode(Instants.millisWithin(instant, FIRST_MILLIS, LAST_MILLIS), 0);
    }

    @Override
    public String highest(Instant instant) {
      return encode(Instants.millisWithin(instant, FIRST_MILLIS, LAST_MILLIS), -1);
    }
  }
}
