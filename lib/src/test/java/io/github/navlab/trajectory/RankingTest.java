package io.github.navlab.trajectory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
}
