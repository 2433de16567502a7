package dev.idgen.internal.text.web;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.WebApps;
import dev.idgen.annotation.PublicId;
import dev.idgen.internal.text.IdFormats;
import jakarta.servlet.http.HttpServletRequest;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.data.domain.PageRequest;
import org.springframework.ui.ModelMap;
import org.springframework.validation.BindingResult;
import org.springframework.validation.annotation.Validated;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.context.request.ServletWebRequest;
import org.springframework.web.method.HandlerMethod;
import reactor.core.publisher.Mono;

class PublicIdFormsTest {
  public static class OnField {
    @PublicId("ord")
    private final long id;

    public OnField(long id) {
      this.id = id;
    }

    public long getId() {
      return id;
    }
  }

  public static class Inherited extends OnField {
    public Inherited(long id) {
      super(id);
    }
  }

  public static class OtherArgument extends OnField {
    public OtherArgument(long order) {
      super(order);
    }
  }

  public record OnAccessor(long id) {
    @Override
    @PublicId("ord")
    public long id() {
      return id;
    }
  }

  public static class Plain {
    private Long id;

    public Long getId() {
      return id;
    }

    public void setId(Long id) {
      this.id = id;
    }
  }

  public static class OnGetter extends Plain {
    @Override
    @PublicId("ord")
    public Long getId() {
      return super.getId();
    }
  }

  public static class OnSettersParameter {
    public void setId(@PublicId("ord") Long id) {}
  }

  interface HasId {
    @PublicId("ord")
    long getId();
  }

  public static class OnInterface implements HasId {
    private final long id;

    public OnInterface(long id) {
      this.id = id;
    }

    @Override
    public long getId() {
      return id;
    }
  }

  public static class Prefixed {
    @PublicId("ord")
    private Long mId;

    public Long getId() {
      return mId;
    }

    public void setId(Long id) {
      mId = id;
    }
  }

  public static class Tree<T extends List<T>> {
    public Tree<T> getParent() {
      return this;
    }

    public T getBranches() {
      return null;
    }

    public Map<String, List<Prefixed[]>> getLeaves() {
      return Map.of();
    }
  }

  public record Outer(List<Inherited> inner) {}

  public record Sound(OnField inner, OnGetter other, long cents) {}

  static class Refused {
    void inherited(Inherited form) {}

    void otherArgument(OtherArgument form) {}

    void onAccessor(@Validated OnAccessor form) {}

    void onSettersParameter(@ModelAttribute OnSettersParameter form) {}

    void onInterface(Optional<OnInterface> form) {}

    void prefixed(Mono<Prefixed> form) {}

    void inAProperty(Tree<?> form) {}

    void inAnArgument(Outer form) {}
  }

  static class Accepted {
    void sound(Sound form, OnField other) {}

    void shownAgain(OnGetter form, BindingResult errors) {}

    void noForms(@RequestBody OnAccessor body, @RequestAttribute Inherited made, HasId user) {}

    void springsOwn(HttpServletRequest a, ServletWebRequest b, ModelMap c, PageRequest d, int e) {}
  }

  static Stream<HandlerMethod> refused() {
    return handlersOf(new Refused());
  }

  static Stream<HandlerMethod> accepted() {
    return handlersOf(new Accepted());
  }

  private static Stream<HandlerMethod> handlersOf(Object controller) {
    return Stream.of(controller.getClass().getDeclaredMethods())
        .map((Method method) -> new HandlerMethod(controller, method));
  }

  private static void check(HandlerMethod handler) {
    new HandlerChecks(new IdFormats(() -> WebApps.PUBLIC)).check(handler);
  }

  @ParameterizedTest
  @MethodSource("refused")
  void aFormInWhichSpringWouldPassOverTheAnnotationIsRefused(HandlerMethod handler) {
    assertThatThrownBy(() -> check(handler)).hasMessageContaining("through a member that has none");
  }

  @ParameterizedTest
  @MethodSource("accepted")
  void otherParametersAreLeftAlone(HandlerMethod handler) {
    assertThatCode(() -> check(handler)).doesNotThrowAnyException();
  }
}
