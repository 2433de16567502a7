package dev.idgen.internal.persistence.hibernate.type;

import dev.idgen.IdConfigurationException;
import java.util.regex.Pattern;
import org.hibernate.generator.Generator;
import org.hibernate.persister.entity.EntityPersister;

/** Refuses a public or typed key for which Hibernate would generate a bare number or UUID. */
public final class KeyGenerators {
  /** By name, since Hibernate 6 has more of them than 7. An application's subclass may convert. */
  private static final Pattern BARE =
      Pattern.compile(
          "org\\.hibernate\\.id\\..*(SequenceStyle|Table|Increment|Uuid|UUID)Generator");

  private KeyGenerators() {}

  public static void check(EntityPersister entity) {
    Generator generator = entity.getGenerator();
    if (generator != null
        && BARE.matcher(generator.getClass().getName()).matches()
        && entity.getIdentifierMapping().getJavaType() instanceof IdJavaType) {
      throw new IdConfigurationException(
          "The key of %s is a public or typed ID, which Hibernate's %s cannot generate."
              .formatted(entity.getEntityName(), generator.getClass().getSimpleName()),
          "Put an ID annotation such as @SnowflakeId or @RangeId beside a plain @GeneratedValue, or"
              + " use GenerationType.IDENTITY.");
    }
  }
}
