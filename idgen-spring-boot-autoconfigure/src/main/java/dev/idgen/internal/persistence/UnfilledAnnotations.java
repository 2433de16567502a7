package dev.idgen.internal.persistence;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.asm.AnnotationVisitor;
import org.springframework.asm.ClassReader;
import org.springframework.asm.ClassVisitor;
import org.springframework.asm.FieldVisitor;
import org.springframework.asm.MethodVisitor;
import org.springframework.asm.SpringAsmInfo;
import org.springframework.asm.Type;
import org.springframework.beans.factory.annotation.AnnotatedBeanDefinition;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.io.Resource;
import org.springframework.util.ClassUtils;

/** Warns of ID annotations in the application's packages that no {@link DataLayer} will fill. */
public final class UnfilledAnnotations {
  private static final Log LOG = LogFactory.getLog(UnfilledAnnotations.class);
  private static final Set<String> DESCRIPTORS =
      AttributeIds.ANNOTATIONS.stream().map(Type::getDescriptor).collect(Collectors.toSet());

  private UnfilledAnnotations() {}

  public static void report(ApplicationContext context) {
    if (!LOG.isWarnEnabled() || !AutoConfigurationPackages.has(context)) {
      return;
    }
    List<DataLayer> layers = context.getBeanProvider(DataLayer.class).stream().toList();
    List<String> unfilled =
        annotatedClasses(context).stream()
            .filter(name -> ClassUtils.isPresent(name, context.getClassLoader()))
            .map(name -> ClassUtils.resolveClassName(name, context.getClassLoader()))
            .filter(type -> layers.stream().noneMatch(layer -> layer.stores(type)))
            .map(Class::getName)
            .toList();
    if (!unfilled.isEmpty()) {
      LOG.warn(
          "These classes have ID annotations, but no supported data layer maps them: "
              + unfilled
              + ". The annotations are filled only when Hibernate, Spring Data JDBC, R2DBC or"
              + " MongoDB, or MyBatis saves the object. With jOOQ, JdbcClient or any other data"
              + " layer they are ignored, so call a generator bean. To write an ID of a DTO as a"
              + " JSON string, use @IdAsString.");
    }
  }

  private static List<String> annotatedClasses(ApplicationContext context) {
    var scanner =
        new ClassPathScanningCandidateComponentProvider(false, context.getEnvironment()) {
          @Override
          protected boolean isCandidateComponent(AnnotatedBeanDefinition candidate) {
            return true;
          }
        };
    scanner.setResourceLoader(context);
    scanner.addIncludeFilter((reader, factory) -> AnnotationFinder.finds(reader.getResource()));
    return AutoConfigurationPackages.get(context).stream()
        .flatMap(name -> scanner.findCandidateComponents(name).stream())
        .map(candidate -> requireNonNull(candidate.getBeanClassName()))
        .distinct()
        .sorted()
        .toList();
  }

  /** Spring's class metadata omits fields, and reflection would load every class. */
  private static final class AnnotationFinder extends ClassVisitor {
    private boolean found;

    AnnotationFinder() {
      super(SpringAsmInfo.ASM_VERSION);
    }

    static boolean finds(Resource classFile) throws IOException {
      AnnotationFinder finder = new AnnotationFinder();
      new ClassReader(classFile.getContentAsByteArray()).accept(finder, ClassReader.SKIP_CODE);
      return finder.found;
    }

    @Override
    public FieldVisitor visitField(
        int access, String name, String type, String signature, Object value) {
      return new FieldVisitor(api) {
        @Override
        public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
          found |= DESCRIPTORS.contains(descriptor);
          return null;
        }
      };
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String type, String signature, String[] exceptions) {
      return new MethodVisitor(api) {
        @Override
        public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
          found |= DESCRIPTORS.contains(descriptor);
          return null;
        }
      };
    }
  }
}
