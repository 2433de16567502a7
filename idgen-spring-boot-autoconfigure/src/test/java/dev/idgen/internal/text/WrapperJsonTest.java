package dev.idgen.internal.text;

import static dev.idgen.internal.text.Mappers.BIG;
import static dev.idgen.internal.text.Mappers.PUBLIC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.ObjectIdGenerators;
import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.PublicId;
import dev.idgen.internal.text.Mappers.Read;
import dev.idgen.internal.text.Mappers.Write;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.core.NestedExceptionUtils;

@SuppressWarnings("ArrayRecordComponent") // Users do put arrays in records.
class WrapperJsonTest {
  private static final String TEXT = PUBLIC.encode("ord", BIG);
  private static final UUID RANDOM = UUID.fromString("0199a3c5-7e1b-7c3d-9f00-5a6b7c8d9e0f");

  @IdWrapper
  record OrderId(@PublicId("ord") String value) {}

  @IdWrapper
  record ShopId(long value) {
    ShopId {
      if (value < 0) {
        throw new IllegalStateException("A shop's ID is not negative.");
      }
    }
  }

  @IdWrapper
  record Token(UUID value) {}

  @IdWrapper
  static final class Code {
    final String text;

    private Code(String text) {
      this.text = text;
    }
  }

  record Ids(OrderId order, ShopId shop, Token token, Code code) {}

  private static String json(String template) {
    return template
        .replace('\'', '"')
        .replace("TEXT", TEXT)
        .replace("BIG", "" + BIG)
        .replace("UUID", "" + RANDOM);
  }

  @ParameterizedTest
  @MethodSource(Mappers.ALL)
  void aWrapperIsOneString(Write write, Read read) throws Exception {
    Ids ids = new Ids(new OrderId(TEXT), new ShopId(BIG), new Token(RANDOM), new Code("a b"));
    String json = json("{'order':'TEXT','shop':'BIG','token':'UUID','code':'a b'}");

    assertThat(write.write(ids)).isEqualTo(json);
    assertThat(read.read(json, Ids.class)).usingRecursiveComparison().isEqualTo(ids);
    assertThat(write.write(ids.order)).isEqualTo(json("'TEXT'"));
    assertThat(read.read(json("BIG"), ShopId.class)).isEqualTo(ids.shop);
    assertThat(read.read(json("{'order':null}"), Ids.class))
        .isEqualTo(new Ids(null, null, null, null));
  }

  record Containers(
      List<OrderId> list,
      OrderId[] array,
      Map<OrderId, ShopId> shops,
      Map<Token, List<OrderId>> orders) {}

  @ParameterizedTest
  @MethodSource(Mappers.ALL)
  void aWrapperIsAStringInCollectionsAndAsAMapKey(Write write, Read read) throws Exception {
    OrderId id = new OrderId(TEXT);
    Containers all =
        new Containers(
            List.of(id),
            new OrderId[] {id},
            Map.of(id, new ShopId(BIG)),
            Map.of(new Token(RANDOM), List.of(id)));
    String json =
        json(
            "{'list':['TEXT'],'array':['TEXT'],'shops':{'TEXT':'BIG'},'orders':{'UUID':['TEXT']}}");

    assertThat(write.write(all)).isEqualTo(json);
    assertThat(read.read(json, Containers.class)).usingRecursiveComparison().isEqualTo(all);
    assertThat(write.write(Map.<Object, Object>of(id, id))).isEqualTo(json("{'TEXT':'TEXT'}"));
  }

  @ParameterizedTest
  @MethodSource(Mappers.ALL)
  void aMalformedOrForgedValueIsAnInputError(Write write, Read read) {
    for (String bad :
        List.of(
            "'order':BIG",
            "'order':'BIG'",
            "'order':{'value':BIG}",
            "'order':['TEXT']",
            "'order':'" + PUBLIC.encode("cus", BIG) + "'",
            "'shop':3.94857E+17",
            "'shop':'9223372036854775808'",
            "'shop':-1",
            "'shop':true",
            "'token':'1-1-1-1-1'",
            "'code':''",
            "'code':{}",
            "'code':1.5")) {
      assertThatThrownBy(() -> read.read(json("{" + bad + "}"), Ids.class), bad)
          .matches(e -> e.getClass().getSimpleName().equals("MismatchedInputException"));
    }
    assertThatThrownBy(() -> read.read(json("{'shop':3.94857E+17}"), Ids.class))
        .hasMessageContaining("'3.94857E+17' is not an ID");
    assertThatThrownBy(() -> read.read(json("{'shops':{'BIG':'1'}}"), Containers.class))
        .hasMessageContaining("not a public ID");
    assertThatThrownBy(() -> read.read("-1", ShopId.class))
        .hasMessageContaining("not a valid ShopId");
  }

  @JsonIdentityInfo(generator = ObjectIdGenerators.PropertyGenerator.class, property = "id")
  static class Node {
    public OrderId id = new OrderId(TEXT);
    public Node parent = this;
  }

  @ParameterizedTest
  @MethodSource(Mappers.ALL)
  void anObjectReferenceIsAPublicIdToo(Write write, Read read) throws Exception {
    String json = json("{'id':'TEXT','parent':'TEXT'}");

    assertThat(write.write(new Node())).isEqualTo(json);
    Node node = read.read(json, Node.class);
    assertThat(node.parent).isSameAs(node);
  }

  sealed interface AnyId permits PersonId {}

  @IdWrapper
  record PersonId(@PublicId("ord") String value) implements AnyId {}

  record Polymorphic(@JsonTypeInfo(use = JsonTypeInfo.Id.CLASS) AnyId id) {}

  @ParameterizedTest
  @MethodSource(Mappers.ALL)
  void aWrapperKeepsItsTypeId(Write write, Read read) throws Exception {
    Polymorphic value = new Polymorphic(new PersonId(TEXT));

    assertThat(write.write(value)).contains(TEXT);
    assertThat(read.read(write.write(value), Polymorphic.class)).isEqualTo(value);
  }

  @ParameterizedTest
  @MethodSource(Mappers.ALL)
  void theDigitsOfAColumnAreNeverWritten(Write write) {
    OrderId digits = new OrderId("" + BIG);
    for (Object value : List.of(digits, Map.of(digits, 1))) {
      assertThatThrownBy(() -> write.write(value))
          .hasMessageContaining("PublicIds.encode")
          .satisfies(
              e ->
                  assertThat(NestedExceptionUtils.getMostSpecificCause(e))
                      .isInstanceOf(IllegalStateException.class)
                      .hasMessageNotContaining("" + BIG));
    }
  }

  record Entries(Map.Entry<ShopId, Map<OrderId, Integer>> entry) {}

  @ParameterizedTest
  @MethodSource(Mappers.ALL)
  void aKeyIsReadAsTheTypeOfItsOwnMap(Write write, Read read) throws Exception {
    assertThat(read.read(json("{'entry':{'7':{'TEXT':1}}}"), Entries.class).entry)
        .isEqualTo(Map.entry(new ShopId(7), Map.of(new OrderId(TEXT), 1)));
  }
}
