package dev.idgen.sample;

import static dev.idgen.sample.Browser.soon;
import static java.util.Collections.frequency;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.servers.Http;
import dev.idgen.servers.Redis;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.snowflake.SnowflakeLayout;
import dev.idgen.store.redis.RedisStores;
import io.lettuce.core.RedisClient;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** The sample's home page in Chromium. Screenshots are left in target. */
class InspectorIT {
  private static final String LEASES = "idgen:lease:default";
  private static final String DISCORD_ID = "175928847299117063";
  private static final String DISCORD_TIME = "2016-04-30T11:18:25.796Z";
  private static final String UUID_V7 = "017f22e2-79b0-7cc3-98c4-dc0c0c07398f";
  private static final String UUID_V7_TIME = "2022-02-22T19:22:22Z";

  @AutoClose private static Redis redis;
  @AutoClose private static SampleJvm app;
  @AutoClose private static Browser browser;
  @AutoClose private ReverseProxy proxy;

  @BeforeAll
  static void start() {
    redis = Redis.started();
    app =
        new SampleJvm(
            Map.of("POD_NAME", "orders-12", "POD_INDEX", "12"),
            "--spring.profiles.active=redis",
            "--spring.data.redis.host=127.0.0.1",
            "--spring.data.redis.port=" + redis.port,
            "--idgen.lease.duration=10s");
    browser = new Browser();
    app.awaitReady();
  }

  @BeforeEach
  void openThePage() throws IOException {
    proxy = new ReverseProxy(app);
    browser.resize(1100, 560);
    browser.driver.get(proxy.url("/"));
    browser.awaitText("#node", "source\nlease");
  }

  private static void paste(String text) {
    browser.find("#id").clear();
    browser.find("#id").sendKeys(text, Keys.ENTER);
  }

  private static void choose(String scheme) {
    browser.find("select").sendKeys(scheme);
  }

  private static void press(Keys... keys) {
    new Actions(browser.driver).sendKeys(keys).perform();
  }

  @Test
  void createsAnOrderAndShowsItsBitsByKeyboardAlone() throws IOException {
    press(Keys.TAB, Keys.TAB, Keys.TAB, Keys.ENTER);
    browser.awaitText("#values", "machineId\n12");
    assertThat(
            browser.findAll("#bits div").stream().map(div -> div.getCssValue("background-color")))
        .hasSize(3)
        .doesNotHaveDuplicates();
    assertThat(Long.toString(Long.parseLong(String.join("", browser.texts("#bits code")), 2)))
        .isEqualTo(browser.find("#id").getDomProperty("value"));

    press(Keys.TAB, Keys.TAB, Keys.ENTER);
    browser.awaitText("#result h2", "discord");
  }

  @Test
  void decodesPastedIdsOnAPhoneAndKeepsTextAsText() throws IOException {
    browser.resize(360, 1100);
    paste("<img src=x onerror=alert(1)>");
    browser.awaitText("#error", "'<img src=x onerror=alert(1)>' is not an ID");
    assertThat(browser.findAll("img")).isEmpty();
    paste("0ujtsYcgvSTl8PAuAdqWYSMnLOv");
    browser.awaitText("#bits", "00000110011010011111011111101111\ntime");
    paste(" {017F22E2-79B0-7CC3-98C4-DC0C0C07398F} ");
    browser.awaitText("#values", UUID_V7_TIME);
    browser.awaitText("#bits", "0111\nversion");
    assertThat(browser.pageWidth()).isLessThanOrEqualTo(360);
    browser.screenshot("inspector-phone.png");
  }

  @Test
  void theUrlKeepsTheIdAndTheScheme() {
    paste(DISCORD_ID);
    browser.awaitText("#others", "discord");
    browser.findAll("#others button").get(1).click();
    browser.awaitText("#values", DISCORD_TIME);

    browser.driver.navigate().refresh();
    browser.awaitText("#result", DISCORD_ID, "discord", DISCORD_TIME);
    assertThat(browser.find("#id").getDomProperty("value")).isEqualTo(DISCORD_ID);

    browser.driver.navigate().back();
    browser.awaitText("#result h2", DISCORD_ID, "snowflake");
  }

  @Test
  void aLinkWithAnUnknownSchemeSaysSo() {
    browser.driver.get(proxy.url("/?id=1&scheme=%3Cimg%3E"));

    browser.awaitText("#error", "'<img>' is not a scheme");
    assertThat(browser.findAll("img")).isEmpty();
  }

  @Test
  void aSchemeCanBeChosenFirstAndStays() {
    choose("discord");
    paste(DISCORD_ID);
    browser.awaitText("#values", DISCORD_TIME);
    paste("9223372036854775808");
    browser.awaitText("#result h2", "9223372036854775808", "discord");

    browser.find("#order").click();
    browser.awaitText("#result h2", "snowflake");
  }

  @Test
  void choosingAnotherSchemeDecodesAgain() {
    paste(DISCORD_ID);
    browser.awaitText("#result h2", "snowflake");

    browser.find("option:nth-child(4)").click();

    browser.awaitText("#result", "as discord", DISCORD_TIME);
  }

  @Test
  void aSuggestedOrLinkedSchemeIsForItsIdAlone() {
    paste(DISCORD_ID);
    browser.awaitText("#others", "discord");
    browser.findAll("#others button").get(1).click();
    browser.awaitText("#values", DISCORD_TIME);
    paste(UUID_V7);
    browser.awaitText("#result", "as uuidv7", UUID_V7_TIME);

    browser.driver.get(proxy.url("/?scheme=discord&id=" + DISCORD_ID));
    browser.awaitText("#values", DISCORD_TIME);
    paste(UUID_V7);
    browser.awaitText("#result", "as uuidv7", UUID_V7_TIME);
  }

  @Test
  void aTimeInTheFutureIsDoubtedAndTheLayoutsWithAPastOneAreOffered() {
    paste("1541815603606036480");
    browser.awaitText("#doubt", "in the future", "past time as twitter");
    assertThat(browser.texts("#others button")).contains("twitter").doesNotContain("sonyflake");
    assertThat(browser.texts("#values dt")).containsExactly("time", "machineId", "sequence");

    browser.find("#others button").click();
    browser.awaitText("#values", "2022-06-28T16:07:40.105Z");
    assertThat(browser.text("#doubt")).isEmpty();
  }

  @Test
  void whatIsPastedAroundAnIdIsIgnored() {
    paste("{ " + UUID_V7 + " }");
    browser.awaitText("#values", UUID_V7_TIME);
    paste(DISCORD_ID + ",");
    browser.awaitText("#result h2", DISCORD_ID + " as snowflake");
  }

  @Test
  void aLongTextGetsTheLimitAndStaysOutOfTheUrl() {
    browser.driver.executeCdpCommand("Input.insertText", Map.of("text", "1".repeat(9_000)));
    press(Keys.ENTER);

    browser.awaitText("#error", "9000 characters", "at most 256");
    assertThat(browser.driver.getCurrentUrl()).isEqualTo(proxy.url("/"));
  }

  @Test
  void everySchemeOfTheDecoderCanBeChosen() {
    List<String> options = browser.texts("option");

    assertThat(Http.get(app.url("/actuator/idgen/1?scheme=none")).body())
        .contains(options.subList(1, options.size()).toString());
  }

  @Test
  void aLateResponseDoesNotReplaceANewerOne() {
    proxy.hold(DISCORD_ID);
    paste(DISCORD_ID);
    paste(UUID_V7);
    browser.awaitText("#values", UUID_V7_TIME);

    proxy.release();
    soon().until(() -> proxy.answered.stream().anyMatch(each -> each.contains(DISCORD_ID)));
    soon()
        .during(Duration.ofMillis(500))
        .untilAsserted(() -> assertThat(browser.text("#result")).contains(UUID_V7, UUID_V7_TIME));
    assertThat(browser.text("#error")).isEmpty();
  }

  @Test
  void aWaitIsShownAndEndsWhenTheServerHangs() {
    paste(UUID_V7);
    browser.awaitText("#values", UUID_V7_TIME);
    proxy.hold(DISCORD_ID);
    paste(DISCORD_ID);

    assertThat(browser.text("main")).contains("Decoding").doesNotContain(UUID_V7_TIME);
    browser.awaitText("#error", "The server is unavailable", "8 seconds");
    assertThat(browser.text("main")).doesNotContain("Decoding", UUID_V7_TIME);
  }

  @Test
  void aBadGatewayOrAStoppedServerIsNotBlamedOnTheId() {
    proxy.answerBadGateway();
    paste(DISCORD_ID);
    browser.awaitText("#error", "The server is unavailable", "502");

    proxy.close();
    paste(DISCORD_ID);
    browser.awaitText("#error", "The server is unavailable", "connection failed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          orders/266241948824764416 | contains a slash
          '   '                     | is blank
          ..                        | only dots
          9223372036854775808       | too many bits
          39614563389695687x        | is not an ID: it is a number but for the 'x'
          characteristically        | is not an ID
          """)
  void aTextThatIsNoIdGetsItsCause(String text, String cause) {
    paste(text);

    browser.awaitText("#error", cause);
  }

  @Test
  void aDoubleClickOrARepeatedKeyCreatesOneOrder() {
    click(1);
    browser.awaitText("#values", "machineId");
    click(2);
    paste(UUID_V7);
    browser.awaitText("#values", UUID_V7_TIME);
    assertThat(frequency(proxy.answered, "POST /orders")).isEqualTo(1);

    proxy.hold("/orders");
    browser.find("#order").sendKeys(Keys.ENTER, Keys.ENTER);
    proxy.release();
    browser.awaitText("#values", "machineId");
    assertThat(frequency(proxy.answered, "POST /orders")).isEqualTo(2);
  }

  @Test
  void holdingEnterDownCreatesOneOrder() {
    browser.driver.executeScript("arguments[0].focus()", browser.find("#order"));
    holdEnter(false);
    browser.awaitText("#values", "machineId");
    for (int i = 0; i < 5; i++) {
      holdEnter(true);
      browser.awaitText("#values", "machineId");
    }

    assertThat(frequency(proxy.answered, "POST /orders")).isEqualTo(1);
  }

  private static void holdEnter(boolean repeated) {
    browser.driver.executeCdpCommand(
        "Input.dispatchKeyEvent",
        Map.of(
            "type",
            "keyDown",
            "key",
            "Enter",
            "text",
            "\r",
            "windowsVirtualKeyCode",
            13,
            "autoRepeat",
            repeated));
  }

  @Test
  void anOrderThatTimesOutMayExist() {
    proxy.hold("/orders");
    browser.find("#order").click();
    browser.awaitText("#error", "8 seconds", "The order may exist");

    proxy.release();
    soon().until(() -> frequency(proxy.answered, "POST /orders") == 1);
  }

  /** Sends one click of a double click, however long the first one's order takes. */
  private static void click(int count) {
    var box = browser.find("#order").getRect();
    for (String type : List.of("mousePressed", "mouseReleased")) {
      browser.driver.executeCdpCommand(
          "Input.dispatchMouseEvent",
          Map.of(
              "type", type, "x", box.x + 9, "y", box.y + 9, "button", "left", "clickCount", count));
    }
  }

  @Test
  void aDiscordIdShowsTheFieldsOfItsLayoutAndNoOthers() {
    paste(DISCORD_ID);
    browser.awaitText("#others", "discord");
    browser.findAll("#others button").get(1).click();
    browser.awaitText("#values", DISCORD_TIME);

    assertThat(browser.texts("#values dt"))
        .containsExactly("time", "worker", "process", "increment");
    assertThat(browser.texts("#values dd")).containsExactly(DISCORD_TIME, "1", "0", "7");
  }

  @ParameterizedTest
  @CsvSource({
    "2ed6657d-e927-568b-95e1-2665a8aea6a2, SHA-1 hash · 48 bits",
    "5df41881-3aed-3515-88a7-2f4a814cf09e, MD5 hash · 48 bits",
    "2489e9ad-2ee2-8e00-8ec9-32d5f69181c0, custom · 48 bits",
    "00000000-0000-0000-0000-000000000000, value · 128 bits"
  })
  void aUuidThatIsNotRandomIsNotCalledRandom(String uuid, String label) {
    paste(uuid);

    browser.awaitText("#bits", label);
    assertThat(browser.text("#bits")).doesNotContain("random");
  }

  @Test
  void anIdWithNothingToReadSaysThatOnlyItsFormatWasChecked() {
    paste("thisisnotanidatallxyz");
    browser.awaitText("#result", "nanoid", "Only the format was checked");

    paste(UUID_V7);
    browser.awaitText("#values", UUID_V7_TIME);
    assertThat(browser.text("#result")).doesNotContain("Only the format");
  }

  @Test
  void aSelectionOutlastsARefreshThatChangesOtherValues() {
    String before = browser.text("#node");
    browser.driver.executeScript(
        "getSelection().selectAllChildren(arguments[0])", browser.find("#node dd"));

    soon().until(() -> !browser.text("#node").equals(before));
    assertThat(browser.driver.executeScript("return getSelection().toString()")).isEqualTo("12");
  }

  @Test
  void showsWhoGeneratedAnIdAndWhoHoldsEachMachineId() throws IOException {
    try (RedisClient client = RedisClient.create("redis://" + redis.address());
        SnowflakeGenerator billing = holder(client, "billing@billing-7c9d4-x2lqp", 740);
        SnowflakeGenerator orders = holder(client, "orders@orders-13", 13)) {
      orders.start();
      browser.resize(1100, 790);
      browser.driver.get(proxy.url("/?id=" + billing.nextId()));

      browser.awaitText("#values", "machineId\n740", "generated by\nbilling@billing-7c9d4-x2lqp");
      browser.awaitText("#fleet", "3 in use, 1021 free");
      assertThat(browser.texts("#holders tr"))
          .allMatch(row -> row.matches(".* leased( 20\\S+Z){2}"))
          .map(row -> row.replaceAll(" leased.*", ""))
          .containsExactly(
              "12 orders@orders-12 this node",
              "13 orders@orders-13",
              "740 billing@billing-7c9d4-x2lqp");
      browser.screenshot("inspector.png");
    }
  }

  private static SnowflakeGenerator holder(RedisClient client, String name, int machineId) {
    return SnowflakeGenerator.builder()
        .store(RedisStores.Lettuce.leases(client))
        .holder(name)
        .preferredMachineId(machineId)
        .build();
  }

  /** idgen writes no such name, but anything that can reach the store can. */
  @Test
  void aHoldersNameStaysTextAndFitsAPhone() throws IOException {
    String name = "<img/src=x/onerror=alert(1)>" + "w".repeat(70);
    Instant now = Instant.now();
    String record = "v=1 state=leased token=t since=%d until=%d holder=%s";
    redis.cli("hset", LEASES, "5", record.formatted(0, now.plusSeconds(600).toEpochMilli(), name));
    try {
      browser.resize(360, 1700);
      browser.driver.get(proxy.url("/?id=" + (SnowflakeLayout.DEFAULT.lowest(now) | 5 << 12)));

      browser.awaitText("#values", "generated by\n" + name);
      browser.awaitText("#holders", name);
      assertThat(browser.findAll("img")).isEmpty();
      assertThat(browser.pageWidth()).isLessThanOrEqualTo(360);
      browser.screenshot("inspector-fleet-phone.png");
    } finally {
      redis.cli("hdel", LEASES, "5");
    }
  }

  @Test
  void aFleetWithDatacentersFitsAPhoneAndAnOutageOfTheStoreIsNamed() throws IOException {
    try (Redis store = Redis.started();
        SampleJvm node =
            new SampleJvm(
                Map.of("POD_NAME", "orders-31", "POD_INDEX", "31"),
                "--spring.profiles.active=redis",
                "--spring.data.redis.host=127.0.0.1",
                "--spring.data.redis.port=" + store.port,
                "--idgen.snowflake.layout=twitter",
                "--idgen.machine-id.datacenter=30")) {
      node.awaitReady();
      browser.resize(360, 1700);
      browser.driver.get(node.url("/"));
      browser.awaitText("#holders", "31 in datacenter 30", "orders@orders-31", "this node");
      assertThat(browser.pageWidth()).isLessThanOrEqualTo(360);
      assertThat(browser.findAll("td"))
          .allMatch(
              td -> td.getDomProperty("scrollWidth").equals(td.getDomProperty("clientWidth")));

      browser.screenshot("inspector-datacenter-phone.png");
      store.kill();
      browser.find("#order").click();
      String[] outage = {"The redis lease store could not be read", "still generates IDs"};
      browser.awaitText("#values dd:last-child", outage);
      browser.awaitText("#fleet-problem", outage);
      assertThat(browser.text("main")).doesNotContain("server is unavailable");
      browser.screenshot("inspector-outage-phone.png");
    }
  }

  @Test
  void aLostLeaseIsShownAndIdsStillDecode() throws IOException {
    redis.kill();
    try {
      browser.awaitText("#node-problem", "The lease on the machine ID ended", "redis");
      browser.awaitText("#fleet-problem", "redis");
      assertThat(browser.text("#holders")).isEmpty();
      browser.find("#order").click();
      browser.awaitText("#error", "503", "redis");
      assertThat(browser.text("main")).doesNotContain("may exist", "still generates");
      browser.screenshot("inspector-lost-lease.png");
      paste(DISCORD_ID);
      browser.awaitText("#result", DISCORD_ID, "machineId");
    } finally {
      redis.start();
      app.awaitReady();
    }
    soon().untilAsserted(() -> assertThat(browser.texts(".problem")).containsOnly(""));
    browser.awaitText("#holders", "orders@orders-12");
    browser.find("#order").click();
    browser.awaitText("#values", "machineId\n12");
  }
}
