package io.github.navlab.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.navlab.Fixtures;
import io.github.navlab.trajectory.Alignment;
import io.github.navlab.trajectory.Ate;
import io.github.navlab.trajectory.Delta;
import io.github.navlab.trajectory.Rpe;
import io.github.navlab.trajectory.Trajectory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands on the reference cases, whose numbers come from evo and the KITTI and RPG toolboxes. */
class TrajectoryConformanceTest {
    /** What the warning or the error of each awkward case must say. */
    private static final Map<String, List<String>> MENTIONS = Map.ofEntries(
            Map.entry("missing-column", List.of("missing_z.tum:1:", "7 columns found where 8")),
            Map.entry("nanosecond-stamps", List.of("read as nanoseconds")),
            Map.entry("clock-offset", List.of("1700000001.100", "1.100 s", "do not overlap", "t_offset 1700000000")),
            Map.entry("unsorted", List.of("unsorted.tum", "backwards at line 7", "sorted")),
            Map.entry("duplicate-stamps", List.of("duplicate_stamps.tum", "12 poses, 2 distinct")),
            Map.entry("non-unit-quaternions", List.of("non_unit_quaternions.tum", "6 quaternions far from unit")),
            Map.entry("zero-quaternion", List.of("zero_quaternion.tum:6:", "zero length")),
            Map.entry("nan-rows", List.of("nan_rows.tum", "2 rows", "lines 4, 9")),
            Map.entry("straight-line", List.of("straight line", "undetermined")),
            Map.entry("kitti-row-counts", List.of("ref.kitti has 12", "short.kitti has 9", "pair by position")),
            Map.entry("bag-unindexed", List.of("index")),
            Map.entry("bag2-empty-topic", List.of("/silent", "no messages")),
            Map.entry("bag-unknown-topic", List.of("/odometry", "/ground_truth")),
            Map.entry("bag-not-poses", List.of("/status", "String")),
            Map.entry("bag-unknown-frame", List.of("camera", "base_link")));

    @TempDir
    Path scratch;

    @TestFactory
    Stream<DynamicTest> realFilesGiveTheToolsNumbers() {
        return cases("expected.json").map(c -> dynamicTest(c.get("id").asText(), () -> agrees(c, c)));
    }

    @TestFactory
    Stream<DynamicTest> awkwardFilesGiveTheirResultOrNameTheCause() {
        return cases("awkward/cases.json")
                .map(c -> dynamicTest(c.get("id").asText(), () -> {
                    JsonNode right = c.get("right");
                    boolean refused = right.get("outcome").asText().equals("error");
                    Run run = refused ? Run.navlab(words(c).toArray()) : agrees(c, right);
                    assertThat(run.exit()).isEqualTo(refused ? 2 : 0);
                    if (refused || right.has("warning_names")) {
                        assertThat(run.err()).contains(MENTIONS.get(c.get("id").asText()));
                    }
                }));
    }

    @TestFactory
    List<DynamicTest> everyContainerGivesTheSameNumbers() {
        JsonNode same = Fixtures.json(Fixtures.reference("trajectory/awkward/cases.json"))
                .get("same_content_bags");
        List<DynamicTest> tests = new ArrayList<>();
        for (JsonNode bag : same.get("bags")) {
            for (JsonNode template : same.get("cases")) {
                String id = bag.get("bag").asText() + "-" + template.get("id").asText();
                ObjectNode c = template.<ObjectNode>deepCopy().put("id", id);
                c.withArray("args").set(0, bag.get("format"));
                c.withArray("args").set(1, bag.get("bag"));
                tests.add(dynamicTest(id, () -> agrees(c, c.get("right"))));
            }
        }
        return tests;
    }

    @Test
    void theDriftingLoop() {
        JsonNode loop =
                Fixtures.json(Fixtures.reference("trajectory/expected.json")).get("drifting_loop");
        Trajectory truth = Trajectory.read(Fixtures.reference("trajectory/drifting_loop_truth.csv"));
        Trajectory estimate = Trajectory.read(Fixtures.reference("trajectory/drifting_loop_estimate.csv"));
        Rpe rpe = Rpe.ofDisplacements(truth, estimate, Delta.frames(20).withAllPairs());
        Ate unaligned = Ate.of(truth, estimate, Alignment.NONE);

        assertThat(rpe.size()).isEqualTo(loop.get("rpe_pairs").asInt());
        Map.of(
                        "ate_rmse", Ate.of(truth, estimate, Alignment.RIGID).rmse(),
                        "rpe_rmse", rpe.rmse(),
                        "mean_segment_length", rpe.meanDisplacement(),
                        "rpe_percent", rpe.driftPercent(),
                        "unaligned_mean", unaligned.statistics().mean(),
                        "unaligned_rmse", unaligned.rmse())
                .forEach((key, value) -> near(value, loop.get(key), 1e-9));
    }

    private Run agrees(JsonNode c, JsonNode expected) throws IOException {
        String command = c.get("command").asText();
        Path folder = scratch.resolve(c.get("id").asText());
        List<Object> words = words(c);
        words.add("--json");
        if (command.endsWith("pe")) {
            words.addAll(List.of("--save_results", folder.resolve("results.zip")));
        } else if (command.equals("traj")) {
            words.addAll(List.of(expected.has("duration") ? "--save_as_tum" : "--save_as_kitti", "--out", folder));
        }
        Run run = Run.navlab(words.toArray());
        assertThat(run.exit()).as(run.err()).isZero();
        JsonNode json = run.json();
        double tolerance = expected.path("tolerance").asDouble(1e-9);
        switch (command) {
            case "traj" -> sameTrajectory(json.get("trajectories").get(0), folder, expected, tolerance);
            case "kitti-segments" -> sameDrift(json, expected, tolerance);
            default -> sameErrors(json, folder.resolve("results.zip"), expected, tolerance);
        }
        for (String part :
                expected.has("alignment") ? List.of("rotation", "translation", "scale") : List.<String>of()) {
            near(json.get("alignment").get(part), expected.get("alignment").get(part), tolerance);
        }
        return run;
    }

    private static void sameErrors(JsonNode json, Path zip, JsonNode expected, double tolerance) throws IOException {
        assertThat(json.get("pairs")).isEqualTo(expected.get("pairs"));
        if (expected.has("matched")) {
            assertThat(json.get("matched")).isEqualTo(expected.get("matched"));
        }
        expected.get("stats").properties().forEach(stat -> near(json.get(stat.getKey()), stat.getValue(), tolerance));
        try (ZipFile results = new ZipFile(zip.toFile())) {
            byte[] npy =
                    results.getInputStream(results.getEntry("error_array.npy")).readAllBytes();
            ByteBuffer bytes = ByteBuffer.wrap(npy).order(ByteOrder.LITTLE_ENDIAN);
            bytes.position(10 + bytes.getShort(8));
            expected.path("first_errors").forEach(error -> near(bytes.getDouble(), error, tolerance));
        }
    }

    private static void sameDrift(JsonNode json, JsonNode expected, double tolerance) {
        assertThat(json.get("segments")).isEqualTo(expected.get("pairs"));
        near(json.get("ateRmse"), expected.get("ate_rmse"), tolerance);
        near(json.get("frameErrorMetres"), expected.get("rpe_mean_m"), tolerance);
        near(json.get("frameErrorDegrees"), expected.get("rpe_mean_deg"), tolerance);
        assertThat(json.get("lengths")).hasSameSizeAs(expected.get("per_length"));
        for (int i = -1; i < json.get("lengths").size(); i++) {
            JsonNode ours = i < 0 ? json : json.get("lengths").get(i);
            JsonNode theirs = i < 0 ? expected : expected.get("per_length").get(i);
            assertThat(ours.get("segments")).isEqualTo(theirs.get(i < 0 ? "pairs" : "segments"));
            near(ours.get("translationPercent"), theirs.get("t_err_percent"), tolerance);
            near(ours.get("rotationDegPer100m"), theirs.get("r_err_deg_per_100m"), tolerance);
        }
    }

    private static void sameTrajectory(JsonNode json, Path folder, JsonNode expected, double tolerance)
            throws IOException {
        assertThat(json.get("poses")).isEqualTo(expected.get("poses"));
        near(json.get("pathLength"), expected.get("path_length"), tolerance);
        if (expected.has("duration")) {
            assertThat(json.get("duration").asDouble())
                    .isCloseTo(expected.get("duration").asDouble(), within(1e-6));
        }
        try (Stream<Path> saved = Files.list(folder)) {
            Trajectory path = Trajectory.read(saved.findFirst().orElseThrow());
            for (JsonNode sample : expected.get("samples")) {
                int i = sample.get("index").asInt();
                assertThat(path.time(i)).isCloseTo(sample.path("stamp").asDouble(i), within(1e-6));
                near(path.position(i).x(), sample.get("position").get(0), tolerance);
                near(path.position(i).y(), sample.get("position").get(1), tolerance);
                near(path.position(i).z(), sample.get("position").get(2), tolerance);
                for (int k = 0; k < 9; k++) {
                    near(
                            path.rotation(i).get(k / 3, k % 3),
                            sample.get("rotation").get(k / 3).get(k % 3),
                            tolerance);
                }
            }
        }
    }

    private static List<Object> words(JsonNode c) {
        List<Object> words = new ArrayList<>(List.of(c.get("command").asText().replace("kitti-segments", "drift")));
        for (JsonNode word : c.get("args")) {
            boolean file = word.asText().matches("(data|awkward)/.*");
            words.add(file ? Fixtures.reference("trajectory/" + word.asText()) : word.asText());
        }
        if (c.has("align")) {
            words.add("--align_yaw");
        }
        return words;
    }

    private static Stream<JsonNode> cases(String file) {
        return StreamSupport.stream(
                Fixtures.json(Fixtures.reference("trajectory/" + file))
                        .get("cases")
                        .spliterator(),
                false);
    }

    private static void near(JsonNode actual, JsonNode expected, double tolerance) {
        for (int i = 0; i < expected.size(); i++) {
            near(actual.get(i), expected.get(i), tolerance);
        }
        if (expected.isNumber()) {
            assertThat(actual.isNumber()).isTrue();
            near(actual.asDouble(), expected, tolerance);
        }
    }

    private static void near(double actual, JsonNode expected, double tolerance) {
        assertThat(actual)
                .isCloseTo(expected.asDouble(), within(tolerance * Math.max(1, Math.abs(expected.asDouble()))));
    }
}
