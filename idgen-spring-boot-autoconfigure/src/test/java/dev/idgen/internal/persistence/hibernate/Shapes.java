package dev.idgen.internal.persistence.hibernate;

/**
 * One persistence unit with every shape in which an ID can be mapped. It is a template, compiled
 * once for each form of the ID, so that the forms cannot differ in anything else.
 */
final class Shapes {
  /**
   * {@code ID} is the type, and {@code MARK} its annotation. A line that ends in {@code // own}
   * needs a type of the ID's own. {@code OTHER} is another JDBC type that suits the value.
   */
  private static final String TEMPLATE =
      """
      package PACKAGE;

      import dev.idgen.annotation.*;
      import jakarta.persistence.*;
      import java.util.*;
      import java.util.function.*;
      import org.hibernate.annotations.BatchSize;
      import org.hibernate.annotations.JdbcTypeCode;
      import org.hibernate.annotations.NaturalId;
      import org.hibernate.annotations.TenantId;
      import org.hibernate.type.SqlTypes;

      public class Model implements Function<List<ID>, List<Object>> {
        @Embeddable public static class Part { MARK ID part; }
        @Embeddable public static class Document { MARK ID inside; String note = "n"; }
        @Embeddable public record Pair(MARK ID one, int two) {}
        public record Halves(ID one, int two) {}
        @MappedSuperclass public static class Base<K> { @Id MARK K id; }

        @Entity(name = "Owner") @BatchSize(size = 5)
        @SecondaryTable(name = "annex")
        public static class Owner extends Base<ID> {
          MARK ID plain;
          MARK ID missing;
          @NaturalId MARK ID code;
          @Column(table = "annex") MARK ID annexed;
          @Embedded Part embedded = new Part();
          @JdbcTypeCode(SqlTypes.JSON) Document document = new Document();
          @ElementCollection @BatchSize(size = 5) MARK Set<ID> members = new HashSet<>();
          @ElementCollection @OrderColumn MARK List<ID> ordered = new ArrayList<>();
          @ElementCollection @Column(name = "entry") MARK Map<Integer, ID> byNumber = new HashMap<>();
          @ElementCollection List<Part> parts = new ArrayList<>();
          @ElementCollection Map<ID, Integer> byId = new HashMap<>(); // own
          List<ID> listColumn; // own
          ID[] arrayColumn; // own
          @JdbcTypeCode(SqlTypes.OTHER) ID retyped; // own
          @Column(length = 40) ID sized; // own
          @TenantId ID tenant; // own
          @OneToMany(mappedBy = "owner") @BatchSize(size = 5) List<Child> children = new ArrayList<>();
          @ManyToMany Set<Child> friends = new HashSet<>();
        }

        @Entity(name = "Child") @Inheritance(strategy = InheritanceType.JOINED)
        public static class Child {
          @Id MARK ID id;
          @ManyToOne Owner owner;
          @ManyToOne @JoinColumn(name = "coded", referencedColumnName = "code") Owner byCode;
        }
        @Entity(name = "Heir") public static class Heir extends Child {}

        @Entity(name = "Shared")
        public static class Shared { @Id MARK ID id; @MapsId @OneToOne Child child; }
        @Entity(name = "Paired") public static class Paired { @EmbeddedId Pair id; }
        @Entity(name = "Halved") @IdClass(Halves.class)
        public static class Halved { @Id MARK ID one; @Id int two; }
        @Entity(name = "Link")
        public static class Link { @Id int id; @ManyToOne Paired paired; @ManyToOne Halved halved; }

        @Entity(name = "ByGetter")
        public static class ByGetter {
          ID id;
          @Id MARK public ID getId() { return id; }
          public void setId(ID id) { this.id = id; }
        }

        public List<Object> apply(List<ID> ids) {
          List<Object> all = new ArrayList<>();
          for (int i = 0; i < 3; i++) {
            ID key = ids.get(i);
            ID other = ids.get(i + 1);
            Owner owner = new Owner();
            owner.id = key;
            owner.plain = owner.code = owner.annexed = other;
            owner.embedded.part = owner.document.inside = other;
            owner.members.add(other);
            owner.ordered.addAll(ids);
            owner.byNumber.put(1, other);
            owner.parts.add(new Part());
            owner.parts.get(0).part = other;
            owner.byId.put(other, 1); // own
            owner.listColumn = new ArrayList<>(ids); // own
            owner.arrayColumn = ids.toArray(new ID[0]); // own
            owner.retyped = owner.sized = other; // own
            Heir heir = new Heir();
            heir.id = other;
            heir.owner = heir.byCode = owner;
            owner.children.add(heir);
            owner.friends.add(heir);
            Shared shared = new Shared();
            shared.child = heir;
            Link link = new Link();
            link.id = i;
            link.paired = new Paired();
            link.paired.id = new Pair(key, 2);
            link.halved = new Halved();
            link.halved.one = key;
            ByGetter byGetter = new ByGetter();
            byGetter.id = key;
            all.addAll(List.of(owner, heir, shared, link.paired, link.halved, link, byGetter));
          }
          return all;
        }
      }
      """;

  private Shapes() {}

  /** Returns the source of the class {@code Model} in a package. */
  static String source(String name, Class<?> id, String mark, String other, boolean ownType) {
    return (ownType ? TEMPLATE : TEMPLATE.replaceAll(".*// own\n", ""))
        .replace("PACKAGE", name)
        .replaceAll("\\bID\\b", id.getCanonicalName())
        .replace("MARK", mark)
        .replace("OTHER", other);
  }
}
