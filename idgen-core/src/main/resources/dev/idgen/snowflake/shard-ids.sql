-- Instagram's IDs (41/13/10), minted by PostgreSQL inside each logical shard's schema.
-- Run this file once in a database, and then for each shard:
--
--   SELECT idgen_install_shard('shard5', 5);
--   CREATE TABLE shard5.photos (id bigint PRIMARY KEY DEFAULT shard5.next_id());
--
-- SnowflakeLayout.INSTAGRAM.shardOf(id) reads the shard back. The layout has no bits for the
-- minter, so a shard number may be installed in one schema of one database only.

CREATE OR REPLACE FUNCTION idgen_install_shard(
  schema_name text, shard integer, epoch_millis bigint DEFAULT 1314220021721
) RETURNS void LANGUAGE plpgsql AS $install$
DECLARE
  last_word text := format('%I.idgen_last_word', schema_name);
  settings text := format('idgen v=1 shard=%s epoch=%s', shard, epoch_millis);
  now_millis bigint := floor(extract(epoch FROM clock_timestamp()) * 1000);
  other record;
BEGIN
  IF shard IS NULL OR shard NOT BETWEEN 0 AND 8191 THEN
    RAISE 'The shard is %, but must be from 0 to 8191.', shard;
  END IF;
  IF epoch_millis IS NULL OR epoch_millis NOT BETWEEN now_millis - (1::bigint << 40) AND now_millis THEN
    RAISE 'The epoch is %, but must be Unix milliseconds within the last 34 years.', epoch_millis;
  END IF;
  FOR other IN
    SELECT n.nspname, obj_description(c.oid, 'pg_class') AS settings
    FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
    WHERE c.relname = 'idgen_last_word'
  LOOP
    IF (other.nspname = schema_name AND other.settings IS DISTINCT FROM settings)
      OR (other.nspname <> schema_name AND other.settings LIKE format('%% shard=%s %%', shard))
    THEN
      RAISE 'Schema % already has "%". Give each schema its own shard, and keep it.',
        quote_ident(other.nspname), other.settings;
    END IF;
  END LOOP;

  EXECUTE format('CREATE SCHEMA IF NOT EXISTS %I', schema_name);
  EXECUTE format('CREATE SEQUENCE IF NOT EXISTS %s CACHE 1', last_word);
  EXECUTE format('COMMENT ON SEQUENCE %s IS %L', last_word, settings);

  -- The sequence holds milliseconds above a 10-bit count, and only rises: a full count carries into
  -- the next millisecond, and after a step back of the clock it counts on.
  EXECUTE format(
    'CREATE OR REPLACE FUNCTION %I.next_id() RETURNS bigint LANGUAGE plpgsql AS %L',
    schema_name,
    format($body$
      DECLARE
        word bigint;
        tick bigint;
      BEGIN
        -- The lock keeps setval from undoing another connection's nextval. Raising rolls this block
        -- back, which frees the lock before the transaction ends and leaves the sequence as it is.
        BEGIN
          PERFORM pg_advisory_xact_lock(1768187758, %2$s);
          tick := floor(extract(epoch FROM clock_timestamp()) * 1000) - %3$s;
          word := nextval(%1$L);
          IF word >> 10 < tick AND tick < 1::bigint << 40 THEN
            word := setval(%1$L, (tick << 10) + floor(random() * 1024)::bigint);
          END IF;
          RAISE SQLSTATE 'ID000';
        EXCEPTION WHEN SQLSTATE 'ID000' THEN
        END;
        IF greatest(word >> 10, tick) >= 1::bigint << 40 THEN
          RAISE 'The layout ran out at %%. Check the clock, or move to another layout.',
            to_timestamp((%3$s + (1::bigint << 40)) / 1000.0);
        END IF;
        RETURN ((word >> 10) << 23) | (%2$s << 10) | (word & 1023);
      END
    $body$, last_word, shard, epoch_millis));
END
$install$;
