package io.github.navlab.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.navlab.Fixtures;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The inputs on which an earlier release answered badly, with results from Open-RMF's source. */
class LocateCasesTest {
    @TempDir
    Path folder;

    /** A word with a file's ending names a file of that case. */
    private static Run locate(String folder, String words) {
        return Run.navlab(Stream.concat(
                        Stream.of("locate"),
                        Arrays.stream(words.split(" ", -1))
                                .map(word -> word.startsWith("data/")
                                        ? Fixtures.ROOT.resolve(word)
                                        : word.matches(".*[.](yaml|log|csv|tum)")
                                                ? Fixtures.hardCase(folder + "/" + word)
                                                : word))
                .toArray());
    }

    private static Run office(String log, Object... more) {
        return Run.navlab(Stream.concat(
                        Stream.of(
                                "locate",
                                Fixtures.reference("lanes/data/office/office.building.yaml"),
                                "--fleet",
                                Fixtures.reference("lanes/data/fleet/office_tinyRobot_config.yaml"),
                                "--poses",
                                Fixtures.hardCase("lanes/office-incidents/" + log)),
                        Arrays.stream(more))
                .toArray());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            lanes/charger-missing      | graph_no_charger.yaml --fleet fleet_ok.yaml                  | /findings/0/kind        | no_charger     | is_charger             | no problem
            lanes/false-mirror         | graph.yaml --fleet fleet_bad_refs.yaml                       | /references/0/mirrored  | false          | points 3 and 4 swapped | Negate
            lanes/mir-config           | graph.yaml --fleet fleet_mir.yaml --at 32,20 --frame robot   | /eligible/lanes/1       | 1              | (12, -8) on 'L1' is on | never reads
            lanes/one-pose-wrong-frame | graph.yaml --fleet fleet_ok.yaml --poses untransformed.log   | /cause                  | frame_mismatch | 12.8 m from the graph  | two corners
            lanes/against-source       | line_graph.yaml --poses diverged.log                         | /settings/laneDistance  | 1.0            | no retries             | logs nothing
            lanes/against-source       | line_graph.yaml --fleet manager_offset.yaml                  | /findings/0/kind        | no_charger     | 1 problem              | never reads
            lanes/against-source       | stacked_graph.yaml --fleet strict_fleet.yaml --at 5,0        | /update/starts/0/lane   | null           | strict lanes 0         | no lane leads from
            lanes/against-source       | line_graph.yaml --fleet strict_unknown.yaml                  | /findings/0/stopsAdapter | true          | refuses this config    | never reads
            files                      | data/warehouse_graph.yaml --poses line.tum                   | /frames/0/mismatch      | false          | cannot decide          | another frame
            files                      | zero.yaml --at 0.1,0.5                                       | /cause                  | beyond_endpoint | m from lane 0         | without lanes
            """)
    void aCase(String folder, String words, String key, String value, String said, String notSaid) {
        assertThat(locate(folder, words + " --json").json().at(key).asText()).isEqualTo(value);
        assertThat(locate(folder, words).out()).contains(said).doesNotContain(notSaid);
    }

    @Test
    void aNanIsNamed() {
        assertThat(locate("files", "data/warehouse_graph.yaml --poses nanlog.csv")
                        .err())
                .contains("nanlog.csv:3", "NaN");
    }

    @Test
    void theShiftToUtmWorksWhenPastedBack() {
        String words = "utm_graph.yaml --poses data/warehouse_poses.csv";
        JsonNode shift = locate("files", words + " --json --brief").json().at("/frames/0/transform/translation");
        assertThat(new double[] {shift.get(0).asDouble(), shift.get(1).asDouble()})
                .containsExactly(new double[] {458123.4, 5429874.6}, within(0.01));
        String config = locate("files", words)
                .out()
                .lines()
                .dropWhile(line -> !line.contains("rmf_fleet:"))
                .limit(3)
                .collect(Collectors.joining("\n"));
        Run pasted = Run.navlab(
                "locate",
                Fixtures.hardCase("files/utm_graph.yaml"),
                "--poses",
                Fixtures.data("warehouse_poses.csv"),
                "--fleet",
                Fixtures.write(folder, "fleet.yaml", config));
        assertThat(pasted.out()).startsWith("No robot was lost, but only a retry");
    }

    @Test
    void aRobotThatStandsOffTheGraphLeadsTheAnswerAndTheReport() {
        Path report = folder.resolve("report.html");
        JsonNode json =
                office("stuck.csv", "--json", "--brief", "--report", report).json();
        assertThat(json.get("finding").asText()).startsWith("tinyRobot1 was lost");
        assertThat(json.get("incidents")).singleElement().satisfies(incident -> {
            assertThat(incident.get("start").asDouble()).isEqualTo(1718000356.6);
            assertThat(incident.get("seconds").asDouble()).isEqualTo(1199);
            assertThat(incident.get("distance").asDouble()).isCloseTo(3.9, within(0.05));
        });
        assertThat(report).content(StandardCharsets.UTF_8).contains("office.png", "1 of 2 robots got lost");
        assertThat(office("stuck.csv").out().lines()).hasSizeLessThan(25);
    }

    @Test
    void noDistanceAboveTheGraphsOwnLimitComesWithoutAWarning() {
        assertThat(office("div.log").out())
                .contains("own lanes overlap above 0.573 m")
                .doesNotContain("max_merge");
        assertThat(office("div.log", "-v").out())
                .contains("but the graph's own lanes are ambiguous above 0.573 m")
                .doesNotContain("at least 3 m");
    }

    @ParameterizedTest
    @CsvSource({"easy.log, null, null", "debug.log, 22.3, L1"})
    void easyFullControlsLinesGiveTheRobotAndTheTimes(String log, String x, String level) {
        assertThat(office(log, "--json").json().get("incidents"))
                .singleElement()
                .satisfies(incident -> assertThat(Stream.of("robot", "start", "seconds", "x", "map")
                                .map(key -> incident.get(key).asText()))
                        .containsExactly("tinyRobot/tinyRobot1", "1.7180001002E9", "60.0", x, level));
    }

    @Test
    void aLogWithoutPositionsAndADamagedDrawingStillGiveAReport() {
        Fixtures.write(folder, "plan.png", "no image");
        Path building = Fixtures.write(
                folder,
                "a.building.yaml",
                "levels: {L1: {drawing: {filename: plan.png}, vertices: [[0, 0, 0, a], [9, 0, 0, b]], lanes: [[0, 1, {}]]}}");
        Path log =
                Fixtures.write(folder, "a.log", "[ERROR] [1.0] [n]: Robot [f/a] is lost while trying to find a plan.");
        Run run = Run.navlab("locate", building, "--poses", log, "--report", folder.resolve("report.html"));
        assertThat(run.exit()).as(run.err()).isZero();
        assertThat(run.out()).startsWith("f/a was lost at 1 s.");
    }
}
