-- Snowflake IDs in PostgreSQL 14 or later. Run this script, and then:
--
--   SELECT idgen_install();                       -- the default layout
--   SELECT idgen_install(epoch => '2015-01-01Z'); -- or as the idgen.snowflake.* properties say
--
-- That creates idgen_time(id), idgen_machine(id), idgen_lowest(timestamptz) and idgen_next_id() in
-- the current schema. Both steps can be repeated. The script ends with shard-ids.sql, with which it
-- shares the generator.

CREATE OR REPLACE FUNCTION idgen_install(
  layout text DEFAULT 'default',
  epoch timestamptz DEFAULT NULL,
  tick interval DEFAULT NULL,
  time_bits integer DEFAULT NULL,
  datacenter_bits integer DEFAULT NULL,
  machine_bits integer DEFAULT NULL,
  sequence_bits integer DEFAULT NULL,
  shard_bits integer DEFAULT 0,
  datacenter integer DEFAULT NULL,
  machine_id integer DEFAULT NULL,
  namespace text DEFAULT 'default',
  leases_here boolean DEFAULT NULL
) RETURNS void LANGUAGE plpgsql AS $install$
DECLARE
  counter text := format('%I.idgen_tick_and_sequence', current_schema());
  preset record;
  epoch_millis bigint;
  tick_micros bigint;
  ticks bigint;
  node_id_bits integer;
  time_shift integer;
  node_shift integer;
  sequence_shift integer;
  fingerprint text;
  settings text;
  installed text;
  generator text;
  readers jsonb := idgen_readers();
  node_id integer;
  used_until bigint;
BEGIN
  PERFORM pg_advisory_xact_lock(1768187758, -2); -- One installation at a time.
  namespace := lower(namespace);
  IF namespace IS NULL OR namespace !~ '^[a-z0-9][a-z0-9._-]{0,62}$' THEN
    RAISE 'The namespace is %, but must be 1 to 63 letters, digits, dots, hyphens and underscores.',
      quote_nullable(namespace);
  END IF;

  -- The layout, by the rules of the idgen.snowflake.* properties.
  SELECT * INTO preset FROM (VALUES
    ('default',     1704067200000,  1000, 41, 0, 10, 12, false),
    ('js-safe',     1704067200000,  1000, 41, 0,  5,  7, false),
    ('twitter',     1288834974657,  1000, 41, 5,  5, 12, false),
    ('discord',     1420070400000,  1000, 42, 5,  5, 12, false),
    ('instagram',   1314220021721,  1000, 41, 0, 13, 10, false),
    ('sonyflake',   1409529600000, 10000, 39, 0, 16,  8, true),
    ('cockroachdb', 1420070400000,    10, 48, 0, 15,  0, false)
  ) AS p (name, millis, micros, time_width, datacenter_width, machine_width, sequence_width, sequence_first)
  WHERE p.name = lower(layout);
  IF NOT FOUND THEN
    RAISE 'The layout is %, but must be default, js-safe, twitter, discord, instagram, sonyflake or cockroachdb.',
      quote_nullable(layout);
  END IF;
  IF epoch NOT BETWEEN to_timestamp(0) AND clock_timestamp() OR epoch <> date_trunc('milliseconds', epoch) THEN
    RAISE 'The epoch is %, but must be a whole millisecond from 1970 until now.', epoch;
  END IF;
  IF tick NOT BETWEEN interval '1 microsecond' AND interval '1 second' THEN
    RAISE 'The tick is %, but must be from 1 microsecond to 1 second.', tick;
  END IF;
  epoch_millis := coalesce(extract(epoch FROM epoch) * 1000, preset.millis);
  tick_micros := coalesce(extract(epoch FROM tick) * 1000000, preset.micros);
  time_bits := coalesce(time_bits, preset.time_width);
  datacenter_bits := coalesce(datacenter_bits, CASE
    WHEN preset.name = 'default' AND datacenter IS NOT NULL AND machine_bits IS NULL THEN 5
    ELSE preset.datacenter_width END);
  machine_bits := coalesce(machine_bits, preset.datacenter_width + preset.machine_width - datacenter_bits);
  shard_bits := coalesce(shard_bits, 0);
  sequence_bits := coalesce(sequence_bits, preset.sequence_width - shard_bits);
  node_id_bits := datacenter_bits + machine_bits;
  time_shift := node_id_bits + sequence_bits + shard_bits;
  IF least(time_bits - 1, machine_bits - 1, datacenter_bits, sequence_bits, shard_bits) < 0
    OR node_id_bits > 30 OR time_shift > 62 OR time_bits + time_shift > 64
  THEN
    RAISE 'The layout has % time, % datacenter, % machine, % sequence and % shard bits, which is invalid.',
      time_bits, datacenter_bits, machine_bits, sequence_bits, shard_bits
      USING HINT = 'It needs time and machine bits, at most 30 for datacenter and machine, and at most 64 in all.';
  END IF;
  node_shift := shard_bits + CASE WHEN preset.sequence_first THEN 0 ELSE sequence_bits END;
  sequence_shift := shard_bits + CASE WHEN preset.sequence_first THEN node_id_bits ELSE 0 END;
  ticks := least(1::bigint << least(time_bits, 63 - time_shift), (1::bigint << 62) / tick_micros);
  datacenter := coalesce(datacenter, 0);
  IF datacenter >> datacenter_bits <> 0 OR machine_id >> machine_bits <> 0 THEN
    RAISE 'The datacenter is % and the machine ID is %, but they must be from 0 to % and from 0 to %.',
      datacenter, machine_id, (1 << datacenter_bits) - 1, (1 << machine_bits) - 1;
  END IF;

  -- The text that the application stores under the key "layout".
  fingerprint := format('v=1 epoch=%sZ tick=%sus time=%s@%s machine=%s@%s sequence=%s@%s',
    replace(to_char(timestamp 'epoch' + epoch_millis * interval '1 ms', 'YYYY-MM-DD"T"HH24:MI:SS.MS'), '.000', ''),
    tick_micros, time_bits, time_shift, node_id_bits, node_shift, sequence_bits, sequence_shift);

  -- Only immutable operators are used, so that the planner can inline these functions.
  EXECUTE format($sql$
    CREATE OR REPLACE FUNCTION idgen_time(id bigint) RETURNS timestamptz
    LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
      SELECT (timestamp 'epoch' + (%s + ((id >> %s) & %s) * %s) * interval '1 microsecond') AT TIME ZONE 'UTC'
    $$
  $sql$, epoch_millis * 1000, time_shift, (1::bigint << time_bits) - 1, tick_micros);
  EXECUTE format($sql$
    CREATE OR REPLACE FUNCTION idgen_machine(id bigint) RETURNS integer
    LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$ SELECT ((id >> %s) & %s)::integer $$
  $sql$, node_shift, (1 << machine_bits) - 1);
  EXECUTE format($sql$
    CREATE OR REPLACE FUNCTION idgen_lowest(instant timestamptz) RETURNS bigint
    LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE AS $$
      SELECT least(div(greatest(extract(epoch FROM instant AT TIME ZONE 'UTC') * 1000000 - %s, 0), %s), %s)::bigint << %s
    $$
  $sql$, epoch_millis * 1000, tick_micros, ticks - 1, time_shift);

  -- Indexes and partitions rely on the immutable functions, so a schema keeps its layout. The
  -- functions tell it, and so does the sequence's comment if they have been dropped.
  settings := format('idgen %s datacenter_bits=%s', fingerprint, datacenter_bits);
  installed := obj_description(to_regclass(counter), 'pg_class');
  SELECT g.source INTO generator FROM idgen_generators() g
  WHERE g.nspname = current_schema() AND idgen_constant(g.source, 'lock_key') = -1;
  IF NOT idgen_readers() @> readers
    OR idgen_constant(generator, 'sequence_bits') <> sequence_bits
    OR idgen_constant(generator, 'epoch_micros') <> epoch_millis * 1000
    OR (installed LIKE 'idgen v=%' AND split_part(installed, ' node=', 1) <> settings)
  THEN
    RAISE 'This schema has the layout %, but the arguments give "%".',
      coalesce('"' || installed || '"', 'of an earlier installation'), settings
      USING HINT = 'Pass the same arguments as before, or install the new layout in another schema.';
  END IF;
  node_id := coalesce((datacenter << machine_bits) + machine_id,
    idgen_constant(generator, 'node_bits') >> node_shift, substring(installed FROM ' node=(\d+)')::integer);

  IF leases_here IS NULL AND to_regclass('idgen_lease') IS NOT NULL THEN
    leases_here := EXISTS (SELECT FROM idgen_lease WHERE lease_namespace = namespace);
  END IF;
  IF leases_here THEN
    SELECT * INTO node_id, used_until
    FROM idgen_reserve(namespace, fingerprint, node_id, datacenter << machine_bits, machine_bits);
  END IF;
  settings := concat(settings, ' node=' || node_id);
  IF node_id IS NOT NULL AND leases_here IS NOT TRUE AND EXISTS (
    SELECT FROM idgen_generators() g
    WHERE g.nspname <> current_schema() AND idgen_constant(g.source, 'lock_key') = -1
      AND idgen_constant(g.source, 'epoch_micros') = epoch_millis * 1000
      AND idgen_constant(g.source, 'node_bits') = node_id::bigint << node_shift)
  THEN
    RAISE 'Another schema of this database already uses machine ID %. Pass another machine_id.',
      node_id & ((1 << machine_bits) - 1);
  END IF;

  EXECUTE format('CREATE SEQUENCE IF NOT EXISTS %s CACHE 1', counter);
  EXECUTE format('COMMENT ON SEQUENCE %s IS %L', counter, settings);
  IF used_until > epoch_millis THEN -- Start above the IDs of the machine ID's previous holder.
    PERFORM pg_advisory_xact_lock(1768187758, -1);
    PERFORM setval(counter, greatest(nextval(counter),
      least((used_until - epoch_millis) * 1000 / tick_micros + 1, ticks) << sequence_bits));
  END IF;

  IF node_id IS NOT NULL THEN
    PERFORM idgen_create_next_id('idgen_next_id', counter, -1, epoch_millis, tick_micros, ticks,
      time_shift, sequence_bits, sequence_shift, node_id::bigint << node_shift);
  ELSE
    RAISE NOTICE 'idgen_next_id() has no machine ID, because this database has no leases in the namespace %.',
      quote_literal(namespace);
    CREATE OR REPLACE FUNCTION idgen_next_id() RETURNS bigint LANGUAGE plpgsql AS $$
    BEGIN
      RAISE 'idgen_next_id() has no machine ID.' USING HINT =
        'If the application leases from this database, call idgen_install with leases_here => true. '
        'Otherwise pass a machine_id that is outside its idgen.lease.range.';
    END
    $$;
  END IF;
END
$install$;

-- Internal: the numbers in the source of the current schema's immutable functions, by function.
CREATE OR REPLACE FUNCTION idgen_readers() RETURNS jsonb LANGUAGE sql AS $$
  SELECT coalesce(jsonb_object_agg(p.proname, regexp_replace(p.prosrc, '\D+', ' ', 'g')), '{}')
  FROM pg_catalog.pg_proc p JOIN pg_catalog.pg_namespace n ON n.oid = p.pronamespace
  WHERE n.nspname = current_schema() AND p.proname IN ('idgen_time', 'idgen_machine', 'idgen_lowest')
    AND p.proargtypes[0] IN ('bigint'::regtype, 'timestamptz'::regtype) AND p.pronargs = 1
$$;

-- Internal: permanently reserves a node ID for this schema, with a lease that lasts until the year
-- 9999. Without "wanted", it takes an unused one from the top of the lower half, away from those that
-- StatefulSet ordinals and leases take first. "used_until" is the end of the previous holder's IDs.
CREATE OR REPLACE FUNCTION idgen_reserve(
  namespace text, fingerprint text, wanted integer, first_node_id integer, machine_bits integer,
  OUT node_id integer, OUT used_until bigint
) LANGUAGE plpgsql AS $reserve$
DECLARE
  now_millis bigint := floor(extract(epoch FROM clock_timestamp()) * 1000);
  holder text := ' holder=idgen_next_id@' || left(regexp_replace(current_schema(), '[^A-Za-z0-9_]', '_', 'g'), 63);
  token text := left(encode(sha256(convert_to(current_schema(), 'UTF8')), 'hex'), 16);
  reservation text :=
    format('v=1 state=leased token=%s since=%s until=253402214400000%s', token, now_millis, holder);
  stored text;
BEGIN
  IF to_regclass('idgen_fleet') IS NOT NULL THEN -- One row here would draw the fleet off its store.
    SELECT lease_value INTO stored FROM idgen_fleet WHERE lease_namespace = namespace AND lease_key = 'store';
    IF stored NOT LIKE 'v=1 store=this-database %' THEN
      RAISE 'The application does not lease from this database: idgen_fleet says "%".', stored
        USING HINT = 'Pass leases_here => false, and a machine_id that is outside its idgen.lease.range. '
          'If it has moved to this database, delete that row.';
    END IF;
  END IF;
  IF to_regclass('idgen_lease') IS NULL THEN
    CREATE TABLE idgen_lease (lease_namespace VARCHAR(63) NOT NULL, lease_key VARCHAR(16) NOT NULL,
      lease_value VARCHAR(400) NOT NULL, PRIMARY KEY (lease_namespace, lease_key));
  END IF;
  INSERT INTO idgen_lease VALUES (namespace, 'layout', fingerprint) ON CONFLICT DO NOTHING;
  SELECT lease_value INTO stored FROM idgen_lease WHERE lease_namespace = namespace AND lease_key = 'layout';
  IF stored <> fingerprint THEN
    RAISE 'The application has the layout "%", but the arguments give "%".', stored, fingerprint
      USING HINT = 'Pass the values of the application''s idgen.snowflake.* properties.';
  END IF;

  FOR candidate IN REVERSE
    coalesce(wanted, first_node_id + (1 << (machine_bits - 1)) - 1) .. coalesce(wanted, first_node_id)
  LOOP
    node_id := candidate;
    INSERT INTO idgen_lease VALUES (namespace, node_id::text, reservation) ON CONFLICT DO NOTHING;
    IF FOUND THEN
      RETURN;
    END IF;
  END LOOP;
  IF wanted IS NULL THEN
    RAISE 'Every machine ID from 0 to % has been used. Pass one that is free as machine_id.',
      (1 << (machine_bits - 1)) - 1;
  END IF;

  SELECT lease_value INTO stored FROM idgen_lease
  WHERE lease_namespace = namespace AND lease_key = node_id::text FOR UPDATE;
  IF stored LIKE format('v=1 state=leased token=%s %%', token) THEN
    RETURN;
  END IF;
  used_until := substring(stored FROM '^v=1 state=(?:leased|released) token=\w+ since=\d+ until=(\d+) ');
  IF stored LIKE '% until=253402214400000 holder=idgen_next_id@%' AND NOT EXISTS (
    SELECT FROM pg_catalog.pg_namespace n
    WHERE stored LIKE '% token=' || left(encode(sha256(convert_to(n.nspname, 'UTF8')), 'hex'), 16) || ' %')
  THEN
    used_until := now_millis; -- The schema that reserved it has been renamed or dropped.
  END IF;
  IF used_until IS NULL OR (used_until > now_millis AND stored NOT LIKE 'v=1 state=released %') THEN
    RAISE 'Machine ID % is in use: "%". Pass another machine_id, or none.', node_id - first_node_id, stored;
  END IF;
  UPDATE idgen_lease
  SET lease_value = replace(reservation, 'since=' || now_millis, 'since=' || greatest(now_millis, used_until))
  WHERE lease_namespace = namespace AND lease_key = node_id::text;
END
$reserve$;

