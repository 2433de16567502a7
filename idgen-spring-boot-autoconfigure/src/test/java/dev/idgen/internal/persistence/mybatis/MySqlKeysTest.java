package dev.idgen.internal.persistence.mybatis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.annotation.SnowflakeId;
import dev.idgen.autoconfigure.Contexts;
import dev.idgen.internal.persistence.Forms.Token;
import dev.idgen.servers.Database;
import dev.idgen.servers.MariaDb;
import dev.idgen.servers.MySql;
import java.nio.file.Path;
import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.SelectKey;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.type.BaseTypeHandler;
import org.apache.ibatis.type.JdbcType;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mybatis.spring.SqlSessionFactoryBean;
import org.mybatis.spring.annotation.MapperScan;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** What differs in MyBatis on MySQL and MariaDB, each with its own driver. */
class MySqlKeysTest {
  private static final String UPSERT =
      "INSERT INTO reader (id, email) VALUES (#{id}, #{email})"
          + " ON DUPLICATE KEY UPDATE id = LAST_INSERT_ID(id), visits = visits + 1";

  static class Reader {
    @SnowflakeId Long id;
    final String email;

    Reader(String email) {
      this.email = email;
    }
  }

  interface Scanned {}

  interface Readers extends Scanned {
    @Insert(UPSERT)
    @Options(useGeneratedKeys = true, keyProperty = "id")
    void upsert(Reader reader);

    @Insert(UPSERT)
    @SelectKey(
        statement = "SELECT LAST_INSERT_ID()",
        keyProperty = "id",
        before = false,
        resultType = Long.class)
    void upsertAndAsk(Reader reader);

    @Insert("INSERT INTO token VALUES (#{token})")
    void add(Token token);

    @Select("SELECT id FROM token")
    List<Token> tokens();
  }

  @MapperScan(basePackageClasses = Scanned.class, markerInterface = Scanned.class)
  static class App {}

  static class UuidAsText extends BaseTypeHandler<UUID> {
    @Override
    public void setNonNullParameter(PreparedStatement statement, int at, UUID id, JdbcType type)
        throws SQLException {
      statement.setString(at, id.toString());
    }

    @Override
    public UUID getNullableResult(ResultSet row, String column) throws SQLException {
      return UUID.fromString(row.getString(column));
    }

    @Override
    public UUID getNullableResult(ResultSet row, int column) throws SQLException {
      return UUID.fromString(row.getString(column));
    }

    @Override
    public UUID getNullableResult(CallableStatement call, int at) throws SQLException {
      return UUID.fromString(call.getString(at));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void upsertsAndUuids(boolean mySql, @TempDir Path directory) {
    try (Database server = mySql ? new MySql() : new MariaDb();
        var database = new SingleConnectionDataSource(server.url(), true)) {
      server.sql(
          "CREATE TABLE reader (id bigint PRIMARY KEY, email varchar(9) UNIQUE, visits int DEFAULT"
              + " 0)");
      server.sql("CREATE TABLE token (id char(36))");
      SqlSessionFactoryBean factory = new SqlSessionFactoryBean();
      factory.setDataSource(database);
      Contexts.with(directory)
          .withBean(SqlSessionFactoryBean.class, () -> factory)
          .withUserConfiguration(App.class)
          .run(
              context -> {
                Readers readers = context.getBean(Readers.class);
                assertUpsertsGiveTheRowsKey(server, readers);
                assertAUuidNeedsAHandler(server, readers, context.getBean(SqlSessionFactory.class));
              });
    }
  }

  /** The second new row follows a hit, so the session's last ID is another row's. */
  private static void assertUpsertsGiveTheRowsKey(Database server, Readers readers) {
    server.sql("INSERT INTO reader (id, email) VALUES (7, 'old')");
    List<Reader> all =
        List.of(new Reader("old"), new Reader("a"), new Reader("old"), new Reader("b"));

    all.subList(0, 2).forEach(readers::upsert);
    all.subList(2, 4).forEach(readers::upsertAndAsk);

    for (Reader reader : all) {
      assertThat(reader.id)
          .hasToString(server.sql("SELECT id FROM reader WHERE email = '" + reader.email + "'"));
    }
  }

  private static void assertAUuidNeedsAHandler(
      Database server, Readers readers, SqlSessionFactory sessions) {
    Token token = new Token(new UUID(1, 2));
    server.sql("INSERT INTO token VALUES ('" + token.value() + "')");

    assertThatThrownBy(() -> readers.add(token)).hasStackTraceContaining("Register a type handler");
    assertThatThrownBy(readers::tokens).hasStackTraceContaining("Register a type handler");
    sessions.getConfiguration().getTypeHandlerRegistry().register(UUID.class, new UuidAsText());
    readers.add(token);

    assertThat(readers.tokens()).containsExactly(token, token);
  }
}
