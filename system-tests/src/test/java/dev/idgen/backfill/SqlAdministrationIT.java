package dev.idgen.backfill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.servers.Postgres;
import dev.idgen.servers.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The SQL functions through dumps, restores and renames, whichever commit installed them. */
class SqlAdministrationIT {
  private static final String CURRENT = "current";
  private static final String SHARD_FUNCTION_V1 = "d710a3f";
  private static final String SQL_FUNCTIONS_V1 = "f8b2226";

  @AutoClose private static Postgres postgres;

  @TempDir private Path directory;

  @BeforeAll
  static void start() {
    postgres = Postgres.started("fsync=off");
  }

  @BeforeEach
  void empty() {
    postgres.sql("DROP SCHEMA IF EXISTS public, one, two CASCADE; CREATE SCHEMA public");
  }

  @ParameterizedTest
  @ValueSource(strings = {CURRENT, SQL_FUNCTIONS_V1})
  void aRestoreWithoutCommentsKeepsTheLayoutAndTheMachineId(String commit) throws IOException {
    runScriptOf(commit);
    postgres.sql("SELECT idgen_install(machine_id => 7)");
    restoreWithoutCommentsAndUpgrade();

    for (String other :
        List.of(
            "epoch => '2020-01-01Z'",
            "tick => '10 ms'",
            "layout => 'js-safe'",
            "datacenter_bits => 5",
            "shard_bits => 2")) {
      assertRefused("SELECT idgen_install(" + other + ")", "This schema has the layout");
    }
    assertRefused(
        "CREATE SCHEMA two; SET search_path = two, public; SELECT idgen_install(machine_id => 7)",
        "Another schema of this database already uses machine ID 7");
    postgres.sql("SELECT idgen_install()");
    assertThat(postgres.sql("SELECT idgen_machine(idgen_next_id())")).isEqualTo("7");
  }

  @ParameterizedTest
  @ValueSource(strings = {CURRENT, SQL_FUNCTIONS_V1, SHARD_FUNCTION_V1})
  void aRestoreWithoutCommentsKeepsEachShardInOneSchema(String commit) throws IOException {
    runScriptOf(commit);
    postgres.sql("SELECT idgen_install_shard('one', 1)");
    String before = postgres.sql("SELECT one.next_id()");
    restoreWithoutCommentsAndUpgrade();

    String installed = "Schema one already has \"idgen v=1 shard=1 epoch=1314220021721\"";
    assertRefused("SELECT idgen_install_shard('two', 1)", installed);
    assertRefused("SELECT idgen_install_shard('one', 2)", installed);
    assertRefused("SELECT idgen_install_shard('one', 1, 1400000000000)", installed);
    postgres.sql("SELECT idgen_install_shard('two', 11), idgen_install_shard('one', 1)");
    assertThat(postgres.sql("SELECT one.next_id() > " + before)).isEqualTo("t");
  }

  @Test
  void aRenamedShardFailsUntilItIsInstalledAgainAndLendsItsCounterToNoOther() {
    SqlScript.runOn(postgres);
    postgres.sql("SELECT idgen_install_shard('one', 1); ALTER SCHEMA one RENAME TO two");

    assertRefused("SELECT two.next_id()", "does not exist");
    assertRefused("SELECT idgen_install_shard('one', 2)", "After renaming a schema");
    postgres.sql("SELECT idgen_install_shard('two', 1), idgen_install_shard('one', 2)");
    assertThat(postgres.sql("SELECT two.next_id() >> 10 & 8191")).isEqualTo("1");
  }

  @Test
  void aRenamedSchemaKeepsItsReservation() {
    SqlScript.runOn(postgres);
    postgres.sql(
        """
        CREATE SCHEMA one; SET search_path = one, public;
        SELECT idgen_install(leases_here => true);
        ALTER SCHEMA one RENAME TO two
        """);

    assertRefused("SELECT two.idgen_next_id()", "does not exist");
    postgres.sql("SET search_path = two, public; SELECT idgen_install()");
    assertThat(postgres.sql("SELECT two.idgen_machine(two.idgen_next_id())")).isEqualTo("511");
    assertRefused(
        "SET search_path = public, two; SELECT idgen_install(machine_id => 511)", "511 is in use");
  }

  private static void assertRefused(String statements, String message) {
    assertThatThrownBy(() -> postgres.sql(statements)).hasMessageContaining(message);
  }

  private static void runScriptOf(String commit) {
    if (commit.equals(CURRENT)) {
      SqlScript.runOn(postgres);
      return;
    }
    if (commit.equals(SQL_FUNCTIONS_V1)) {
      postgres.sql(sourceAt(commit, "sql/install.sql"));
    }
    postgres.sql(sourceAt(commit, "resources/dev/idgen/snowflake/shard-ids.sql"));
  }

  private static String sourceAt(String commit, String file) {
    try {
      return Programs.run("git", "show", commit + ":idgen-core/src/main/" + file);
    } catch (IllegalStateException e) {
      return Programs.skip("commit " + commit + " is missing: use a git clone with its history");
    }
  }

  private void restoreWithoutCommentsAndUpgrade() throws IOException {
    String dump = directory.resolve("dump").toString();
    client("pg_dump", "--no-comments", "--format=custom", "--file=" + dump);
    empty();
    client("pg_restore", "--clean", "--if-exists", "--exit-on-error", dump);
    SqlScript.runOn(postgres);
  }

  private static void client(String program, String... arguments) throws IOException {
    Path initdb = Path.of(Programs.find("initdb", "Debian's postgresql")).toRealPath();
    List<String> command = new ArrayList<>();
    command.add(initdb.resolveSibling(program).toString());
    command.add("--dbname=" + postgres.url().substring("jdbc:".length()));
    command.addAll(List.of(arguments));
    Programs.run(new ProcessBuilder(command));
  }
}
