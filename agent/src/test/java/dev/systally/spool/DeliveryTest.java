package dev.systally.spool;

import static dev.systally.spool.SpoolImage.APPEND;
import static dev.systally.spool.SpoolImage.POSITIONED;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;

/** Where a slot's bytes go, by what has become of their file. */
class DeliveryTest extends SpoolScene {
    @Test
    void deliversOnceWhereverAFlushWasCutShort() throws IOException {
        for (int type : new int[] {APPEND, POSITIONED}) {
            for (int arrived = 0; arrived <= HELD.length(); arrived++) {
                Files.writeString(file, EARLIER);
                new SpoolImage(type, file, EARLIER.length(), HELD).sending().saveIn(spools);
                append(HELD.substring(0, arrived));

                assertDelivered(EARLIER + HELD);
            }
        }
    }

    @Test
    void overwritesAtThePositionThatTheWriterHad() throws IOException {
        new SpoolImage(POSITIONED, file, 2, "RL").saveIn(spools);

        assertThat(recover().delivered()).containsExactly("recovered 2 bytes that process 4242 held for " + file + ".");
        assertThat(file).hasContent("eaRLier\n");
    }

    @Test
    void findsAFlushThatAnotherProcessOvertook() throws IOException {
        String other = "other\n".repeat(1_000_000);
        held().sending().saveIn(spools);
        append(other + HELD);

        assertDelivered(EARLIER + other + HELD);
    }

    @Test
    void deliversToALogThatHasGrownEvenByTheSameLines() throws IOException {
        held().saveIn(spools);
        append(HELD);

        assertDelivered(EARLIER + HELD + HELD);
    }

    @Test
    void deliversToALogThatWasOnlyTouched() throws IOException {
        held().saveIn(spools);
        Files.setLastModifiedTime(file, FileTime.fromMillis(1000));

        assertDelivered(EARLIER + HELD);
    }

    @Test
    void deliversWhatAFullDiskRefusedBehindWhatCameLater() throws IOException {
        held().sending().saveIn(spools);
        append("held one\n" + "held later\n");

        assertDelivered(EARLIER + "held one\nheld later\nheld two\n");
    }

    @Test
    void deliversBinaryBytesThatAFullDiskRefused() throws IOException {
        new SpoolImage(POSITIONED, file, EARLIER.length(), "\0\1\2").sending().saveIn(spools);
        Files.setLastModifiedTime(file, FileTime.fromMillis(1000));

        assertDelivered(EARLIER + "\0\1\2");
    }

    /** Each round is a recovery that is killed after so many bytes, and then a start that prints a line first. */
    @Test
    void everyLineArrivesWholeOnceHoweverOftenRecoveryIsCutShort() throws Exception {
        String lines = "<first>\n<second>\n<third>\n";
        for (int step = 0; step <= lines.length(); step++) {
            Files.writeString(file, EARLIER);
            Path spool = new SpoolImage(APPEND, file, EARLIER.length(), lines).saveIn(spools);
            for (int round = 0; round < 3; round++) {
                append("<Picked up>\n");
                deliverAndLoseAllBut(step, spool);
            }
            append("<Picked up>\n");

            assertThat(recover().problems()).isEmpty();
            assertThat(Files.readString(file))
                    .as("after steps of %d", step)
                    .containsOnlyOnce("<first>\n")
                    .containsOnlyOnce("<second>\n")
                    .containsOnlyOnce("<third>\n")
                    .containsSubsequence("<first>\n", "<second>\n", "<third>\n");
        }
    }

    private void deliverAndLoseAllBut(int bytes, Path spool) throws Exception {
        try (FileChannel channel = FileChannel.open(spool, READ, WRITE)) {
            DeadSpool dead = new DeadSpool(channel);
            HeldBytes held = dead.held().get(0);
            try (TargetFile target = TargetFile.open(held, null)) {
                new Delivery(dead, held, target).run();
                target.channel.truncate(target.facts.size + bytes);
            }
        }
    }

    @Test
    void aSlotThatWasLeftBesideItsShortenedCopyIsDeliveredOnce() throws IOException {
        SpoolImage whole = held().sending();
        append(HELD.substring(0, 4));
        SpoolImage rest = new SpoolImage(APPEND, file, EARLIER.length() + 4, HELD.substring(4)).sending();
        SpoolImage.saveAsOne(spools, rest, whole);

        assertDelivered(EARLIER + HELD);
    }

    @Test
    void followsALogThatRotationRenamed() throws IOException {
        held().saveIn(spools);
        Path rotated = Files.move(file, file.resolveSibling("app.log.1"));
        Files.writeString(file, "new\n");

        assertThat(recover().delivered()).singleElement().asString().contains("which is now " + rotated);
        assertThat(rotated).hasContent(EARLIER + HELD);
        assertThat(file).hasContent("new\n");
    }

    @Test
    void takesNoOtherFileWithTheSameInodeForARenamedLog() throws IOException {
        held().saveIn(spools);
        Path other = Files.writeString(Files.move(file, file.resolveSibling("notes")), "something else\n");

        assertPutAside("the file is gone", HELD);
        assertThat(other).hasContent("something else\n");
    }

    @Test
    void putsBytesAsideWhenTheFileWasEmptied() throws IOException {
        held().saveIn(spools);
        Files.writeString(file, "new\n");

        assertPutAside("the file has changed since", HELD);
    }

    @Test
    void putsBytesAsideWhenTheirPlaceWasTaken() throws IOException {
        new SpoolImage(POSITIONED, file, EARLIER.length(), HELD).saveIn(spools);
        append("later\n");

        assertPutAside("the file has changed since", HELD);
    }

    @Test
    void putsBinaryRecordsAsideWhenTheFileHasGrown() throws IOException {
        new SpoolImage(APPEND, file, EARLIER.length(), "\0\1\2").saveIn(spools);
        append("\0\3\4");

        assertPutAside("the file has changed since", "\0\1\2");
    }

    @Test
    void putsBytesAsideWhenTheFileWasReplaced() throws IOException {
        held().saveIn(spools);
        Files.move(Files.writeString(file.resolveSibling("new"), EARLIER), file, StandardCopyOption.ATOMIC_MOVE);

        assertPutAside("the file was replaced", HELD);
        assertThat(file).hasContent(EARLIER);
    }

    @Test
    void aSpoolThatStaysKeepsNothingThatWasDelivered() throws IOException {
        SpoolImage stale = new SpoolImage(APPEND, file, EARLIER.length(), "stale secret\n");
        stale.bytes.putLong(SpoolImage.SLOT, 0);
        Path spool = SpoolImage.saveAsOne(spools, held(), SpoolImage.ofPipe("stdout", "for later\n"), stale);

        Recovery recovery = Recovery.run(folder(), new ConsoleRule.Always(ConsoleRule.Action.KEEP));

        assertThat(recovery.problems()).singleElement().asString().contains("left the bytes for stdout");
        assertThat(file).hasContent(EARLIER + HELD);
        assertThat(Files.readString(spool, ISO_8859_1)).doesNotContain("held", "secret", "app.log");
        assertPutAside("it was a pipe", "for later\n");
    }
}
