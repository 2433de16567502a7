package dev.idgen.internal.persistence.hibernate.type;

import dev.idgen.annotation.PublicId;
import dev.idgen.internal.wrapper.PublicIdForm;
import org.hibernate.binder.AttributeBinder;
import org.hibernate.boot.spi.MetadataBuildingContext;
import org.hibernate.mapping.BasicValue;
import org.hibernate.mapping.Collection;
import org.hibernate.mapping.PersistentClass;
import org.hibernate.mapping.Property;
import org.hibernate.mapping.Value;

/**
 * Maps a {@link PublicId} attribute, or the elements of its collection, to a number. {@link
 * PublicIdMappings} refuses the attributes for which that is wrong, or has had no effect.
 */
public final class PublicIdBinder implements AttributeBinder<PublicId> {
  @Override
  public void bind(
      PublicId id, MetadataBuildingContext context, PersistentClass entity, Property property) {
    String prefix = PublicIdForm.checkPrefix(id.value(), "the attribute " + property.getName());
    if (valueOf(property) instanceof BasicValue value) {
      IdJavaType<?> type =
          UnitKeys.of(context.getBootstrapContext().getServiceRegistry()).forText(prefix);
      value.setExplicitJavaTypeAccess(types -> type);
      value.setJpaAttributeConverterDescriptor(null); // One that applies to every string.
      retype(value, type);
    }
  }

  /**
   * Hibernate settles a key's type before it calls a binder, if a subclass or a secondary table
   * joins on it. The columns are right by then, through the annotation's JDBC type code.
   */
  @SuppressWarnings("unchecked") // Both are types of a string.
  private static <T> void retype(BasicValue value, IdJavaType<T> type) {
    var settled = (BasicValue.Resolution<T>) value.getResolution();
    if (settled != null) {
      settled.updateResolution(
          value.getTypeConfiguration().getBasicTypeRegistry().resolve(type, settled.getJdbcType()));
    }
  }

  static Value valueOf(Property property) {
    return property.getValue() instanceof Collection collection
        ? collection.getElement()
        : property.getValue();
  }
}
