package com.example.shop

import dev.idgen.annotation.SnowflakeId
import dev.idgen.annotation.UuidV7
import jakarta.persistence.Entity
import jakarta.persistence.Id
import java.util.UUID

@Entity
class Coupon(
  @Id @SnowflakeId val id: Long = 0,
  @UuidV7 var code: UUID? = null,
)
