package dev.idgen.internal.text.jackson2;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.idgen.annotation.PublicId;
import dev.idgen.annotation.SnowflakeId;
import dev.idgen.internal.text.IdText;
import dev.idgen.internal.text.JsonLongs;
import dev.idgen.internal.text.PublicIdUses;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Adds to Jackson 2 what no annotation can say. Typed and public IDs do not need it. */
public final class Jackson2IdModule extends SimpleModule {
  private static final long serialVersionUID = 1;

  private final transient BooleanSupplier largeAsStrings;

  /** Takes what decides, for each {@code long} that JavaScript would round, to write a string. */
  public Jackson2IdModule(BooleanSupplier largeAsStrings) {
    super("idgen");
    this.largeAsStrings = largeAsStrings;
  }

  @Override
  public void setupModule(SetupContext context) {
    context.insertAnnotationIntrospector(new Introspector());

    context.addBeanDeserializerModifier(new Jackson2LongReader.Modifier());
    context.addBeanSerializerModifier(new Jackson2LongWriter.Modifier(largeAsStrings));
  }

  /** Jackson's own lookups throw on some classes that it can read, such as one with two values. */
  static List<AnnotatedMember> membersOf(AnnotatedClass type) {
    List<AnnotatedMember> members = new ArrayList<>();
    type.fields().forEach(members::add);
    type.memberMethods().forEach(members::add);
    return members;
  }

  /** A Kotlin value class is a typed ID even without the annotation that names its handlers. */
  private static boolean isTypedId(Annotated target) {
    return target instanceof AnnotatedClass && IdText.isTypedId(target.getRawType());
  }

  private static final class Introspector extends NopAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    @Override
    public @Nullable Object findSerializer(Annotated target) {
      if (JsonLongs.isJsonValue(target::getAnnotation, target.getRawType())) {
        return ToStringSerializer.instance;
      }
      return isTypedId(target) ? new Jackson2Wrappers.Writer() : null;
    }

    /** A builder or a creator can read a class without a look at the annotations of its members. */
    @Override
    public @Nullable Object findDeserializer(Annotated target) {
      if (target instanceof AnnotatedClass type) {
        membersOf(type).stream()
            .filter(member -> member.hasAnnotation(PublicId.class))
            .forEach(member -> PublicIdUses.check(member.getDeclaringClass()));
      }
      return isTypedId(target) ? new Jackson2Wrappers.Reader() : null;
    }

    @Override
    public @Nullable Object findKeyDeserializer(Annotated target) {
      return isTypedId(target) ? new Jackson2Wrappers.KeyReader() : null;
    }

    /** As a meta-annotation of {@link SnowflakeId}, the format would expose a private field. */
    @Override
    public JsonFormat.@Nullable Value findFormat(Annotated target) {
      return target.hasAnnotation(SnowflakeId.class) && !target.hasAnnotation(JsonFormat.class)
          ? JsonFormat.Value.forShape(JsonFormat.Shape.STRING)
          : null;
    }
  }
}
