package io.github.navlab.trajectory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each run follows a sequence of 50 poses at a fixed distance, which is therefore its RMSE. */
class RankingTest {
    @TempDir
    Path folder;

    private void write(String name, double error, int poses) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(
                file,
                IntStream.range(0, poses)
                        .mapToObj(i -> i + " " + i + " " + error + " 0 0 0 0 1\n")
                        .collect(Collectors.joining()));
    }

    private void runs(String algorithm, int poses, double... errors) throws IOException {
        for (int i = 0; i < errors.length; i++) {
            write("results/" + algorithm + "/hall/" + i + ".txt", errors[i], poses);
        }
    }

    private TrajectoryComparison compare() throws IOException {
        write("truth/hall.txt", 0, 50);
        return TrajectoryComparison.read(
                folder.resolve("truth"), folder.resolve("results"), ComparisonOptions.defaults());
    }

    @Test
    void aFailureCountsAsTheWorstScoreAndLosesToNone() throws IOException {
        runs("crashes", 50, 0.125, 0.25);
        runs("steady", 50, 2, 0.5, 1);
        TrajectoryComparison table = compare();
        ComparedCell crashes = table.cells().get(0);
        assertThat(crashes.failures()).isEqualTo(1);
        assertThat(crashes.median()).hasValue(0.25);
        assertThat(crashes.coverage()).isCloseTo(2 / 3.0, within(1e-12));
        assertThat(table.cells().get(1).median()).hasValue(1);
        assertThat(table.best("hall")).hasValue("steady");
    }

    @ParameterizedTest
    @CsvSource({"48, 0, quits", "47, 0, steady", "40, 0, steady", "39, 1, steady"})
    void aRunMayCoverFivePointsLessToWinAndFourFifthsToCount(int poses, int failures, String best) throws IOException {
        runs("quits", poses, 0.25);
        runs("steady", 50, 1);
        TrajectoryComparison table = compare();
        assertThat(table.cells().get(0).failures()).isEqualTo(failures);
        assertThat(table.best("hall")).hasValue(best);
    }

    @Test
    void eachSequenceHasItsOwnRowAndWinner() throws IOException {
        write("truth/yard/groundtruth.txt", 0, 50);
        write("truth/yard/imu.txt", 9, 50);
        runs("a", 50, 0.125, 0.625);
        runs("b", 45, 1.25, 1.25);
        write("results/b/yard_1.txt", 2.25, 50);
        write("results/b/yard_2.txt", 4.25, 50);
        TrajectoryComparison table = compare();
        assertThat(table.toLatex().replaceAll("\\\\(shortstack|strut |scriptsize)", ""))
                .contains(
                        "{hall} & {\\textbf{0.375}{~[0.125, 0.625]}\\\\{ 100\\%, 0/2}} & {1.25{~[1.25, 1.25]}\\\\{ 90\\%, 0/2}}",
                        "{yard} & {failed{}\\\\{ 0\\%, 2/2}} & {\\textbf{3.25}{~[2.25, 4.25]}\\\\{ 100\\%, 0/2}}");
        assertThat(table.toString()).contains("a and b tie: each is best on 1 of 2 sequences. 2 of 8 runs failed.");
        assertThat(table.warnings()).isEmpty();
    }

    @Test
    void aSingleRunHasNoSpreadAndWhatWasDoubtedOrLeftOutIsSaid() throws IOException {
        Files.createDirectories(folder.resolve("results/a"));
        assertThatThrownBy(this::compare).hasMessageEndingWith("with SEQUENCE one of hall.");
        runs("a", 50, 1.25);
        Files.writeString(folder.resolve("results/a/hall/0.txt"), "50 nan 0 0 0 0 0 1\n", StandardOpenOption.APPEND);
        Files.copy(Fixtures.data("warehouse_run.mcap"), folder.resolve("results/a/hall/1.mcap"));
        TrajectoryComparison table = compare();
        assertThat(table.toLatex()).contains("\\textbf{1.25}").doesNotContain("~[");
        assertThat(table.warnings())
                .satisfiesExactly(
                        first -> assertThat(first).startsWith("Left out 1 recording"),
                        second -> assertThat(second).startsWith("a on hall: 0.txt: dropped 1 row"));
    }

    @Test
    void optionsAreCheckedBeforeAnyFileIsRead() {
        ComparisonOptions options = ComparisonOptions.defaults();
        for (double share : new double[] {0, 1}) {
            assertThat(options.withMinCoverage(share).minCoverage).isEqualTo(share);
            assertThatThrownBy(() -> options.withMinCoverage(3 * share - 1)).hasMessageContaining("from 0 to 1");
        }
        assertThatThrownBy(() ->
                        TrajectoryComparison.read(folder, folder, options.withRelation(PoseRelation.DISPLACEMENT)))
                .hasMessageContaining("RPE only");
    }
}
