package dev.idgen.internal.persistence.data;

import dev.idgen.internal.persistence.Forms;

/**
 * Every shape in which the Spring Data modules can map an ID, as a template that is compiled for
 * each form of the ID. Each method of {@code Model} takes four IDs, and returns aggregates.
 */
final class DataShapes {
  /** {@code ID} is the type, and {@code OTHER} a BSON type that its value converts to. */
  private static final String TEMPLATE =
      """
      package PACKAGE;

      import java.util.*;
      import org.springframework.data.annotation.Id;
      import org.springframework.data.jdbc.core.mapping.AggregateReference;
      import org.springframework.data.mongodb.core.mapping.*;
      import org.springframework.data.relational.core.mapping.Embedded;
      import org.springframework.data.relational.core.mapping.MappedCollection;
      import org.springframework.data.relational.core.mapping.Table;

      public class Model {
        public record Part(ID part) {}
        public record Keyed(@Id ID id) {}

        @Table("flat")
        public record Flat(@Id ID id, ID plain, ID missing, List<ID> list, ID[] many, List<ID> none) {}

        @Table("root")
        public record Root(
            @Id ID id,
            @Embedded.Nullable Part embedded,
            AggregateReference<Flat, ID> reference, // refers
            @MappedCollection(idColumn = "one") Part one,
            @MappedCollection(idColumn = "listed", keyColumn = "place") List<Part> listed,
            @MappedCollection(idColumn = "mapped", keyColumn = "name") Map<ID, Part> mapped,
            @MappedCollection(idColumn = "root") Set<Keyed> keyed) {}

        public record Named(@MongoId(FieldType.OTHER) ID id) {}

        public record Nested(
            @Id ID id,
            @Field(targetType = FieldType.OTHER) ID retyped,
            @Field(targetType = FieldType.OTHER) List<ID> retypedList,
            Set<ID> set,
            List<List<ID>> lists,
            Map<String, ID> values,
            Map<KEY, Integer> keys,
            List<Part> parts,
            Keyed keyed,
            @Unwrapped.Nullable Part unwrapped) {}

        public static class Linked {
          @Id ID id;
          @DBRef Keyed byDbRef;
          @DocumentReference Named byReference;
          @DocumentReference List<Named> byReferences;
        }

        public static List<Object> r2dbc(List<ID> ids) {
          return List.of(new Flat(ids.get(0), ids.get(1), null, ids, ids.toArray(new ID[0]), null));
        }

        public static List<Object> jdbc(List<ID> ids) {
          Part part = new Part(ids.get(1));
          return List.of(
              r2dbc(ids).get(0),
              new Root(
                  ids.get(0),
                  part,
                  AggregateReference.to(ids.get(2)), // refers
                  part,
                  List.of(part),
                  Map.of(ids.get(2), part),
                  Set.of(new Keyed(ids.get(3)))));
        }

        public static List<Object> mongo(List<ID> ids) {
          ID id = ids.get(1);
          Part part = new Part(id);
          return List.of(
              r2dbc(ids).get(0),
              new Named(id),
              new Nested(
                  ids.get(0), id, ids, Set.of(id), List.of(ids), Map.of("a", id), Map.of(FIRST, 1),
                  List.of(part), new Keyed(id), part));
        }

        public static List<Object> references(List<ID> ids) {
          Linked linked = new Linked();
          linked.id = ids.get(0);
          linked.byDbRef = new Keyed(ids.get(1));
          linked.byReference = new Named(ids.get(1));
          linked.byReferences = List.of(linked.byReference);
          return List.of(linked.byDbRef, linked);
        }
      }
      """;

  private static final String TABLES =
      """
      DROP SCHEMA public CASCADE;
      CREATE SCHEMA public;
      CREATE TABLE flat (id ID, plain ID, missing ID, list ID[], many ID[], none ID[]);
      CREATE TABLE root (id ID, part ID, reference ID);
      CREATE TABLE part (part ID, one ID, listed ID, place int, mapped ID, name ID);
      CREATE TABLE keyed (id ID, root ID)
      """;

  private DataShapes() {}

  static String source(String name, Class<?> id, String other, boolean references) {
    // A public ID is refused as the key of a map in MongoDB, so that form has its number there.
    boolean sealed = id == Forms.Sealed.class;
    return (references ? TEMPLATE : TEMPLATE.replaceAll(".*// refers\n", ""))
        .replace("PACKAGE", name)
        .replace("KEY", sealed ? "Long" : "ID")
        .replace("FIRST", sealed ? "new Random(21).nextLong()" : "ids.get(0)")
        .replaceAll("\\bID\\b", id.getCanonicalName())
        .replace("OTHER", other);
  }

  static String tables(String column) {
    return TABLES.replace("ID", column);
  }
}
