package com.example.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.springframework.amqp.core.Message;
import org.springframework.amqp.core.MessageProperties;
import org.springframework.amqp.support.converter.JacksonJsonMessageConverter;
import org.springframework.kafka.support.serializer.JacksonJsonSerializer;

/** Kafka's and AMQP's serializers make mappers of their own, which have no module of idgen's. */
class MessagesTest {
  private static final String ID = "book_" + "0".repeat(22);
  private static final String JSON = "{\"similar\":\"" + ID + "\"}";

  private final Book.Blurb event = new Book.Blurb(new BookId(ID));

  @Test
  void kafkaSendsATypedIdAsItsText() {
    try (var serializer = new JacksonJsonSerializer<Book.Blurb>()) {
      assertThat(serializer.serialize("books", event)).asString(UTF_8).isEqualTo(JSON);
    }
  }

  @Test
  void amqpSendsAndReceivesATypedIdAsItsText() {
    var converter = new JacksonJsonMessageConverter("com.example.catalog");
    Message message = converter.toMessage(event, new MessageProperties());

    assertThat(message.getBody()).asString(UTF_8).isEqualTo(JSON);
    assertThat(converter.fromMessage(message)).isEqualTo(event);
  }
}
