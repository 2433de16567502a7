package com.example.catalog

import com.fasterxml.jackson.annotation.JsonValue
import dev.idgen.annotation.IdAsString
import dev.idgen.annotation.IdWrapper
import dev.idgen.annotation.PublicId
import org.springframework.web.bind.annotation.GetMapping
import org.springframework.web.bind.annotation.PathVariable
import org.springframework.web.bind.annotation.PostMapping
import org.springframework.web.bind.annotation.RequestBody
import org.springframework.web.bind.annotation.RequestParam
import org.springframework.web.bind.annotation.RestController
import org.springframework.web.service.annotation.GetExchange

@JvmInline value class PublicValue(@get:JsonValue @get:PublicId("ord") val value: String)

@JvmInline value class StringValue(@get:JsonValue @get:IdAsString val value: Long)

@IdWrapper @JvmInline value class TypedValue(@param:PublicId("ord") val value: String)

@IdWrapper
@JvmInline
value class NumberValue(val value: Long) {
  init {
    require(value > 0)
  }
}

@IdWrapper data class TypedData(@param:PublicId("ord") val value: String)

data class KotlinIds(
  val publicValue: PublicValue,
  val stringValue: StringValue,
  val numberValue: NumberValue,
  val typedValue: TypedValue,
  val nullable: TypedValue?,
  val typedData: TypedData,
  val keyed: Map<TypedValue, List<TypedValue>>,
)

data class KotlinForm(val id: TypedData)

@RestController
class KotlinController {
  @GetMapping("/kotlin/{id}")
  fun get(@PathVariable id: TypedValue, @RequestParam data: TypedData, @RequestParam nullable: TypedValue?) =
    KotlinIds(PublicValue(id.value), StringValue(41), NumberValue(41), id, nullable, data, mapOf(id to listOf(id)))

  @GetMapping("/kotlin-number/{id}") fun number(@PathVariable id: NumberValue) = id.value

  @GetMapping("/kotlin-form") fun form(form: KotlinForm) = form.id.value

  @PostMapping("/kotlin") fun post(@RequestBody ids: KotlinIds) = ids
}

interface KotlinClient {
  @GetExchange("/kotlin/{id}") fun get(@PathVariable id: TypedValue, @RequestParam data: TypedData): String
}

fun fetch(client: KotlinClient, id: String) = client.get(TypedValue(id), TypedData(id))
