package io.github.navlab.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.navlab.Fixtures;
import io.github.navlab.result.Summary;
import java.io.IOException;
import java.nio.charset.Charset;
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
    void aByteOrderMarkNamesTheEncodingAndOnlyALogSurvivesStrayBytes() throws IOException {
        for (String encoding : List.of("UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE")) {
            Path file = Files.write(folder.resolve("marked"), "\ufeffgröße".getBytes(Charset.forName(encoding)));
            try (TextFile text = TextFile.open(file)) {
                assertThat(text.head()).isEqualTo("größe");
                Lines lines = text.logLines();
                assertThat(lines.next() ? lines.text() : "").isEqualTo("größe");
            }
        }
        Path stray = Files.write(folder.resolve("stray"), new byte[] {'a', (byte) 0xff, 'b'});
        try (Lines log = Lines.openLog(stray)) {
            assertThat(log.next() ? log.text() : "").isEqualTo("a\ufffdb");
        }
        assertThatThrownBy(() -> InputFiles.text(stray)).hasMessageContaining("not UTF-8");
        assertThatThrownBy(() -> InputFiles.text(Files.copy(stray, folder.resolve("a.gz"))))
                .hasMessageContaining("not a whole gzip file");
    }

    @Test
    void numbersKeepTheDigitsThatMatter() {
        assertThat(Text.position(458123.4004, -5429874.6126)).isEqualTo("(458123.4, -5429874.613)");
        assertThat(List.of(Text.measured(0.49294), Text.measured(1199.4), Text.given(0.1234567)))
                .containsExactly("0.493", "1199", "0.1234567");
        assertThat(List.of(Text.atLeast(0.3611), Text.atMost(0.5049), Text.atLeast(0.1 + 0.2)))
                .containsExactly("0.362", "0.504", "0.3");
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
                        .row("a\nb c", 2)
                        .line("Done."))
                .hasToString("Found.\n  rmse   0.123457\n  a b c  2\nDone.");
    }
}
