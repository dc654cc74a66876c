package io.github.navlab.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.navlab.Fixtures;
import io.github.navlab.result.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilesAndTextTest {
    @TempDir
    Path folder;

    @Test
    void aMissingFileIsNamedInFull() {
        assertThatThrownBy(() -> InputFiles.existing(Path.of("~/no-such-run.tum")))
                .hasMessageStartingWith(Path.of(System.getProperty("user.home"), "no-such-run.tum") + ": no such file");
    }

    @Test
    void aFailedWriteLeavesTheOldFileAndNothingElse() {
        Path file = Fixtures.write(folder, "out.txt", "old");
        assertThatThrownBy(() -> OutputFiles.write(file, out -> {
                    out.write(new byte[100_000]);
                    throw new IOException("disk full");
                }))
                .hasMessageContaining("disk full");
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("out.txt");
    }

    @Test
    void anInputIsNeverReplacedUnderAnyName() throws IOException {
        Path input = InputFiles.existing(Fixtures.write(folder, "in.txt", "data"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), folder);
        assertThatThrownBy(() -> OutputFiles.writeText(link.resolve("in.txt"), "x"))
                .hasMessageContaining("never writes over");
        assertThat(input).hasContent("data");
    }

    @Test
    void ourOwnOutputMayBeWrittenAgainAfterReadingIt() {
        Path file = InputFiles.existing(OutputFiles.writeText(folder.resolve("new/out.txt"), "first"));
        assertThat(OutputFiles.writeText(file, "second")).hasContent("second");
    }

    @Test
    void progressStopsAnInterruptedThread() {
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> new Progress("Sweeping", 10).reached(1)).isInstanceOf(CancellationException.class);
        } finally {
            Thread.interrupted();
        }
    }

    @Test
    void namesPointToTheirNearMiss() {
        assertThat(Text.choices("l1", List.of("L2", "L1"), "levels"))
                .isEqualTo("Did you mean 'L1'? The levels are 'L2', 'L1'.");
        assertThat(Text.nearMiss("roof", List.of("L1"))).isEmpty();
        assertThat(Text.edits("kitten", "sitting")).isEqualTo(3);
    }

    @Test
    void aSummaryAlignsItsRowsAndKeepsNamesOnTheirLine() {
        assertThat(new Summary("Found.")
                        .row("rmse", 0.12345678)
                        .row("a\nb  c", 2)
                        .line("Done."))
                .hasToString("Found.\n  rmse   0.123457\n  a b c  2\nDone.");
    }
}
