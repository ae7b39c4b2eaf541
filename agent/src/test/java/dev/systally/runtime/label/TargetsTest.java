package dev.systally.runtime.label;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.collector.term.Kind;
import dev.systally.runtime.count.Cells;
import java.net.InetAddress;
import java.util.HashSet;
import java.util.List;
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
        FileNames.reset();
        Clients.reset();
    }

    @ParameterizedTest
    @CsvSource({
        "/data/export-7.csv, /data/export-*.csv",
        "/data/export-2026-12-25T08:30:00.csv, /data/export-*.csv",
        "/var/log/app.log.1, /var/log/app.log.*",
        "/etc/log4j2.xml, /etc/log4j2.xml",
        "/tmp/upload123456/song.mp3, /tmp/upload*/song.mp3",
        "/blobs/123e4567-e89b-12d3-a456-426614174000.bin, /blobs/*.bin",
        "/work/upload_123e4567_e89b_12d3_a456_42661417400a_00000001.tmp, /work/upload_*.tmp",
        "/blobs/9f86d081884c7d65, /blobs/*",
        "/opt/lib/library-1.2.jar, *.jar",
        "/srv/données/été.txt, /srv/données/été.txt"
    })
    void foldsWhatVariesInAPath(String path, String label) {
        assertThat(Targets.file(path).label).isEqualTo(label);
    }

    @Test
    void aFileIsNotTakenForOneThatLooksLikeIt() {
        Random random = new Random(1);
        for (String original :
                List.of("/logs/v2/mp3-12.txt", "/b/123e4567-e89b-12d3-a456-426614174000", "/a1b2c3d4e5")) {
            for (int i = 0; i < 2000; i++) {
                Cells.reset();
                Targets.file(original);
                Targets.file(original);
                char[] changed = original.toCharArray();
                changed[1 + random.nextInt(changed.length - 1)] = "0179ax-/".charAt(random.nextInt(8));
                changed[1 + random.nextInt(changed.length - 1)] = "0179".charAt(random.nextInt(4));
                String path = new String(changed);
                assertThat(Targets.file(path).label).as(path).isEqualTo(FileNames.opened(path));
            }
        }
    }

    @Test
    void aFloodOfPortsOrHostsLeavesANameForAnotherPeer() throws Exception {
        InetAddress ftp = InetAddress.getByAddress(new byte[] {10, 0, 0, 7});
        Set<Target> targets = new HashSet<>();
        for (int i = 0; i < 10_000; i++) {
            targets.add(Targets.peer("tcp", ftp, 30_000 + i));
            targets.add(Targets.peer(
                    "tcp", InetAddress.getByAddress(new byte[] {10, 1, (byte) (i >> 8), (byte) i}), 443));
        }
        assertThat(targets)
                .extracting(target -> target.label)
                .hasSize(98)
                .contains("tcp:out:10.0.0.7:*", "tcp:out:*:443");
        assertThat(Targets.peer("tcp", ftp, 30_000).label).isEqualTo("tcp:out:10.0.0.7:30000");
        assertThat(Targets.peer("tcp", InetAddress.getByAddress(new byte[] {10, 2, 0, 1}), 6379).label)
                .isEqualTo("tcp:out:*:6379");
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
    void aTargetKnowsWhetherItsStarHidesOneFileOrMany() {
        Targets.file("/releases/41/app.conf");
        assertThat(Targets.file("/releases/41/app.conf").files()).isEqualTo(1);
        assertThat(Targets.file("/releases/42/app.conf").files()).isEqualTo(2);
    }

    @Test
    void aFloodOfPeersLeavesRoomForAListener() throws Exception {
        Set<Target> targets = new HashSet<>();
        for (int port = 1; port < 20_000; port++) {
            targets.add(Targets.peer("tcp", InetAddress.getByAddress(new byte[] {10, 0, 0, (byte) port}), port));
        }
        assertThat(targets)
                .hasSize(96 + 32 + 1)
                .contains(Targets.other(Kind.SOCKET), Targets.peer("tcp:out:10.0.0.1:1"));
        assertThat(Targets.listener("tcp:in:8080").label).isEqualTo("tcp:in:8080");
    }

    private static String letters(Random random) {
        return random.ints(8, 'g', 'z')
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
