package io.github.navlab.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.navlab.Fixtures;
import io.github.navlab.io.InputFiles;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    @TempDir
    Path folder;

    private Path file(String name) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Fixtures.write(folder, name, "abc");
    }

    private String page(Report report) throws IOException {
        return Files.readString(report.write(folder + "/r.html"));
    }

    @Test
    void theAuthorsHeadlineAndTextComeFirstAndStayText() throws IOException {
        Report report = Report.of(Result.of(new Summary("The finding."), List.of()));
        assertThat(page(report.withHeadline("Widen <b>it</b>").withText("Why.", "When <i>.")))
                .containsSubsequence("<h1>Widen &lt;b&gt;it", "<p>Why.</p><p>When &lt;i&gt;.</p>", "The finding.");
        assertThat(page(report)).contains("<h1>The finding.</h1>").doesNotContain("<b>The finding.");
    }

    @Test
    void onlyTheResultsInputsAndTheAuthorsAreListed() throws IOException {
        InputFiles.existing(file("read before.txt"));
        Result result = Result.of(new Summary("Fine."), List.of(file("used.txt")));
        assertThat(page(Report.of(List.of(result)).withInputs(file("drawn.txt"))))
                .contains("used.txt", "drawn.txt")
                .doesNotContain("read before");
        assertThatThrownBy(() -> Report.of(result).withInputs("gone.txt")).hasMessageContaining("no such file");
    }

    @Test
    void noHomeFolderIsNamedEvenWhereOnlyItTellsFilesApart() throws IOException {
        List<Path> inputs = List.of(
                file("home/alice/run/poses.txt"),
                file("home/bob/run/poses.txt"),
                file("home/bob/x.txt"),
                file("home/bob/a/x.txt"));
        List<String> words = inputs.stream().map(Path::toString).toList();
        RepeatCommand command = new RepeatCommand(words, inputs, folder.resolve("r.html"));
        assertThat(command).hasToString("user1/run/poses.txt user2/run/poses.txt x.txt a/x.txt");
        assertThat(command.withoutFolders(words.get(1) + ":3: see /home/carol/notes and /odom."))
                .isEqualTo("user2/run/poses.txt:3: see ~/notes and /odom.");
        assertThat(command.withoutFolders("ATE of alice/run/poses.txt")).isEqualTo("ATE of user1/run/poses.txt");
    }

    @Test
    void aShortenedPathIsNeverTakenForAnOutputAnOptionOrAFormat() throws IOException {
        List<Path> inputs = List.of(file("a/x.tum"), file("a/-y.tum"), file("a/bag/part.db3"));
        Files.createDirectory(folder.resolve("b"));
        List<String> words = List.of(
                folder + "/a/x.tum", folder + "/a/-y.tum", folder + "/a/bag:/odom", "--out=" + folder + "/b/x.tum");
        assertThat(new RepeatCommand(words, inputs, folder.resolve("r.html")))
                .hasToString("a/x.tum ./-y.tum ./bag:/odom --out=b/x.tum");
    }

    @Test
    void chartsAreVectorsUnlessHeavyAndKeepTheirSize() throws IOException {
        Random random = new Random(1);
        double[] xs = random.doubles(20_000).toArray();
        Figure light = Figure.of("light", "x", "y").line("a", new double[] {0, 1}, new double[] {0, 1});
        assertThat(page(Report.of(light))).contains("image/svg+xml").doesNotContain("image/png");
        assertThat(light.getWidth()).isEqualTo(780);
        Figure heavy = Figure.of("heavy", "x", "y")
                .size(300, 200)
                .dots("a", xs, random.doubles(xs.length).toArray());
        assertThat(page(Report.of(heavy))).contains("image/png").hasSizeLessThan(300_000);
    }

    @Test
    void anInputThatChangedSinceItWasReadGetsNoChecksum() throws IOException {
        Path input = InputFiles.existing(file("run.txt"));
        Report report = Report.of(Result.of(new Summary("Fine."), List.of(input)));
        assertThat(page(report)).contains("ba7816bf8f01cfea");
        Files.setLastModifiedTime(Files.writeString(input, "new"), FileTime.fromMillis(1000));
        assertThat(page(report)).contains("the file changed after it was read");
    }

    @Test
    void aFileThatARosterNamesKeepsItsPlaceEvenIfTheCommandNamesItToo() throws IOException {
        Path map = file("maps/v1/map.yaml");
        Path roster = Fixtures.write(folder, "roster.yaml", "r1: maps/v1/map.yaml");
        assertThat(new PathEndings(List.of(map, roster), Set.of(map, roster)).of(map))
                .isEqualTo("maps/v1/map.yaml");
    }
}
