package io.github.navlab.cli;

import static io.github.navlab.cli.Run.navlab;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.navlab.Fixtures;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.recording.writing.Container;
import io.github.navlab.recording.writing.Recorder;
import io.github.navlab.trajectory.Runs;
import io.github.navlab.trajectory.Trajectory;
import io.github.navlab.trajectory.TrajectoryFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GroundTruthCommandsTest {
    @TempDir
    Path folder;

    /** The right values come from evo and NumPy. Each fix is pasted back as the JSON gives it. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        drift | body-frame-mismatch      | truth_camera.txt est_lidar.txt              | body_frame               | 0.247  | 0.001
        ape   | inverse-poses            | imu_truth.tum est_world_to_camera.tum -a    | inverse_poses            | 0.0084 | 0.0001
        ape   | lever-arm                | control_points.txt handheld_imu.tum -a      | body_frame               | 0.007  | 0.001
        ape   | marker-and-clock         | mocap_pose.tum amcl_pose.tum -a             | body_frame               | 0.032  | 0.001
        ape   | degrees-as-metres        | gps_degrees.tum slam.tum -as                | degrees                  | 0.3    | 0.06
        rpe   | placeholder-orientations | rtk_utm.tum slam.tum -a -d 10 -u m          | placeholder_orientations | 0.504  | 0.001
        ape   | reference-given-second   | imu_truth.tum mono.tum -a                   | scale                    | 0.1686 | 0.0001
        """)
    void aMistakeIsNamedWithTheFlagsThatFixIt(
            String command, String name, String words, String cause, double right, double slack) {
        Path inputs = Fixtures.hardCase("localisation/" + name);
        JsonNode first = run(inputs, command + " " + words + " --json").json();
        JsonNode suspects = first.get("suspects");
        assertThat(first.get("warnings").toString())
                .contains("Using " + suspects.get(0).get("flags").asText() + " would leave");
        assertThat(suspects.findValuesAsText("cause")).containsExactly(cause);
        JsonNode fixed = run(
                        inputs,
                        command + " " + words + " --json "
                                + suspects.get(0).get("flags").asText())
                .json();
        assertThat(fixed.get(command.equals("drift") ? "translationPercent" : "rmse")
                        .asDouble())
                .isCloseTo(right, within(slack))
                .isCloseTo(suspects.get(0).get("rmse").asDouble(), within(1e-4));
        assertThat(fixed.get("suspects")).isEmpty();
    }

    @Test
    void aMarkerAndAClockAreFittedTogether() {
        JsonNode json = run(
                        Fixtures.hardCase("localisation/marker-and-clock"),
                        "ape mocap_pose.tum amcl_pose.tum -a --interpolate --estimate_offset --estimate_body_offset --json")
                .json();
        assertThat(json.get("timeOffset").asDouble()).isCloseTo(0.35, within(0.005));
        assertThat(Stream.of("x", "y", "yaw")
                        .mapToDouble(part -> json.get("bodyOffset").get(part).asDouble())
                        .toArray())
                .containsExactly(new double[] {0.25, 0.1, Math.PI / 2}, within(0.01));
        assertThat(json.get("bodyOffset").get("unobservable"))
                .extracting(JsonNode::asText)
                .containsExactly("z");
    }

    @Test
    void columnsGoToTheFileThatNeedsThem() {
        Path inputs = Fixtures.hardCase("localisation/unnamed-columns");
        for (String files : List.of("truth_rel.tum pos_log.txt", "pos_log.txt truth_rel.tum")) {
            assertThat(run(inputs, "ape " + files + " -a --columns time,rx,ry,rz,x,y,z")
                            .out())
                    .contains("rmse\t0.032299");
        }
    }

    @Test
    void aFittedScaleIsAlwaysStated() {
        Trajectory truth = save(Runs.flown(50), "a.tum");
        save(truth.transformed(new Similarity(20, Rotation.IDENTITY, Vector3.ZERO)), "b.tum");
        for (String command : List.of(
                "ape a.tum b.tum -as",
                "rpe a.tum b.tum -s --json",
                "ape a.tum b.tum -sv",
                "traj b.tum --ref a.tum -s",
                "drift a.tum b.tum --align 7dof --lengths 1")) {
            Run run = run(folder, command);
            assertThat(run.err() + run.out()).contains("scale is 0.05: b.tum", "units of the reference, a.tum");
        }
    }

    @Test
    void aLocaliserThatDiesFailsTheCoverageGate() {
        save(save(Runs.flown(120), "a.tum").between(0, 1.95), "b.tum");
        Run ungated = run(folder, "ape a.tum b.tum --fail-above rmse=0.05");
        assertThat(ungated.exit()).isZero();
        assertThat(ungated.err()).contains("covers only 16.6%", "--min_coverage");
        Run gated = run(folder, "rpe a.tum b.tum --min_coverage 0.9 --json");
        assertThat(gated.exit()).isEqualTo(1);
        assertThat(gated.json().get("exceeded")).extracting(JsonNode::asText).containsExactly("coverage");
        assertThat(run(folder, "ape a.tum b.tum --min_coverage 0.1 --silent")).isEqualTo(new Run(0, "", ""));
    }

    @Test
    void trajTransformsAndMerges() {
        Fixtures.write(folder, "a.tum", "0 0 0 0 0 0 0 1\n2 1 0 0 0 0 0 1\n4 2 0 0 0 0 0 1\n");
        Fixtures.write(folder, "b.tum", "1 7 0 0 0 0 0 1\n");
        Fixtures.write(folder, "t.json", "{\"x\": 0, \"y\": 0, \"z\": 1, \"qx\": 0, \"qy\": 0, \"qz\": 1, \"qw\": 1}");
        Fixtures.write(folder, "t.txt", "0 -2 0 0\n2 0 0 0\n0 0 2 1\n0 0 0 1\n");
        Map.of(
                        "--transform_left t.json",
                        new Vector3(0, 2, 1),
                        "--transform_left t.txt",
                        new Vector3(0, 4, 1),
                        "--transform_left t.json --invert_transform",
                        new Vector3(0, -2, -1),
                        "--transform_right t.json",
                        new Vector3(2, 0, 1),
                        "--transform_right t.json --propagate_transform",
                        new Vector3(1, 1, 2))
                .forEach((flags, last) -> {
                    run(folder, "traj tum a.tum --save_as_tum --out out/ " + flags);
                    assertThat(Trajectory.read(folder.resolve("out/a.tum"))
                                    .position(2)
                                    .distanceTo(last))
                            .as(flags)
                            .isLessThan(1e-12);
                });
        assertThat(run(folder, "traj tum a.tum b.tum --merge").out())
                .contains("merged_trajectory\ninfos:\t4 poses, 14.000m");
        Fixtures.write(folder, "t.txt", "1 0 0 0\n0 1 0 0\n0 0 -1 0\n0 0 0 1\n");
        assertThat(run(folder, "traj a.tum --transform_left t.txt").err()).contains("t.txt: ", "mirror");
    }

    @Test
    void compareGatesRecordingsThatHoldTheirOwnTruth() throws IOException {
        record("runs/old", "hall_1", 0, 0.1);
        record("runs/old", "hall_2", 5, 0.1);
        record("runs/new/hall", "monday", 9, 0.1);
        record("runs/new/hall", "friday", 3, 0.1);
        String compare = "compare runs/ --truth_topic /truth --topic /pose ";
        assertThat(run(folder, compare).out())
                .startsWith("new and old tie: each is best on 1 of 1 sequence. 0 of 4 runs failed.");
        Fixtures.write(folder, "before.json", run(folder, compare + "--json").out());
        assertThat(run(folder, compare + "--baseline before.json --tolerance 0 --fail-above median=0.11,failures=0")
                        .exit())
                .isZero();

        record("runs/new/hall", "friday", 3, 0.13);
        assertThat(run(folder, compare + "--baseline before.json --tolerance 0.2")
                        .exit())
                .isZero();
        Run worse = run(folder, compare + "--baseline before.json --fail-above rmse=0.12");
        assertThat(worse.exit()).isEqualTo(1);
        assertThat(worse.out() + worse.err())
                .contains(
                        "new on hall is worse than the baseline: the median rose from 0.100 to 0.115",
                        "rmse of new on hall is 0.13");
        assertThat(run(folder, compare + "--baseline before.json -a").err())
                .contains("the baseline measures 'ATE RMSE (m), not aligned'");

        Fixtures.write(folder, "runs/new/hall/friday.mcap", "broken");
        assertThat(run(folder, compare + "--baseline before.json --fail-above median=9 --json")
                        .json()
                        .get("exceeded"))
                .extracting(JsonNode::asText)
                .containsExactly("median", "baseline");
    }

    @Test
    void oneAlgorithmIsNotCalledBestAndAMistypedTruthIsRefused() throws IOException {
        record("runs/amcl", "hall", 0, 0.1);
        record("runs/amcl", "dock", 0, 0.2);
        assertThat(run(folder, "compare runs/ --truth_topic /truth --topic /pose")
                        .out())
                .startsWith("amcl has its highest median, 0.200, on dock.");
        assertThat(run(folder, "compare runs/ --truth_topic /truth --topic /pose -a")
                        .err())
                .containsOnlyOnce("amcl on dock, and 1 more: The path is a straight line");
        Run mistyped = run(folder, "compare runs/ --truth_topic /truh --topic /pose");
        assertThat(mistyped.exit()).isEqualTo(2);
        assertThat(mistyped.err()).contains("Did you mean '/truth'?");
    }

    @Test
    void whatTheFirstReleasePrintedServesAsABaseline() {
        save(
                save(Runs.flown(20), "truths/hall.txt").transformed(Similarity.planar(1, 0, new Point(0.5, 0))),
                "results/a/hall.txt");
        String stored = """
            {"version":1,"metric":"ATE RMSE (m), not aligned","cells":[{"sequence":"hall","algorithm":"a","median":5.0E-1,"min":0.5,"max":0.5,\
            "coverage":1.0,"failures":0,"best":true,"runs":[{"name":"hall.txt","rmse":0.5,"coverage":1.0,"failure":null}]}],"warnings":[]}""";
        Fixtures.write(folder, "old.json", stored);
        assertThat(run(folder, "compare truths/ results/ --baseline old.json").out())
                .startsWith("No result is worse than in old.json");
        Fixtures.write(folder, "old.json", stored.replace("\"a\"", "\"gone\""));
        assertThat(run(folder, "compare truths/ results/ --baseline old.json").out())
                .contains("gone on hall is worse", "no runs now");
        Fixtures.write(folder, "old.json", stored.replace("version\":1", "version\":2"));
        assertThat(run(folder, "compare truths/ results/ --baseline old.json").err())
                .contains("newer navlab");
    }

    @Test
    void aChartFitsAColumn() {
        save(Runs.noisy(save(Runs.flown(30), "a.tum"), 0.01, 1), "b.tum");
        run(folder, "ape a.tum b.tum --save_plot p.svg --plot_size 3.5x2.5in --plot_title Hall7");
        assertThat(folder.resolve("p_map.svg"))
                .content()
                .containsPattern("width=\"(336|3.5in)\"")
                .contains(">Hall7<");
    }

    private void record(String place, String name, double start, double error) throws IOException {
        Path parent = Files.createDirectories(folder.resolve(place));
        Files.deleteIfExists(parent.resolve(name + ".mcap"));
        try (Recorder out = Container.MCAP.open(parent, name, 2000)) {
            for (int i = 1; i <= 20; i++) {
                out.pose("/truth", i * 100_000_000L, start + i, 0, 0);
                out.pose("/pose", i * 100_000_000L, start + i, error, 0);
            }
        }
    }

    private Trajectory save(Trajectory path, String name) {
        path.write(folder.resolve(name), TrajectoryFormat.TUM);
        return path;
    }

    /** Words that name a file or end in a slash lie in {@code place}. */
    private static Run run(Path place, String line) {
        return navlab(Stream.of(line.strip().split(" +"))
                .map(word -> word.matches(".*(\\.[a-z]+|/)") ? place.resolve(word) : word)
                .toArray());
    }
}
