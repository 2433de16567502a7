package com.example.r2dbc;

import dev.idgen.annotation.SnowflakeId;
import org.springframework.data.annotation.Id;
import org.springframework.data.relational.core.mapping.Table;

@Table
record Purchase(@Id @SnowflakeId Long id, ShopId shop) {}
