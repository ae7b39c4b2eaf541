package dev.systally.spool;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

/** Which spools are believed. */
class RecoveryTest extends SpoolScene {
    /** Its writer was killed while it held lines 9 to 100 for a piped stdout, a log and a file. */
    @Test
    void aSpoolThatTheFirstReleaseWroteOpensWhole() throws IOException {
        try (InputStream in = new GZIPInputStream(getClass().getResourceAsStream("release-0.1.0.spool.gz"))) {
            SpoolImage.save(in.readAllBytes(), spools);
        }
        String lines =
                IntStream.rangeClosed(9, 100).mapToObj(i -> "line " + i + "\n").collect(joining());

        assertThat(recover().problems()).isEmpty();
        assertThat(spools.toFile().list())
                .containsExactlyInAnyOrder(
                        "stdout.1-4242-0.recovered", "app.log.1-4242-1.recovered", "export.csv.1-4242-2.recovered")
                .allSatisfy(name -> assertThat(spools.resolve(name)).hasContent(lines));
    }

    @Test
    void deliversFromAVolumeThatKubernetesOpenedToItsGroup() throws IOException {
        openToTheGroup(held().saveIn(spools), spools, file, file.getParent());

        assertDelivered(EARLIER + HELD);
    }

    @Test
    void believesAPrivateSpoolInAFolderThatIsOpenToItsGroup() throws IOException {
        held().saveIn(spools);
        openToTheGroup(spools);

        assertDelivered(EARLIER + HELD);
    }

    @Test
    void aSpoolThatItsGroupCouldForgeReachesNoFileThatTheGroupCannot() throws IOException {
        Files.setAttribute(file, "unix:mode", 0644);
        openToTheGroup(held().saveIn(spools), spools, file.getParent());

        assertPutAside("can write to the spool, and not to the file", HELD);
        assertThat(file).hasContent(EARLIER);
    }

    @Test
    void norAFileInAFolderThatTheGroupCannotEnter() throws IOException {
        Files.setAttribute(file.getParent(), "unix:mode", 0700);
        openToTheGroup(held().saveIn(spools), spools, file);

        assertPutAside("can write to the spool, and not to the file", HELD);
    }

    /** As the kubelet does to all that is on a volume. */
    private static void openToTheGroup(Path... entries) throws IOException {
        for (Path entry : entries) {
            Files.setAttribute(entry, "unix:mode", Files.isDirectory(entry) ? 02770 : 0660);
        }
    }

    @Test
    void refusesANewerFormat() throws IOException {
        SpoolImage image = held();
        image.bytes.putInt(8, 3);

        assertRefused(image.seal().saveIn(spools), "version 3, newer");
    }

    @Test
    void refusesASpoolThatAnyoneCouldWrite() throws IOException {
        Path spool = Files.setPosixFilePermissions(held().saveIn(spools), PosixFilePermissions.fromString("rw-rw-rw-"));

        assertRefused(spool, "other users can write to it");
    }

    @Test
    void refusesASymbolicLink() throws IOException {
        Path elsewhere = held().saveIn(file.resolveSibling("."));

        assertRefused(Files.createSymbolicLink(spools.resolve("link.spool"), elsewhere), "it is a symbolic link");
    }

    @Test
    void refusesAFolderThatIsNotTheUsersAlone() throws IOException {
        Path spool = held().saveIn(spools);
        SpoolFolder asAnotherUser = new SpoolFolder(spools, Processes.user() + 1, true);
        Path link = Files.createSymbolicLink(spools.resolveSibling("link"), spools);

        assertThatThrownBy(() -> Recovery.run(asAnotherUser)).hasMessageContaining("belongs to another user");
        assertThatThrownBy(() -> asAnotherUser.checkFile(spool)).hasMessageContaining("belongs to another user");
        assertThatThrownBy(() -> Recovery.run(SpoolFolder.named(link.toString())))
                .hasMessageContaining("symbolic link");
        Files.setPosixFilePermissions(spools, PosixFilePermissions.fromString("rwxrwxrwx"));
        assertThatThrownBy(this::recover).hasMessageContaining("other users can write to it");
        assertThat(spool).exists();
        assertThat(file).hasContent(EARLIER);
    }

    @Test
    void leavesASpoolAloneWhileItsWriterRunsEvenWithNoLock() throws IOException {
        SpoolImage image = held();
        image.bytes.putLong(24, Processes.ownPid()).putLong(32, Processes.startOf(Processes.ownPid()));
        image.seal().saveIn(spools);

        assertThat(recover().inUse()).isOne();
        assertThat(file).hasContent(EARLIER);
    }

    @Test
    void aDamagedSpoolIsRefusedWholeOrDeliveredRight() throws IOException {
        Random random = new Random(4);
        int refused = 0;
        for (int round = 0; round < 600; round++) {
            Files.writeString(file, EARLIER);
            byte[] bytes = held().bytes.array();
            int[] parts = {0, SpoolImage.SLOT, SpoolImage.SLOT + 48, SpoolImage.DATA};
            bytes[parts[random.nextInt(parts.length)] + random.nextInt(48)] ^= (byte) (1 + random.nextInt(255));
            bytes = round % 10 == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length + 100)) : bytes;
            Path spool = SpoolImage.save(bytes, spools);

            if (recover().problems().isEmpty()) {
                assertThat(file).as("round %d", round).hasContent(EARLIER + HELD);
            } else {
                refused++;
                assertThat(file).hasContent(EARLIER);
                assertThat(spool).hasBinaryContent(bytes);
            }
        }
        assertThat(refused).isBetween(400, 599);
    }

    @Test
    void wildNumbersWithRightChecksumsNeverCrashTheReader() throws IOException {
        Random random = new Random(5);
        int[] wild = {-1, 0, 1, 2, 3, 33, 4040, 4096, 4097, Integer.MAX_VALUE, Integer.MIN_VALUE};
        // Not the path's length, so that no other file is ever named.
        int[] fields = {8, 12, 16, 24, 28, 4096, 4104, 4112, 4120, 4128, 4132, 4136, 4140, 4144, 4148};
        for (int round = 0; round < 400; round++) {
            Files.writeString(file, EARLIER);
            SpoolImage image = round % 2 == 0 ? held() : held().sending();
            for (int i = random.nextInt(3); i >= 0; i--) {
                image.bytes.putInt(fields[random.nextInt(fields.length)], wild[random.nextInt(wild.length)]);
            }
            Path spool = image.seal().saveIn(spools);

            assertThat(recover().problems().isEmpty()).as("round %d", round).isEqualTo(Files.notExists(spool));
        }
    }

    private void assertRefused(Path spool, String why) throws IOException {
        assertThat(recover().problems()).singleElement().asString().contains(spool.toString(), why, "left it in place");
        assertThat(spool).exists();
        assertThat(file).hasContent(EARLIER);
    }
}
