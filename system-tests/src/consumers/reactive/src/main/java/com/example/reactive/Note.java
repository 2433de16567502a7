package com.example.reactive;

import dev.idgen.annotation.SnowflakeId;
import org.springframework.data.annotation.Id;
import org.springframework.data.mongodb.core.mapping.Document;
import org.springframework.data.relational.core.mapping.Table;

@Table
@Document
record Note(@Id @SnowflakeId Long id, String text) {}
