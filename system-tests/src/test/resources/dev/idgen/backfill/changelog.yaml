databaseChangeLog:
  - changeSet:
      id: idgen
      author: idgen
      runAlways: true
      changes:
        - sqlFile:
            path: dev/idgen/snowflake/snowflake.sql
            splitStatements: false
        - sql: SELECT idgen_install(leases_here => true)
        - sql: CREATE TABLE IF NOT EXISTS t (id bigint PRIMARY KEY DEFAULT idgen_next_id())
        - sql: INSERT INTO t DEFAULT VALUES
