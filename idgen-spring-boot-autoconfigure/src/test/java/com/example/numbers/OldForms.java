package com.example.numbers;

import dev.idgen.annotation.IdAsString;
import dev.idgen.annotation.PublicId;
import java.util.List;
import org.springframework.http.HttpEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.service.annotation.GetExchange;

/** Annotations that cannot work, in a package that no other test scans. */
public final class OldForms {
  private OldForms() {}

  public record Form(@PublicId("ord") long id) {}

  @RestController
  public static class Parameter {
    @GetMapping("/one")
    void one(@RequestParam @PublicId("ord") long id) {}
  }

  @RestController
  public static class WithAForm {
    @GetMapping("/form")
    void form(Form form) {}
  }

  @RestController
  public static class WholeBody {
    @PostMapping("/bulk")
    void bulk(@RequestBody @PublicId("ord") List<Long> ids) {}
  }

  @RestController
  public static class WholeEntity {
    @PostMapping("/entity")
    void entity(@PublicId("ord") HttpEntity<Long> id) {}
  }

  @RestController
  public static class WholeResult {
    @GetMapping("/all")
    @PublicId("ord")
    List<Long> all() {
      return List.of(41L);
    }
  }

  public interface Api {
    @GetExchange("/orders/{id}")
    void order(@PathVariable @PublicId("ord") long id);
  }

  public interface Client extends Api {}

  @RestController
  public static class Implementation implements Client {
    @Override
    public void order(long id) {}
  }

  @RestController
  public static class BadPrefix {
    @GetMapping("/prefix")
    void prefix(@RequestParam @PublicId("Ord") String id) {}
  }

  @RestController
  public static class StringResult {
    @GetMapping("/next")
    @IdAsString
    long next() {
      return 41;
    }
  }
}
