package dev.idgen.benchmarks;

import com.aventrix.jnanoid.jnanoid.NanoIdUtils;
import com.github.f4b6a3.ksuid.Ksuid;
import com.github.f4b6a3.ksuid.KsuidCreator;
import com.github.f4b6a3.ulid.Ulid;
import com.github.f4b6a3.uuid.util.UuidUtil;
import dev.idgen.decode.IdDecoder;
import dev.idgen.flake.FlakeGenerator;
import dev.idgen.ksuid.KsuidGenerator;
import dev.idgen.nanoid.NanoIdGenerator;
import dev.idgen.objectid.ObjectIdGenerator;
import dev.idgen.publicid.PublicIds;
import dev.idgen.snowflake.SnowflakeLayout;
import dev.idgen.typeid.TypeIdGenerator;
import dev.idgen.ulid.UlidGenerator;
import dev.idgen.uuid.UuidV4Generator;
import dev.idgen.uuid.UuidV7Generator;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.bson.types.ObjectId;
import org.openjdk.jmh.infra.Blackhole;
import org.sqids.Sqids;

/** The operations that {@link Subject} leaves out, each beside its best peer if it has one. */
enum Operation implements Measured {
  ENCODE_IDGEN("Public ID, encode: idgen"),
  ENCODE_SQIDS("Public ID, encode: Sqids"),
  DECODE_IDGEN("Public ID, decode: idgen"),
  DECODE_SQIDS("Public ID, decode: Sqids"),
  KSUID_IDGEN("KSUID text: idgen"),
  KSUID_CREATOR("KSUID text: ksuid-creator"),
  OBJECT_ID_IDGEN("ObjectId text: idgen"),
  OBJECT_ID_BSON("ObjectId text: bson"),
  NANO_ID_IDGEN("NanoID: idgen"),
  NANO_ID_JNANOID("NanoID: jnanoid"),
  UUID_V4_IDGEN("UUIDv4: idgen"),
  UUID_V4_JDK("UUIDv4: the JDK"),
  ULID_TIME_IDGEN("Time of a ULID: idgen"),
  ULID_TIME_CREATOR("Time of a ULID: ulid-creator"),
  KSUID_TIME_IDGEN("Time of a KSUID: idgen"),
  KSUID_TIME_CREATOR("Time of a KSUID: ksuid-creator"),
  OBJECT_ID_TIME_IDGEN("Time of an ObjectId: idgen"),
  OBJECT_ID_TIME_BSON("Time of an ObjectId: bson"),
  UUID_TIME_IDGEN("Time of a UUIDv7: idgen"),
  UUID_TIME_CREATOR("Time of a UUIDv7: uuid-creator"),
  SNOWFLAKE_TIME_IDGEN("Time of a Snowflake ID: idgen"),
  SNOWFLAKE_TIME_HUTOOL("Time of a Snowflake ID: Hutool"),
  ULID_UUID_IDGEN("ULID to UUID: idgen"),
  ULID_UUID_CREATOR("ULID to UUID: ulid-creator"),
  TYPE_ID("Generate a TypeID"),
  FLAKE("Generate a Flake ID"),
  UUID_AT("UUIDv7 for a past instant"),
  PARSE_SNOWFLAKE("Parse a Snowflake ID"),
  PARSE_UUID("Parse a UUIDv7"),
  PARSE_ULID("Parse a ULID"),
  DECODE_ANY("Recognize and decode a ULID"),
  PARSE_KSUID("Parse a KSUID"),
  PARSE_OBJECT_ID("Parse an ObjectId"),
  PARSE_TYPE_ID("Parse a TypeID"),
  PARSE_FLAKE("Parse a Flake ID"),
  PARSE_NANO_ID("Parse a NanoID");

  static final String KEY = "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=";
  private static final int INPUTS = 1_024;

  private final String label;

  Operation(String label) {
    this.label = label;
  }

  @Override
  public String label() {
    return label;
  }

  boolean hasPeer() {
    return label.contains(": ");
  }

  @Override
  @SuppressWarnings("JavaUtilDate") // It is what bson returns.
  public Consumer<Blackhole> call() {
    PublicIds publicIds = PublicIds.withKeys(List.of(KEY));
    Sqids sqids = Sqids.builder().build();
    SnowflakeLayout layout = SnowflakeLayout.DEFAULT;
    var hutool = new cn.hutool.core.lang.Snowflake(1, 0);
    Supplier<Long> numbers = hutool::nextId;
    UuidV7Generator uuids = UuidV7Generator.create();
    Supplier<String> ulids = UlidGenerator.create()::nextId;
    Supplier<String> ksuids = KsuidGenerator.create()::nextId;
    Supplier<String> objectIds = ObjectIdGenerator.create()::nextId;
    Supplier<String> nanoIds = NanoIdGenerator.create()::nextId;
    Supplier<String> typeIds = TypeIdGenerator.create("user", uuids)::nextId;
    return switch (this) {
      case ENCODE_IDGEN -> over(numbers, id -> publicIds.encode("ord", id));
      case ENCODE_SQIDS -> over(numbers, id -> sqids.encode(List.of(id)));
      case DECODE_IDGEN ->
          over(() -> publicIds.encode("ord", numbers.get()), id -> publicIds.decode("ord", id));
      case DECODE_SQIDS -> over(() -> sqids.encode(List.of(numbers.get())), sqids::decode);
      case KSUID_IDGEN -> calling(ksuids);
      case KSUID_CREATOR -> calling(() -> KsuidCreator.getKsuid().toString());
      case OBJECT_ID_IDGEN -> calling(objectIds);
      case OBJECT_ID_BSON -> calling(() -> new ObjectId().toHexString());
      case NANO_ID_IDGEN -> calling(nanoIds);
      case NANO_ID_JNANOID -> calling(NanoIdUtils::randomNanoId);
      case UUID_V4_IDGEN -> calling(UuidV4Generator.create()::nextId);
      case UUID_V4_JDK -> calling(UUID::randomUUID);
      case ULID_TIME_IDGEN -> over(ulids, UlidGenerator.SCHEME::timestampOf);
      case ULID_TIME_CREATOR -> over(ulids, id -> Ulid.getInstant(id));
      case KSUID_TIME_IDGEN -> over(ksuids, KsuidGenerator.SCHEME::timestampOf);
      case KSUID_TIME_CREATOR -> over(ksuids, id -> Ksuid.getInstant(id));
      case OBJECT_ID_TIME_IDGEN -> over(objectIds, ObjectIdGenerator.SCHEME::timestampOf);
      case OBJECT_ID_TIME_BSON -> over(objectIds, id -> new ObjectId(id).getDate());
      case UUID_TIME_IDGEN -> over(uuids::nextId, UuidV7Generator.SCHEME::timestampOf);
      case UUID_TIME_CREATOR -> over(uuids::nextId, UuidUtil::getInstant);
      case SNOWFLAKE_TIME_IDGEN -> over(numbers, layout::timestampOf);
      case SNOWFLAKE_TIME_HUTOOL ->
          over(numbers, id -> Instant.ofEpochMilli(hutool.getGenerateDateTime(id)));
      case ULID_UUID_IDGEN -> over(ulids, UlidGenerator::toUuid);
      case ULID_UUID_CREATOR -> over(ulids, id -> Ulid.from(id).toUuid());
      case TYPE_ID -> calling(typeIds);
      case FLAKE -> calling(flakes());
      case UUID_AT -> over(Instant::now, uuids::idAt);
      case PARSE_SNOWFLAKE -> over(() -> numbers.get().toString(), layout::parse);
      case PARSE_UUID -> over(() -> uuids.nextId().toString(), UuidV7Generator.SCHEME::parse);
      case PARSE_ULID -> over(ulids, UlidGenerator.SCHEME::parse);
      case PARSE_KSUID -> over(ksuids, KsuidGenerator.SCHEME::parse);
      case PARSE_OBJECT_ID -> over(objectIds, ObjectIdGenerator.SCHEME::parse);
      case PARSE_TYPE_ID -> over(typeIds, TypeIdGenerator.SCHEME::parse);
      case PARSE_FLAKE -> over(flakes(), FlakeGenerator.SCHEME::parse);
      case PARSE_NANO_ID -> over(nanoIds, NanoIdGenerator.SCHEME::parse);
      case DECODE_ANY -> over(ulids, IdDecoder.create(layout)::decode);
    };
  }

  private static Supplier<String> flakes() {
    return FlakeGenerator.create(Subject.leased(10))::nextId;
  }

  private static Consumer<Blackhole> calling(Supplier<?> generator) {
    return sink -> sink.consume(generator.get());
  }

  /** Picks each input at random, so that neither the compiler nor the processor can learn it. */
  private static <T> Consumer<Blackhole> over(Supplier<T> source, Function<T, ?> operation) {
    List<T> inputs = Stream.generate(source).limit(INPUTS).toList();
    return sink ->
        sink.consume(operation.apply(inputs.get(ThreadLocalRandom.current().nextInt(INPUTS))));
  }
}
