package dev.systally.runtime.label;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileNamesTest {
    @BeforeEach
    @AfterEach
    void forget() {
        FileNames.reset();
        Clients.reset();
    }

    @ParameterizedTest
    @CsvSource({
        "inbox, /var/inbox/ann@example.test.eml, /var/inbox/*.eml",
        "inbox, /var/outbox/ann, /var/*/*",
        "ledger.db, /var/ledger.db, /var/ledger.db",
        "orders, /var/orders.txt, /var/orders.txt",
        "max, /var/max.mustermann.json, /var/*.json",
        "report, /tmp/report8273645.pdf, /tmp/report*.pdf",
        "cart-%s.json, /var/cart-ann.json, /var/cart-*.json",
        "%s_profile.json, /var/ann_profile.json, /var/*_profile.json",
        "app.log, /var/app.log.2026-12-25.gz, /var/app.log.*.gz",
        "admin, /var/admin.json, /var/*.json",
        "x, /var/ann.secret, /var/*",
        "x, /var/ann.tar.gz, /var/*.tar.gz",
        "x, /tmp/upload_123e4567_e89b_12d3_a456_42661417400a_00000001.tmp, /tmp/upload_*.tmp",
        "x, /var/./a//b/c/d/e/f.png, /var/*/*/*/*.png",
        "x, /proc/self/stat, /proc/self/stat",
        "x, /dev/urandom, /dev/urandom",
        "x, /dev/shm/ann, /dev/shm/*",
        "x, /proc/../var/ann, /*/../var/*"
    })
    void onceThereAreClientsANameStaysOnlyIfTheApplicationSpeltIt(String constant, String path, String label) {
        FileNames.learnConstant(constant);
        Clients.hear();
        assertThat(FileNames.opened(path)).isEqualTo(label);
    }

    @Test
    void whatWasUsedBeforeTheFirstClientStaysInItsOwnPlace() {
        assertThat(FileNames.opened("/home/ann/shop/shop.log")).isEqualTo("/home/ann/shop/shop.log");
        FileNames.made("/srv/pictures");
        Clients.hear();

        assertThat(FileNames.opened("/home/ann/shop/shop-2026-12-25.log")).isEqualTo("/home/ann/shop/shop-*.log");
        assertThat(FileNames.opened("/srv/pictures/ann.png")).isEqualTo("/srv/pictures/*.png");
    }

    @Test
    void namesThatAnEarlierRunLeftInAFolderAreFolded() {
        FileNames.listed("/srv/members");
        assertThat(FileNames.opened("/srv/members/ann/profile.json")).isEqualTo("/srv/members/*/profile.json");
        assertThat(FileNames.opened("/srv/mail/ann@example.test")).isEqualTo("/srv/mail/*");
    }

    @Test
    void aFolderFromAPropertyOrAnArgumentStays() {
        Surroundings.offer(Map.of("store", "/mnt/My Shop", "command", "Shop --spool=/mnt/queue"), Map.of());
        Clients.hear();

        assertThat(FileNames.opened("/mnt/My Shop/ann")).isEqualTo("/mnt/My Shop/*");
        assertThat(FileNames.opened("/mnt/queue/ann")).isEqualTo("/mnt/queue/*");
    }

    @Test
    void soDoesOneFromAPropertyThatIsSetDuringTheStart() {
        Map<String, String> properties = new HashMap<>();
        Surroundings.offer(properties, Map.of());
        FileNames.opened("/srv/ann@example.test");
        properties.put("store", "/mnt/late");
        Clients.hear();

        assertThat(FileNames.opened("/mnt/late/ann")).isEqualTo("/mnt/late/*");
    }

    @Test
    void aSampleIsFoldedAndStaysRelative() {
        Surroundings.offer(System.getProperties(), Map.of());
        FileNames.learnConstant("sessions");
        Clients.hear();
        assertThat(FileNames.sampled("sessions/qWeRtYuIoP")).isEqualTo("sessions/*");
    }
}
