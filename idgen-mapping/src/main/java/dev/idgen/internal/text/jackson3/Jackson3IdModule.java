package dev.idgen.internal.text.jackson3;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.idgen.annotation.PublicId;
import dev.idgen.annotation.SnowflakeId;
import dev.idgen.internal.text.IdText;
import dev.idgen.internal.text.JsonLongs;
import dev.idgen.internal.text.PublicIdUses;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.NopAnnotationIntrospector;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.std.ToStringSerializer;

/** Adds to Jackson 3 what no annotation can say. Typed and public IDs do not need it. */
public final class Jackson3IdModule extends SimpleModule {
  private static final long serialVersionUID = 1;

  private final transient BooleanSupplier largeAsStrings;

  /** Takes what decides, for each {@code long} that JavaScript would round, to write a string. */
  public Jackson3IdModule(BooleanSupplier largeAsStrings) {
    super("idgen");
    this.largeAsStrings = largeAsStrings;
  }

  @Override
  public void setupModule(SetupContext context) {
    context.insertAnnotationIntrospector(new Introspector());
    context.addDeserializers(Jackson3LongReader.forOptionalLong());
    context.addDeserializerModifier(new Jackson3LongReader.Modifier());
    context.addSerializerModifier(new Jackson3LongWriter.Modifier(largeAsStrings));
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
    public @Nullable Object findSerializer(MapperConfig<?> config, Annotated target) {
      if (JsonLongs.isJsonValue(target::getAnnotation, target.getRawType())) {
        return ToStringSerializer.instance;
      }
      return isTypedId(target) ? new Jackson3Wrappers.Writer() : null;
    }

    /** A builder or a creator can read a class without a look at the annotations of its members. */
    @Override
    public @Nullable Object findDeserializer(MapperConfig<?> config, Annotated target) {
      if (target instanceof AnnotatedClass type) {
        membersOf(type).stream()
            .filter(member -> member.hasAnnotation(PublicId.class))
            .forEach(member -> PublicIdUses.check(member.getDeclaringClass()));
      }
      return isTypedId(target) ? new Jackson3Wrappers.Reader() : null;
    }

    @Override
    public @Nullable Object findKeyDeserializer(MapperConfig<?> config, Annotated target) {
      return isTypedId(target) ? new Jackson3Wrappers.KeyReader() : null;
    }

    /** As a meta-annotation of {@link SnowflakeId}, the format would expose a private field. */
    @Override
    public JsonFormat.@Nullable Value findFormat(MapperConfig<?> config, Annotated target) {
      return target.hasAnnotation(SnowflakeId.class) && !target.hasAnnotation(JsonFormat.class)
          ? JsonFormat.Value.forShape(JsonFormat.Shape.STRING)
          : null;
    }
  }
}
