package dev.idgen.sample;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** Starts the sample. Its home page is the ID inspector. */
@SpringBootApplication(proxyBeanMethods = false)
public final class SampleApplication {

  private SampleApplication() {}

  public static void main(String[] args) {
    SpringApplication.run(SampleApplication.class, args);
  }
}
