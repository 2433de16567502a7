package dev.idgen.internal.persistence;

/** A bean that fills ID annotations for one persistence framework. */
public interface DataLayer {

  /** Returns whether the framework is known to store the attributes that a class declares. */
  boolean stores(Class<?> declaringClass);

  /** Returns whether a class is an entity's own class, its superclass or its subclass. */
  static boolean isInHierarchy(Class<?> declaringClass, Class<?> entity) {
    return declaringClass.isAssignableFrom(entity)
        || (entity.isAssignableFrom(declaringClass) && !entity.getName().startsWith("java."));
  }
}
