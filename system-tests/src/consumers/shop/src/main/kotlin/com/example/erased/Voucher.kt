package com.example.erased

import dev.idgen.annotation.IdWrapper
import dev.idgen.annotation.PublicId
import dev.idgen.annotation.SnowflakeId
import jakarta.persistence.Entity
import jakarta.persistence.Id
import jakarta.persistence.MappedSuperclass

@IdWrapper @JvmInline value class VoucherId(@param:PublicId("vou") val value: String)

@MappedSuperclass open class Keyed(@Id @SnowflakeId @field:PublicId("vou") val id: VoucherId? = null)

@Entity class Voucher(val replaces: VoucherId? = null) : Keyed()
