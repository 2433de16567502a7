package dev.idgen.benchmarks;

import com.fasterxml.uuid.Generators;
import com.github.f4b6a3.ulid.UlidCreator;
import com.github.f4b6a3.uuid.UuidCreator;
import dev.idgen.range.RangeGenerator;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.snowflake.SnowflakeLayout;
import dev.idgen.store.file.FileStores;
import dev.idgen.ulid.UlidGenerator;
import dev.idgen.uuid.UuidV7Generator;
import io.hypersistence.tsid.TSID;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Date;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import me.ahoo.cosid.segment.SegmentChainId;
import me.ahoo.cosid.snowflake.MillisecondSnowflakeId;
import org.agrona.concurrent.SnowflakeIdGenerator;
import org.agrona.concurrent.SystemEpochClock;
import org.hibernate.id.uuid.UuidVersion7Strategy;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.Blackhole;

/**
 * The time-ordered generators and ranges. Each peer is set up in its fastest way that is safe
 * across threads.
 */
enum Subject implements Measured {
  CLOCK("Floor: reading the clock"),
  ATOMIC("Floor: one atomic increment"),
  WIDE_IDGEN("41/2/20: idgen"),
  WIDE_AGRONA("41/2/20: Agrona"),
  WIDE_COSID("41/2/20: CosId"),
  BATCH_IDGEN("Batch: idgen nextIds(1000), 41/2/20"),
  IDGEN("41/10/12: idgen"),
  AGRONA("41/10/12: Agrona"),
  COSID("41/10/12: CosId"),
  HUTOOL("41/10/12: Hutool"),
  TSID_FACTORY("42/10/12: TSID"),
  V7_IDGEN("UUID: idgen v7"),
  V7_JUG("UUID: JUG v7"),
  V7_CREATOR("UUID: uuid-creator v7"),
  V7_HIBERNATE("UUID: Hibernate v7"),
  ULID_IDGEN("ULID text: idgen"),
  ULID_CREATOR("ULID text: ulid-creator"),
  RANGE_IDGEN("Range: idgen"),
  RANGE_COSID("Range: CosId segment chain");

  private static final int BATCH = 1_000;

  private static final Instant EPOCH = SnowflakeLayout.DEFAULT.epoch();

  private final String label;

  Subject(String label) {
    this.label = label;
  }

  @Override
  public String label() {
    return label;
  }

  @Override
  public int idsPerCall() {
    return this == BATCH_IDGEN ? BATCH : 1;
  }

  @Override
  public Consumer<Blackhole> call() {
    Supplier<?> objects = objects();
    if (objects != null) {
      return sink -> sink.consume(objects.get());
    }
    LongSupplier numbers = numbers();
    return sink -> sink.consume(numbers.getAsLong());
  }

  LongSupplier numbers() {
    return switch (this) {
      case CLOCK -> System::currentTimeMillis;
      case ATOMIC -> new AtomicLong()::incrementAndGet;
      case WIDE_IDGEN -> leased(2)::nextId;
      case WIDE_AGRONA -> agrona(2)::nextId;
      case WIDE_COSID -> cosId(2)::generate;
      case IDGEN -> leased(10)::nextId;
      case AGRONA -> agrona(10)::nextId;
      case COSID -> cosId(10)::generate;
      case HUTOOL -> new cn.hutool.core.lang.Snowflake(Date.from(EPOCH), 1, 0, false)::nextId;
      case TSID_FACTORY -> {
        TSID.Factory factory =
            TSID.Factory.builder()
                .withNode(1)
                .withCustomEpoch(EPOCH)
                .withRandomFunction(TSID.Factory.THREAD_LOCAL_RANDOM_FUNCTION)
                .build();
        yield () -> factory.generate().toLong();
      }
      case RANGE_IDGEN -> RangeGenerator.builder(new Counter(), "bench").build()::nextId;
      case RANGE_COSID -> new SegmentChainId(new Counter())::generate;
      default -> throw new IllegalStateException(this + " makes objects");
    };
  }

  private @Nullable Supplier<?> objects() {
    return switch (this) {
      case BATCH_IDGEN -> {
        SnowflakeGenerator generator = leased(2);
        yield () -> generator.nextIds(BATCH);
      }
      case V7_IDGEN -> UuidV7Generator.create()::nextId;
      case V7_JUG -> Generators.timeBasedEpochGenerator()::generate;
      case V7_CREATOR -> UuidCreator::getTimeOrderedEpoch;
      case V7_HIBERNATE -> () -> UuidVersion7Strategy.INSTANCE.generateUuid(null);
      case ULID_IDGEN -> UlidGenerator.create()::nextId;
      case ULID_CREATOR -> () -> UlidCreator.getMonotonicUlid().toString();
      default -> null;
    };
  }

  /** Returns a generator with a real lease, so that the check of its window is measured too. */
  static SnowflakeGenerator leased(int machineBits) {
    return SnowflakeGenerator.builder()
        .layout(SnowflakeLayout.of(EPOCH, 41, machineBits, 22 - machineBits))
        .store(FileStores.leases(Path.of("target", "leases"), UUID.randomUUID().toString()))
        .build();
  }

  private static SnowflakeIdGenerator agrona(int machineBits) {
    return new SnowflakeIdGenerator(
        machineBits, 22 - machineBits, 1, EPOCH.toEpochMilli(), SystemEpochClock.INSTANCE);
  }

  private static MillisecondSnowflakeId cosId(int machineBits) {
    return new MillisecondSnowflakeId(EPOCH.toEpochMilli(), 41, machineBits, 22 - machineBits, 1);
  }
}
