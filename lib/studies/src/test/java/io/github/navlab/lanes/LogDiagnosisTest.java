package io.github.navlab.lanes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.Fixtures;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.lanes.logs.LoggedPoses;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogDiagnosisTest {
    private static final NavGraph WAREHOUSE = NavGraph.read(Fixtures.data("warehouse_graph.yaml"));
    private static final MergeSettings DEFAULTS = MergeSettings.defaults();
    private static final List<Point> TOUR =
            SampleLogs.drive(2.5, 1.5, 2.5, 5, 21.5, 5, 21.5, 8.65, 2.5, 8.65, 2.5, 12.5, 12, 12.5);

    @TempDir
    Path folder;

    private static LogDiagnosis diagnose(List<Point> points) {
        return LogDiagnosis.of(WAREHOUSE, SampleLogs.log(points), DEFAULTS);
    }

    private FleetConfig fleet(String text) {
        return FleetConfig.read(Fixtures.write(folder, "fleet.yaml", text));
    }

    private static List<Point> moved(List<Point> points, Similarity transform) {
        return points.stream().map(transform::apply).toList();
    }

    @Test
    void theSampleIsWhatItsGeneratorWrites() {
        assertThat(Fixtures.data("warehouse_poses.csv")).hasContent(SampleLogs.warehouse());
        assertThat(Fixtures.data("warehouse_shift.csv")).hasContent(SampleLogs.shift());
    }

    @Test
    void theWindowIsExact() {
        PoseLog log = PoseLog.read(Fixtures.data("warehouse_poses.csv"));
        LogDiagnosis diagnosis = LogDiagnosis.of(WAREHOUSE, log, DEFAULTS);
        MergeSweep sweep = diagnosis.sweep();
        assertThat(diagnosis.cause()).isEqualTo(PoseCause.LATERAL_OFFSET);
        assertThat(sweep.lossFreeAbove()).isCloseTo(log.pose(sweep.lastLost()).y() - 5, within(1e-12));
        assertThat(sweep.unambiguousUpTo())
                .isCloseTo(8.65 - log.pose(sweep.firstAmbiguous().orElseThrow()).y(), within(1e-12));
        assertThat(sweep.lostShare(sweep.lossFreeAbove())).isPositive();
        assertThat(sweep.lostShare(Math.nextUp(sweep.lossFreeAbove()))).isZero();
        assertThat(sweep.ambiguousShare(sweep.unambiguousUpTo())).isZero();
        assertThat(sweep.ambiguousShare(Math.nextUp(sweep.unambiguousUpTo()))).isPositive();
        assertThat(diagnosis.shares().placedByRetry()).isCloseTo(sweep.lostShare(0.3), within(1e-12));
        assertThat(diagnosis.hotspots().get(0).landmark()).isEqualTo("pick");
        assertThat(diagnosis.sharesByRobot().stream().map(LogShares::cause))
                .containsExactly(PoseCause.LATERAL_OFFSET, PoseCause.ON_LANE);
        assertThatThrownBy(() -> sweep.lostShare(4)).hasMessageContaining("from 0 to 3 m");
    }

    @Test
    void twoPosesProveThatThereIsNoWindow() {
        LogDiagnosis diagnosis = diagnose(List.of(new Point(8, 1.5), new Point(10, 5.6), new Point(10, 8.2)));
        assertThat(diagnosis.sweep().hasWindow()).isFalse();
        assertThat(diagnosis.sweep().toString())
                .contains(
                        "pose 2 at (10, 5.6) on 'L1'. It needs more than 0.6 m",
                        "pose 3 at (10, 8.2) on 'L1', above 0.45 m");
    }

    @Test
    void parkingCountsOnceHoweverLong() {
        List<Point> points = new ArrayList<>(List.of(new Point(6, 1.5), new Point(7, 2), new Point(8, 1.5)));
        Random random = new Random(1);
        IntStream.range(0, 20_000)
                .forEach(i ->
                        points.add(new Point(9 + 0.02 * random.nextGaussian(), 1.5 + 0.02 * random.nextGaussian())));
        assertThat(diagnose(points).sweep().lostShare(0.3)).isCloseTo(0.25, within(1e-9));
    }

    @ParameterizedTest
    @CsvSource({"1, 0, 0.5, 0.4", "1, 0.04, 0, 0", "1, 2.5, -30, 8", "1.06, 0, 0, 0", "100, -1, 300, 0"})
    void estimatesAWrongFrame(double scale, double yaw, double x, double y) {
        Similarity wrong = Similarity.planar(scale, yaw, new Point(x, y));
        LogDiagnosis diagnosis = diagnose(moved(TOUR, wrong));
        FrameFit frame = diagnosis.frames().get(0);
        assertThat(diagnosis.cause()).isEqualTo(PoseCause.FRAME_MISMATCH);
        assertThat(frame.isDecided()).as(frame.toString()).isTrue();
        assertThat(frame.isMirrored()).isFalse();
        assertThat(frame.toString())
                .contains("Put this transform", "A mirror image fits as well")
                .doesNotContain("cannot decide");
        assertThat(TOUR).allMatch(at -> frame.corrected(wrong.apply(at)).distanceTo(at) < 0.03);
    }

    @Test
    void robotsThatReportInTurnAreSampledAlike() {
        LoggedPoses log = new LoggedPoses("turns");
        for (int i = 0; i < 240; i++) {
            log.add("a", "L1", i, i, 0, 0);
            log.add("b", "L1", i, i, 1, 0);
        }
        List<Point> sample =
                new PlacedLog(WAREHOUSE, new PoseLog(log, PoseLog.Frame.RMF), FleetConfig.defaults()).sample("L1", 240);
        assertThat(sample).hasSize(240).filteredOn(at -> at.y() == 0).hasSize(120);
    }

    @Test
    void saysWhenTheDataCannotDecide() {
        LogDiagnosis beside = diagnose(SampleLogs.drive(5, 2, 18, 2));
        assertThat(beside.cause()).isEqualTo(PoseCause.LATERAL_OFFSET);
        assertThat(beside.toString()).contains("cannot decide");
        for (List<Point> symmetric : List.of(
                SampleLogs.drive(5, 1.5, 15, 1.5),
                SampleLogs.drive(2.5, 1.5, 21.5, 1.5, 21.5, 12.5, 2.5, 12.5, 2.5, 1.5))) {
            FrameFit frame = diagnose(moved(symmetric, Similarity.planar(1, 1, new Point(50, 0))))
                    .frames()
                    .get(0);
            assertThat(frame.isMismatch()).isTrue();
            assertThat(frame.isDecided()).isFalse();
            assertThat(frame.toString())
                    .contains(
                            "cannot decide",
                            symmetric.stream().allMatch(at -> at.y() == 1.5) ? "along one line" : "fit about as well");
        }
    }

    @Test
    void noiseSwervesAndWanderingAreNoWrongFrame() {
        Random random = new Random(1);
        List<Point> noisy = TOUR.stream()
                .map(at -> at.plus(new Point(random.nextGaussian(), random.nextGaussian()).times(0.4)))
                .toList();
        List<Point> scattered = TOUR.stream()
                .map(at -> new Point(random.nextDouble(24), random.nextDouble(14)))
                .toList();
        List<Point> swerve = SampleLogs.drive(8, 1.5, 9.5, 3, 11, 1.5);
        List<Point> twoGlimpses = Stream.concat(
                        SampleLogs.drive(14, 5.33, 15, 5.35).stream(), SampleLogs.drive(12, 7.85, 13.2, 7.85).stream())
                .toList();
        assertThat(List.of(noisy, scattered, swerve, twoGlimpses))
                .allMatch(points -> diagnose(points).cause() != PoseCause.FRAME_MISMATCH);
    }

    @Test
    void noticesATransformAppliedTwice() {
        FleetConfig fleet =
                fleet("rmf_fleet:\n  transforms:\n    L1: {rotation: 0.5, scale: 1, translation: [4, -9]}\n");
        PoseLog log = SampleLogs.log(TOUR);
        assertThat(LogDiagnosis.of(WAREHOUSE, log, fleet).toString()).contains("in another frame", "applied twice");
        assertThat(LogDiagnosis.of(WAREHOUSE, log.withFrame(PoseLog.Frame.RMF), fleet)
                        .cause())
                .isEqualTo(PoseCause.ON_LANE);
        assertThat(LogDiagnosis.of(
                                WAREHOUSE, log.transformed(fleet.transform("L1").orElseThrow()), fleet)
                        .shares()
                        .lost())
                .isZero();
    }

    @Test
    void eachRobotHasItsOwnSettingsAndOtherFleetsAreLeftOut() {
        FleetConfig fleet = fleet("""
                rmf_fleet:
                  name: f
                  max_merge_lane_distance: 0.6
                  robots:
                    usual: {charger: dock}
                    tight: {max_merge_lane_distance: 0.1}
                    empty:
                """);
        PoseLog log = PoseLog.read(Fixtures.write(
                folder,
                "log.csv",
                "fleet,robot,map,x,y\nf,usual,L1,9,2\nf,tight,L1,9,1.7\nf,empty,L1,9,2\ng,other,L1,9,2\n"));
        LogDiagnosis diagnosis = LogDiagnosis.of(WAREHOUSE, log, fleet);
        assertThat(diagnosis.sharesByRobot().stream().map(LogShares::lost)).containsExactly(0.0, 1.0, 1.0);
        assertThat(diagnosis.warnings()).singleElement().asString().contains("g/other");
        assertThat(fleet.warnings()).singleElement().asString().contains("fleet.yaml:7", "'empty' is empty");
    }

    @Test
    void aWrongLevelNameIsToldFromAWrongPlace() {
        assertThat(LogDiagnosis.of(WAREHOUSE, SampleLogs.log(TOUR).withLevel("l1"), DEFAULTS)
                        .toString())
                .contains("no level of that name", "The levels are 'L1'", "only the name is wrong");
    }

    /** A log as reported is the tour after the fleet's transform this many times: rightly 1 for a robot and 0 for Open-RMF. */
    @ParameterizedTest
    @CsvSource({
        "ROBOT, 0, 1.25, in Open-RMF's frame already",
        "ROBOT, 2, 0.8, twice on the way",
        "ROBOT, -1, 1.5625, is reversed",
        "RMF, -1, 1.25, in the fleet manager or in the adapter",
        "RMF, 1, 0.8, skipped the fleet's transform",
        "RMF, 2, 0.64, in the wrong direction"
    })
    void namesTheMistakeWithTheFleetsTransform(PoseLog.Frame frame, int times, double scale, String mistake) {
        FleetConfig fleet = fleet("rmf_fleet: {transforms: {L1: {rotation: 0.5, scale: 1.25}}}");
        PoseLog log =
                SampleLogs.log(moved(TOUR, Similarity.planar(Math.pow(1.25, times), 0.5 * times, new Point(0, 0))));
        LogDiagnosis diagnosis = LogDiagnosis.of(WAREHOUSE, log.withFrame(frame), fleet);
        assertThat(diagnosis.toString()).contains("are in another frame, because", mistake);
        assertThat(diagnosis.frames().get(0).transform().orElseThrow().scale()).isCloseTo(scale, within(1e-9));
    }

    @Test
    void namesTheReferencePairThatMovesTheLog() {
        FleetConfig fleet = fleet("""
                rmf_fleet: {name: f}
                reference_coordinates:
                  L1: {rmf: [[0, 0], [20, 0], [20, 12], [0, 12]], robot: [[0, 0], [26, 5], [20, 12], [0, 12]]}
                """);
        assertThat(LogDiagnosis.of(WAREHOUSE, SampleLogs.log(TOUR), fleet).toString())
                .contains("reference pair 2 is wrong");
    }

    /** The route has no symmetry, so one change alone fits it. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1  | 1  | 0.5 | 4 | L1: {rotation: 0.5, scale: 1, translation: [4, 0]}
            1  | -1 | 0   | 0 | their y axis is negated
            1  | -1 | 0.5 | 4 | Negate y in the adapter first
            20 | 1  | 0   | 0 | The graph is 20 times too large
            """)
    void saysHowToFixAFrame(double graphScale, int ySign, double yaw, double x, String advice) {
        List<Point> corners = List.of(new Point(0, 1), new Point(9, 1), new Point(9, 6), new Point(6, 9));
        NavGraph route = NavGraph.of(
                        "L1",
                        IntStream.range(0, 3)
                                .mapToObj(i -> new Segment(corners.get(i), corners.get(i + 1)))
                                .toList())
                .transformed(Similarity.planar(graphScale, 0, new Point(0, 0)));
        PoseLog log = SampleLogs.log(SampleLogs.drive(0, ySign, 9, ySign, 9, 6 * ySign, 6, 9 * ySign))
                .transformed(Similarity.planar(1, yaw, new Point(x, 0)));
        FrameFit frame = LogDiagnosis.of(route, log, DEFAULTS).frames().get(0);
        assertThat(frame.toString()).contains(advice).doesNotContain("fits as well");
        assertThat(List.of(frame.isMirrored(), frame.toString().contains("negate y, then")))
                .containsOnly(ySign < 0);
    }

    @Test
    void aSmallShiftIsFoundDespiteNoiseAndStrayPoses() {
        Random random = new Random(1);
        Point shift = new Point(0.3, 0.3);
        List<Point> poses = IntStream.range(0, TOUR.size())
                .mapToObj(i -> TOUR.get(i)
                        .plus(shift)
                        .plus(new Point(0.1 * random.nextGaussian(), i % 12 == 0 ? 1.2 : 0.1 * random.nextGaussian())))
                .toList();
        FrameFit frame = diagnose(poses).frames().get(0);
        assertThat(TOUR).allMatch(at -> frame.corrected(at.plus(shift)).distanceTo(at) < 0.06);
    }

    @Test
    void aLevelInAWrongFrameIsListedFirst() {
        NavGraph floors = NavGraph.read(Fixtures.write(folder, "graph.yaml", """
                levels:
                  A: {vertices: [[0, 0], [9, 0]], lanes: [[0, 1]]}
                  B: {vertices: [[0, 5], [9, 5], [9, 9]], lanes: [[0, 1], [1, 2]]}
                """));
        LoggedPoses log = new LoggedPoses("floors");
        SampleLogs.drive(0, 3, 2, 5, 4, 3).forEach(at -> log.add("", "A", 0, at.x(), at.y(), 0));
        SampleLogs.drive(0, -5, 9, -5, 9, -9).forEach(at -> log.add("", "B", 0, at.x(), at.y(), 0));
        List<FrameFit> frames = LogDiagnosis.of(floors, new PoseLog(log, PoseLog.Frame.RMF), DEFAULTS)
                .frames();
        assertThat(frames).extracting(frame -> frame.level().name()).containsExactly("B", "A");
        assertThat(frames.get(1))
                .hasToString("No wrong frame was found: no rotation, shift or mirror fits the poses on 'A' better.");
    }

    @ParameterizedTest
    @CsvSource({"ROBOT, 101.5, 101.5, true", "RMF, 1.5, 1.5, true", "RMF, 1.5, 3, false"})
    void onlyALevelThatHoldsMostPosesAfterItsTransformIsSuggested(
            PoseLog.Frame frame, double y0, double y1, boolean suggested) {
        PoseLog log = SampleLogs.log(List.of(new Point(8, y0), new Point(9, y1)))
                .withLevel("l1")
                .withFrame(frame);
        FleetConfig fleet = fleet("rmf_fleet: {transforms: {L1: {translation: [0, 100]}}}");
        assertThat(LogDiagnosis.of(WAREHOUSE, log, fleet).toString().contains("only the name is wrong"))
                .isEqualTo(suggested);
    }
}
