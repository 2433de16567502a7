package dev.idgen.internal.persistence.unfilled;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.annotation.IdAsString;
import dev.idgen.annotation.SnowflakeId;
import dev.idgen.annotation.Ulid;
import dev.idgen.autoconfigure.Contexts;
import jakarta.persistence.MappedSuperclass;
import java.nio.file.Path;
import java.util.Set;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.session.defaults.DefaultSqlSessionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.data.annotation.Id;
import org.springframework.data.mongodb.core.mapping.MongoMappingContext;
import org.springframework.data.redis.core.RedisHash;

/** The fixtures have this package to themselves, because the check scans it. */
@ExtendWith(OutputCaptureExtension.class)
class UnfilledAnnotationsTest {
  @TempDir Path directory;

  @AutoConfigurationPackage
  static class App {}

  record PlainRow(@SnowflakeId Long id) {}

  static class WithGetter {
    @Ulid
    String getCode() {
      return "";
    }
  }

  @RedisHash
  record Cached(@Id @Ulid String id) {}

  record View(@IdAsString long id) {}

  @MappedSuperclass
  static class JpaBase {
    @SnowflakeId Long id;
  }

  static class DocumentBase {
    @Id @Ulid String id;
  }

  static class Known extends DocumentBase {}

  static class Inserted {
    @Ulid String id;
  }

  interface Mapper {
    @Insert("INSERT INTO t VALUES (#{id})")
    void add(Inserted row);
  }

  @Test
  void reportsTheAnnotationsThatNoDataLayerFillsAndNoOthers(CapturedOutput output) {
    MongoMappingContext documents = new MongoMappingContext();
    documents.setInitialEntitySet(Set.of(Known.class));
    Configuration statements = new Configuration();
    statements.addMapper(Mapper.class);

    Contexts.with(directory)
        .withUserConfiguration(App.class)
        .withBean(MongoMappingContext.class, () -> documents)
        .withBean(SqlSessionFactory.class, () -> new DefaultSqlSessionFactory(statements))
        .run(context -> assertThat(context).hasNotFailed());

    assertThat(output)
        .contains("$PlainRow", "$WithGetter", "$Cached", "jOOQ", "@IdAsString")
        .doesNotContain("$View", "$JpaBase", "$DocumentBase", "$Inserted");
  }
}
