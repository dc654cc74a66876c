package io.github.navlab.replay;

import static io.github.navlab.costmap.LayerKind.OBSTACLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.Fixtures;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.nav2.Nav2Parameters;
import io.github.navlab.recording.writing.Container;
import io.github.navlab.recording.writing.Recorder;
import io.github.navlab.recording.writing.Stage;
import io.github.navlab.recording.writing.Stage.Box;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ReplayTest {
    private static final ReplayOptions PLAIN = ReplayOptions.defaults().withAdvice(false);
    private static final CostmapSettings LASER = Layers.of(OBSTACLE, "scan");
    private static final long SECOND = 1_000_000_000;

    @TempDir
    Path folder;

    /** Two seconds of TF, and for each of these stamps in milliseconds a scan of one beam, 1.02 m straight ahead. */
    private Path scans(String topic, String frame, long... millis) throws IOException {
        try (Recorder out = Container.MCAP.open(folder, "scans", 1 << 10)) {
            out.transform("/tf", Stage.START, "odom", "base_link", 0, 0.01, 0);
            out.transform("/tf", Stage.START + 2 * SECOND, "odom", "base_link", 0, 0.01, 0);
            out.transform("/tf_static", 0, "base_link", "laser", up(0.2));
            out.transform("/tf_static", 0, "map", "odom", 2, 0, 0);
            out.grid("/map", 0, "map", 1, 2, 0, 0, new byte[] {100, 0});
            for (long time : millis) {
                out.scan(topic, Stage.START + time * 1_000_000, frame, 0, 0.01f, 0.1f, 5, new float[] {1.02f});
            }
            return out.file;
        }
    }

    private static Pose up(double height) {
        return new Pose(Rotation.IDENTITY, new Vector3(0, 0, height));
    }

    @Test
    void theSampleIsCurrentAndHasTwoGhostsAndADecayBelowWhichThePalletIsLost() {
        assertThat(SampleAisle.write(folder)).hasSameBinaryContentAs(Fixtures.data("aisle_run.mcap"));
        Replay replay = Replay.of(
                Nav2Parameters.read(Fixtures.data("aisle_params.yaml")).effective("local"),
                Fixtures.data("aisle_run.mcap"),
                PLAIN);
        assertThat(replay.ghosts())
                .extracting(Ghost::cause)
                .containsExactlyInAnyOrder(GhostCause.INF_DROPPED, GhostCause.DECAYING);
        assertThat(replay.ghosts())
                .extracting(ghost -> ghost.line().orElseThrow())
                .containsExactlyInAnyOrder(22, 29);
        assertThat(Arrays.stream(replay.ghostCells())
                                .limit(replay.times().length - 1)
                                .sum()
                        * 0.2)
                .isCloseTo(replay.ghostTime(), within(1e-6));
        assertThat(replay.inputs())
                .containsExactly(Fixtures.data("aisle_params.yaml"), Fixtures.data("aisle_run.mcap"));

        // The robot looks away from the pallet for between 5 and 7.5 s.
        DecaySweep sweep = replay.sweepDecay(5, 7.5, 15);
        assertThat(sweep.shortestSafe().decay()).isEqualTo(7.5);
        assertThat(sweep.steps().get(0).lost().realCells()).isPositive();
        assertThat(sweep.steps())
                .extracting(DecaySweep.Step::ghostTime)
                .isSorted()
                .endsWith(replay.ghostTime());
    }

    @ParameterizedTest
    @EnumSource(names = {"BAG_LZ4", "SQLITE", "MCAP_ZSTD"})
    void everyKindOfContainerGivesTheSameGhost(Container container) {
        Stage stage = new Stage().add(Box.at(1.72, 0, 0.3, 0.4, 1), 0, 0.5);
        stage.container = container;
        stage.laser("scan", 0.2);
        Replay replay = Replay.of(LASER.with("layer.scan.clearing", false), stage.record(folder, "run", 2), PLAIN);
        assertThat(replay.ghosts())
                .singleElement()
                .satisfies(ghost -> assertThat(ghost.seconds()).isCloseTo(1.4, within(1e-9)));
    }

    @Test
    void aCutOffRecordingGivesWhatCameBefore() throws IOException {
        Path file = scans(
                "/scan", "laser", 0, 100, 200, 300, 400, 500, 600, 700, 800, 900, 1000, 1100, 1200, 1300, 1400, 1500,
                1600, 1700, 1800);
        byte[] bytes = Files.readAllBytes(file);
        String text = new String(bytes, StandardCharsets.ISO_8859_1);
        Files.write(file, Arrays.copyOf(bytes, text.lastIndexOf("laser")));
        Replay replay = Replay.of(LASER, file, PLAIN);
        assertThat(replay.sources().get(0).messages()).isBetween(1L, 18L);
        assertThat(replay.warnings()).anyMatch(warning -> warning.contains("cut off"));
    }

    @ParameterizedTest
    @CsvSource({"/r1/local_costmap/scan, below the costmap", "/r1/scan, beside the costmap"})
    void aRelativeTopicIsFoundBelowOrBesideTheCostmap(String recorded, String where) throws IOException {
        ReplayOptions options = PLAIN.withCostmapNode("r1/local_costmap/local_costmap");
        Replay replay = Replay.of(LASER.with("layer.scan.topic", "scan"), scans(recorded, "laser", 0), options);
        assertThat(replay.toString()).contains(recorded + " (" + where + ")");
        assertThat(SourceTopics.find("scan", "a/a", Map.of(), List.of("/scan", "/a/scan")))
                .contains("/a/scan");
    }

    @Test
    void aMissingTopicOrFrameIsAnErrorThatAnOptionFixes() throws IOException {
        Path file = scans("/front", "lidar", 0, 200);
        assertThatThrownBy(() -> Replay.of(LASER, file, PLAIN))
                .hasMessageContainingAll("'/scan'", "topics are '/front'");
        ReplayOptions remapped = PLAIN.withRemap("/scan", "/front");
        assertThatThrownBy(() -> Replay.of(LASER, file, remapped))
                .hasMessageContainingAll("'lidar'", "frames are 'base_link', 'laser'");
        assertThatThrownBy(() -> Replay.of(LASER.with("layer.scan.data_type", "PointCloud2"), file, remapped))
                .hasMessageContaining("is a LaserScan");
        Replay replay = Replay.of(LASER, file, remapped.withTransform("base_link", "lidar", up(0.3)));
        assertThat(replay.explain(new Point(1.02, 0.01), 0.2)
                        .marking()
                        .orElseThrow()
                        .point()
                        .z())
                .isCloseTo(0.3, within(1e-6));
        assertThatThrownBy(() -> replay.at(0.4)).hasMessageContaining("ends 0.2 s after");
    }

    @Test
    void messagesAreTakenInTheOrderOfTheirStampsAndAStrayStampIsNotTheStart() throws IOException {
        Replay replay = Replay.of(LASER, scans("/scan", "laser", 400, -Stage.START / 1_000_000, 200, 600), PLAIN);
        assertThat(replay.startStamp()).isEqualTo(Stage.START + SECOND / 5);
        assertThat(replay.sources().get(0))
                .extracting(ReplayedSource::used, ReplayedSource::dropped)
                .containsExactly(3L, 1L);
        assertThat(replay.warnings()).first().asString().contains("stamps jump");
    }

    @Test
    void theRecordedMapIsPlacedByTf() throws IOException {
        CostmapSettings settings = LASER.withLayer("map", LayerKind.STATIC).with("use_maximum", true);
        Replay replay = Replay.of(settings, scans("/scan", "laser", 0), PLAIN);
        assertThat(replay.at(0).costs().lethalCells()).hasSize(20 * 20 + 1);
        assertThat(replay.explain(new Point(-1.5, 0.5), 0).state()).isEqualTo(CellHistory.State.IN_THE_MAP);
    }

    @ParameterizedTest
    @CsvSource({
        "layer.scan.max_obstacle_height, 0.0",
        "layer.min_obstacle_height, 0.5",
        "layer.scan.obstacle_max_range, 0.5"
    })
    void aSourceThatMarksNothingSaysWhereItsPointsWent(String key, double value) throws IOException {
        Replay replay = Replay.of(LASER.with(key, value), scans("/scan", "laser", -200, 0, 200), PLAIN);
        assertThat(replay.finding()).startsWith("No source marks anything");
        assertThat(replay.sources().get(0).losses())
                .extracting(loss -> loss.parameter() + " " + loss.points())
                .containsExactly(key + " 2", " 1");
    }

    @Test
    void aCellIsExplainedByItsMessageAndTheNearestRay() {
        Stage stage = new Stage().room(3.3, 2).add(Box.at(1.72, 0, 0.3, 0.4, 1), 0, 0.5);
        stage.laser("scan", 0.2).noise = 0;
        Replay replay =
                Replay.of(LASER.with("layer.scan.raytrace_max_range", 1.0), stage.record(folder, "run", 2), PLAIN);
        CellHistory cell = replay.explain(new Point(1.57, 0.03), 1.5);
        assertThat(cell.state()).isEqualTo(CellHistory.State.GHOST);
        assertThat(cell.marking().orElseThrow().message()).isEqualTo(3);
        assertThat(cell.nearestRay().orElseThrow().distance()).isCloseTo(0.57, within(0.002));
        assertThat(replay.explain(new Point(1.57, 0.03), 0.3).state()).isEqualTo(CellHistory.State.OCCUPIED);
        assertThat(replay.explain(new Point(1, 0), 1).state()).isEqualTo(CellHistory.State.NEVER_MARKED);
        Replay fixed = replay.with("layer.scan.raytrace_max_range", 3.0).after();
        assertThat(fixed.explain(new Point(1.57, 0.03), 1).state()).isEqualTo(CellHistory.State.CLEARED);
    }

    @Test
    void aChangeThatBlindsTheRobotLosesRealMarks() throws IOException {
        Replay replay = Replay.of(LASER, scans("/scan", "laser", 0, 200, 400), PLAIN);
        MarksLost lost = replay.with("layer.scan.marking", false).lost().orElseThrow();
        assertThat(lost.realCells()).isEqualTo(1);
        assertThat(lost.realCellSeconds()).isCloseTo(0.6, within(1e-9));
    }

    @Test
    void anInterruptStopsIt() throws IOException {
        Replay replay = Replay.of(LASER, scans("/scan", "laser", 0, 200), PLAIN);
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> replay.at(0.2)).isInstanceOf(CancellationException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void absurdValuesInAScanOrCloudAreSurvived() throws IOException {
        float[] values = {
            0, 1, -1, 1e-30f, 0.01f, 2, 3e38f, -3e38f, Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY
        };
        Random random = new Random(1);
        Path file;
        try (Recorder out = Container.MCAP.open(folder, "absurd", 1 << 16)) {
            file = out.file;
            out.transform("/tf_static", 0, "odom", "base_link", up(0.2));
            for (int n = 0; n < 150; n++) {
                float[] v = new float[3 * (2 + random.nextInt(9))];
                for (int i = 0; i < v.length; i++) {
                    v[i] = values[random.nextInt(values.length)];
                }
                out.scan(
                        "/scan",
                        n * SECOND / 5,
                        "base_link",
                        v[0],
                        v[1],
                        v[2],
                        v[3],
                        Arrays.copyOfRange(v, 6, v.length));
                out.cloud("/camera", n * SECOND / 5, "base_link", v.length / 3, 1, v);
            }
        }
        for (LayerKind kind : List.of(OBSTACLE, LayerKind.VOXEL, LayerKind.STVL)) {
            Replay replay = Replay.of(Layers.of(kind, "scan", "camera"), file, ReplayOptions.defaults());
            assertThat(replay.times()).hasSize(150);
            assertThat(replay.summary().fullText() + replay.explain(new Point(1, 0), 29))
                    .doesNotContain("NaN m", "NaN s");
        }
    }

    @Test
    void theFastArcTangentIsAccurate() {
        for (double angle = -3.14; angle < 3.14; angle += 0.01) {
            assertThat(Reading.angle(2 * Math.sin(angle), 2 * Math.cos(angle))).isCloseTo(angle, within(2e-5));
        }
    }
}
