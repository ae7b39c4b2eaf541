package dev.systally.runtime.count;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetsTest {
    @BeforeEach
    void startEmpty() {
        Cells.reset();
    }

    @ParameterizedTest
    @CsvSource({
        "/data/export-7.csv, /data/export-*.csv",
        "/data/export-2026-12-25T08:30:00.csv, /data/export-*.csv",
        "/var/log/app.log.1, /var/log/app.log.*",
        "/etc/log4j2.xml, /etc/log4j2.xml",
        "/tmp/upload123456/song.mp3, /tmp/upload*/song.mp3",
        "/blobs/123e4567-e89b-12d3-a456-426614174000.bin, /blobs/*.bin",
        "/blobs/9f86d081884c7d65, /blobs/*",
        "/opt/lib/library-1.2.jar, *.jar",
        "/srv/données/été.txt, /srv/données/été.txt"
    })
    void foldsWhatVariesInAPath(String path, String label) {
        assertThat(Targets.file(path).label).isEqualTo(label);
    }

    @Test
    void aFolderIsNotTakenForOneThatLooksLikeIt() {
        for (int round = 0; round < 2; round++) {
            assertThat(PathLabel.fold("/north/12/logs/day-7.txt")).isEqualTo("/north/*/logs/day-*.txt");
            assertThat(PathLabel.fold("/south/ab/logs/day-7.txt")).isEqualTo("/south/ab/logs/day-*.txt");
            assertThat(PathLabel.fold("/south/ab/logs/old/8")).isEqualTo("/south/ab/logs/old/*");
            assertThat(PathLabel.fold("day-7.txt")).isEqualTo("day-*.txt");
        }
    }

    @Test
    void aFloodOfNamesLeavesRoomForAnotherFile() {
        Random random = new Random(1);
        Set<Target> targets = new HashSet<>();
        for (int i = 0; i < 20_000; i++) {
            targets.add(Targets.file("/uploads/" + letters(random) + ".png"));
            targets.add(Targets.file("/users/" + letters(random) + "/avatar.png"));
        }
        assertThat(targets).hasSizeLessThan(100);
        assertThat(Targets.file("/uploads/late.png").label).isEqualTo("/uploads/*");
        assertThat(Targets.file("/var/ledger.csv").label).isEqualTo("/var/ledger.csv");
    }

    @Test
    void aFloodOfPeersLeavesRoomForAListener() throws Exception {
        Set<Target> targets = new HashSet<>();
        for (int port = 1; port < 20_000; port++) {
            targets.add(Targets.peer("tcp", InetAddress.getByAddress(new byte[] {10, 0, 0, 7}), port));
        }
        assertThat(targets).hasSizeLessThan(100).contains(Kind.SOCKET.other, Targets.peer("tcp:out:10.0.0.7:1"));
        assertThat(Targets.listener("tcp:in:8080").label).isEqualTo("tcp:in:8080");
    }

    private static String letters(Random random) {
        return random.ints(8, 'g', 'z')
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
