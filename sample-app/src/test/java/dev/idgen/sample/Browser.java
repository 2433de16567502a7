package dev.idgen.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.idgen.servers.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Headless Chromium, which can reach the loopback interface only. */
final class Browser implements AutoCloseable {
  final ChromeDriver driver;

  Browser() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(Programs.find("chromium", "Debian's chromium"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
            .addArguments(
                System.getProperty("user.name").equals("root")
                    ? List.of("--no-sandbox")
                    : List.of());
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(
                    new File(Programs.find("chromedriver", "Debian's chromium-driver")))
                .build(),
            options);
  }

  static ConditionFactory soon() {
    return await().pollInSameThread().atMost(Duration.ofSeconds(30));
  }

  void resize(int width, int height) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1.5, "mobile", width < 500));
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  List<WebElement> findAll(String selector) {
    return driver.findElements(By.cssSelector(selector));
  }

  /** Returns the visible text. */
  String text(String selector) {
    return find(selector).getText();
  }

  List<String> texts(String selector) {
    return findAll(selector).stream().map(WebElement::getText).toList();
  }

  void awaitText(String selector, String... parts) {
    soon().ignoreExceptions().untilAsserted(() -> assertThat(text(selector)).contains(parts));
  }

  long pageWidth() {
    return (Long) driver.executeScript("return document.documentElement.scrollWidth");
  }

  void screenshot(String name) throws IOException {
    Files.write(Path.of("target", name), driver.getScreenshotAs(OutputType.BYTES));
  }

  @Override
  public void close() {
    driver.quit();
  }
}
