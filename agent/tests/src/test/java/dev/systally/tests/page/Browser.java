package dev.systally.tests.page;

import dev.systally.tests.fixture.Await;
import dev.systally.tests.fixture.Outside;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.function.Executable;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, which can reach nothing but 127.0.0.1. */
final class Browser implements AutoCloseable {
    private static final Duration BETWEEN_REFRESHES = Duration.ofMillis(200);

    /** Selenium warns of every Chromium that is newer than it is. The field keeps the level from being collected. */
    private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

    private final ChromeDriver driver;

    Browser() {
        SELENIUM.setLevel(Level.SEVERE);
        ChromeOptions options = new ChromeOptions()
                .setBinary(Outside.program("chromium").toFile())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        // With both programs named, Selenium downloads neither.
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(Outside.program("chromedriver").toFile())
                        .build(),
                options);
    }

    void open(Object url, int width) {
        driver.get("about:blank");
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 700, "deviceScaleFactor", 1, "mobile", false));
        driver.get(url.toString());
    }

    /** The selector of the row that a link to {@code key} opens, or of the first whose key starts so. */
    static String row(String key) {
        return "[data-key^='" + key + "']";
    }

    /** What is shown in the first match, on one line; empty if there is none. */
    String text(String selector) {
        return script("return document.querySelector(arguments[0])?.innerText ?? ''", selector)
                .toString()
                .replaceAll("\\s+", " ")
                .trim();
    }

    List<String> texts(String selector) {
        String all = "return [...document.querySelectorAll(arguments[0])].map(each => each.innerText)";
        return ((List<?>) script(all, selector))
                .stream()
                        .map(text -> text.toString().replaceAll("\\s+", " ").trim())
                        .toList();
    }

    /** The first number in the first match, or NaN. */
    double figure(String selector) {
        String text = text(selector).replace(",", "");
        return text.matches("\\d.*") ? Double.parseDouble(text.split("[^\\d.]", -1)[0]) : Double.NaN;
    }

    double number(String expression, Object... arguments) {
        return ((Number) script("return " + expression, arguments)).doubleValue();
    }

    Object script(String code, Object... arguments) {
        return driver.executeScript(code, arguments);
    }

    void click(String selector) {
        WebElement element = driver.findElement(By.cssSelector(selector));
        script("arguments[0].scrollIntoView({block: 'center'})", element);
        element.click();
    }

    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    String clipboard() {
        driver.setPermission("clipboard-read", "granted");
        return String.valueOf(script("return navigator.clipboard.readText()"));
    }

    /** Has the page refresh, as it does when its tab comes to the front, until the assertions pass. */
    void eventually(Executable assertions) {
        Await.asserted(() -> {
            try {
                assertions.execute();
            } catch (AssertionError notYet) {
                script("return document.dispatchEvent(new Event('visibilitychange'))");
                LockSupport.parkNanos(BETWEEN_REFRESHES.toNanos());
                throw notYet;
            }
        });
    }

    /** Script errors and breaches of the security policy since the last call. A failed connection is neither. */
    List<String> errors() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .filter(message -> !message.contains("Failed to load resource"))
                .toList();
    }

    @Override
    public void close() {
        driver.quit();
    }
}
