package dev.idgen.internal.persistence.data;

import dev.idgen.internal.persistence.StoredIds;
import dev.idgen.internal.wrapper.StoredId;
import dev.idgen.internal.wrapper.WrapperType;
import jakarta.persistence.Entity;
import java.beans.PropertyDescriptor;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.AbstractMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.convert.support.DefaultConversionService;
import org.springframework.data.jpa.provider.PersistenceProvider;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.jpa.repository.query.JpaQueryMethod;
import org.springframework.data.jpa.repository.query.JpaQueryMethodFactory;
import org.springframework.data.projection.ProjectionFactory;
import org.springframework.data.projection.ProjectionInformation;
import org.springframework.data.repository.core.RepositoryMetadata;

/**
 * Gives typed IDs to the projections and records that a native query of Spring Data JPA returns.
 * Hibernate knows no attribute there, so it returns each column's own value.
 */
public final class NativeProjections implements JpaQueryMethodFactory {
  /** Stands in for a record, so that Spring Data asks the projection factory for each row. */
  interface Row {}

  private final StoredIds ids;

  public NativeProjections(StoredIds ids) {
    this.ids = ids;
  }

  @Override
  public JpaQueryMethod build(Method method, RepositoryMetadata metadata, ProjectionFactory own) {
    Query query = AnnotatedElementUtils.findMergedAnnotation(method, Query.class);
    if (query == null || !query.nativeQuery()) {
      return new JpaQueryMethod(method, metadata, own, PersistenceProvider.HIBERNATE) {};
    }
    NativeQuery mapped = AnnotatedElementUtils.findMergedAnnotation(method, NativeQuery.class);
    Constructor<?> constructor =
        mapped == null || mapped.sqlResultSetMapping().isEmpty()
            ? constructorWithATypedId(metadata.getReturnedDomainClass(method))
            : null;
    ProjectionFactory rows = new Rows(own, constructor);
    return new JpaQueryMethod(method, metadata, rows, PersistenceProvider.HIBERNATE) {
      @Override
      public Class<?> getReturnedObjectType() {
        return constructor == null ? super.getReturnedObjectType() : Row.class;
      }
    };
  }

  private static @Nullable Constructor<?> constructorWithATypedId(Class<?> type) {
    Constructor<?>[] all = type.getDeclaredConstructors();
    return all.length == 1
            && !type.isAnnotationPresent(Entity.class)
            && Stream.of(all[0].getParameterTypes()).anyMatch(WrapperType::isWrapper)
        ? all[0]
        : null;
  }

  private @Nullable Object convert(@Nullable Object column, Class<?> type) {
    StoredId stored = ids.of(type);
    Object value =
        DefaultConversionService.getSharedInstance().convert(column, stored.columnType());
    return value == null ? null : stored.fromColumn(value);
  }

  private final class Rows implements ProjectionFactory {
    private final ProjectionFactory own;
    private final @Nullable Constructor<?> constructor;

    Rows(ProjectionFactory own, @Nullable Constructor<?> constructor) {
      this.own = own;
      this.constructor = constructor;
    }

    @Override
    @SuppressWarnings("unchecked") // The caller takes a Row for an object.
    public <T> T createProjection(Class<T> type, Object source) {
      if (!(source instanceof Map<?, ?> row)) {
        return own.createProjection(type, source);
      }
      return constructor == null
          ? own.createProjection(type, new Columns((Map<String, Object>) row, type))
          : (T) instantiate(constructor, row.values().toArray());
    }

    private Object instantiate(Constructor<?> constructor, @Nullable Object[] columns) {
      Class<?>[] types = constructor.getParameterTypes();
      if (types.length != columns.length) {
        throw new IllegalStateException(
            "The query returns %d columns, but %s takes %d."
                .formatted(columns.length, constructor.getName(), types.length));
      }
      @Nullable Object[] arguments = new Object[types.length];
      for (int i = 0; i < types.length; i++) {
        arguments[i] = convert(columns[i], types[i]);
      }
      return BeanUtils.instantiateClass(constructor, arguments);
    }

    @Override
    public <T> T createProjection(Class<T> type) {
      return own.createProjection(type);
    }

    @Override
    public ProjectionInformation getProjectionInformation(Class<?> type) {
      return own.getProjectionInformation(type);
    }
  }

  /** A view, because Spring Data's own map finds a column in any case of its name. */
  private final class Columns extends AbstractMap<String, Object> {
    private final Map<String, Object> row;
    private final Class<?> projection;

    Columns(Map<String, Object> row, Class<?> projection) {
      this.row = row;
      this.projection = projection;
    }

    @Override
    public @Nullable Object get(Object name) {
      PropertyDescriptor property = BeanUtils.getPropertyDescriptor(projection, name.toString());
      Method getter = property == null ? null : property.getReadMethod();
      if (getter == null) {
        return row.get(name);
      }
      ResolvableType declared = ResolvableType.forMethodReturnType(getter, projection);
      Class<?> type =
          (declared.toClass() == Optional.class ? declared.getGeneric() : declared).toClass();
      return WrapperType.isWrapper(type) ? convert(row.get(name), type) : row.get(name);
    }

    @Override
    public boolean containsKey(Object name) {
      return row.containsKey(name);
    }

    @Override
    public Set<Entry<String, Object>> entrySet() {
      return row.entrySet();
    }
  }
}
