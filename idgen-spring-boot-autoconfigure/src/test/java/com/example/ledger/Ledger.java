package com.example.ledger;

import dev.idgen.annotation.SnowflakeId;

/** The only class of an application that has not yet made a Snowflake ID. */
public record Ledger(@SnowflakeId Long id) {}
