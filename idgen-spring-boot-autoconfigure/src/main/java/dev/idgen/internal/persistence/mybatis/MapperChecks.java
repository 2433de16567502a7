package dev.idgen.internal.persistence.mybatis;

import dev.idgen.annotation.PublicId;
import dev.idgen.internal.persistence.StoredIds;
import dev.idgen.internal.wrapper.Members;
import dev.idgen.internal.wrapper.WrapperType;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Member;
import java.lang.reflect.Parameter;
import java.util.stream.Stream;
import org.apache.ibatis.session.Configuration;

/** Refuses the public IDs that MyBatis would not convert. */
final class MapperChecks {
  private MapperChecks() {}

  static void check(Configuration configuration, StoredIds ids) {
    for (Class<?> mapper : configuration.getMapperRegistry().getMappers()) {
      Stream.of(mapper.getMethods())
          .<AnnotatedElement>flatMap(
              method -> Stream.concat(Stream.of(method), Stream.of(method.getParameters())))
          .forEach(MapperChecks::refuseBare);
    }
    for (Class<?> type : MapperTypes.mapped(configuration)) {
      if (WrapperType.isWrapper(type)) {
        ids.of(type).withKeyChecked();
      } else if (!WrapperTypeHandler.isHandled(configuration, type)) {
        refuseBareIn(type);
      }
    }
  }

  private static void refuseBareIn(Class<?> type) {
    try {
      Stream.<AnnotatedElement>concat(Members.fields(type), Members.methods(type))
          .forEach(MapperChecks::refuseBare);
    } catch (NoClassDefFoundError e) {
      // The class refers to an optional dependency that is absent, so MyBatis cannot map it either.
    }
  }

  private static void refuseBare(AnnotatedElement element) {
    PublicId id = element.getAnnotation(PublicId.class);
    if (id == null) {
      return;
    }
    if (element instanceof Parameter parameter) {
      String where = "a parameter of " + Members.nameOf(parameter.getDeclaringExecutable());
      StoredIds.refuseBare(id, parameter.getParameterizedType(), where, "MyBatis");
    } else if (element instanceof Member member) {
      StoredIds.refuseBare(id, Members.typeOf(member), Members.nameOf(member), "MyBatis");
    }
  }
}
