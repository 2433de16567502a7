package dev.idgen.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.idgen.servers.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** The home page in Chromium, by keyboard alone. Screenshots are left in target. */
abstract class InspectorChecks {
  private final SampleJvm app;

  @AutoClose("quit")
  private ChromeDriver browser;

  InspectorChecks(SampleJvm app) {
    this.app = app;
  }

  private void open(int width, int height) {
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
    browser =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(
                    new File(Programs.find("chromedriver", "Debian's chromium-driver")))
                .build(),
            options);
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1.5, "mobile", width < 500));
    browser.get(app.url("/"));
    awaitText("node", "statefulset");
  }

  private void awaitText(String id, String text) {
    await()
        .ignoreExceptions()
        .untilAsserted(() -> assertThat(browser.findElement(By.id(id)).getText()).contains(text));
  }

  private void paste(String text) {
    browser.findElement(By.id("id")).clear();
    browser.findElement(By.id("id")).sendKeys(text, Keys.ENTER);
  }

  private void screenshot(String name) throws IOException {
    Files.write(Path.of("target", name), browser.getScreenshotAs(OutputType.BYTES));
  }

  @Test
  void makesAnOrderAndShowsItsBitsBesideTheNode() throws IOException {
    open(1100, 480);
    new Actions(browser).sendKeys(Keys.TAB, Keys.TAB, Keys.ENTER).perform();
    awaitText("values", "machineId\n12");
    List<WebElement> fields = browser.findElements(By.cssSelector("#bits div"));
    assertThat(fields.stream().map(field -> field.getCssValue("background-color")))
        .hasSize(3)
        .doesNotHaveDuplicates();
    String bits =
        browser.findElements(By.cssSelector("#bits code")).stream()
            .map(WebElement::getText)
            .collect(Collectors.joining());
    assertThat(Long.toString(Long.parseLong(bits, 2)))
        .isEqualTo(browser.findElement(By.id("id")).getDomProperty("value"));
    screenshot("inspector.png");
    new Actions(browser).sendKeys(Keys.TAB, Keys.TAB, Keys.ENTER).perform();
    awaitText("scheme", "discord");
  }

  @Test
  void decodesPastedIdsOnAPhoneAndKeepsTextAsText() throws IOException {
    open(360, 800);
    paste("<img src=x onerror=alert(1)>");
    awaitText("error", "'<img src=x onerror=alert(1)>' is not an ID");
    assertThat(browser.findElements(By.tagName("img"))).isEmpty();
    paste("0ujtsYcgvSTl8PAuAdqWYSMnLOv");
    awaitText("bits", "00000110011010011111011111101111\ntime");
    paste(" {017F22E2-79B0-7CC3-98C4-DC0C0C07398F} ");
    awaitText("values", "2022-02-22T19:22:22Z");
    awaitText("bits", "0111\nversion");
    assertThat((Long) browser.executeScript("return document.documentElement.scrollWidth"))
        .isLessThanOrEqualTo(360);
    screenshot("inspector-phone.png");
  }
}
