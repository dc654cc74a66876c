package io.github.navlab.lanes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.navlab.Fixtures;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.lanes.GraphFinding.Kind;
import io.github.navlab.lanes.logs.LoggedPoses;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Configs of several adapters, chargers, walls and transforms, on a hook of three lanes. */
class WorkingSitesTest {
    private static final String HOOK = """
            levels:
              L1:
                vertices: [[20, -5, {name: home, is_charger: true}], [29, -5, {name: bend}], [29, -9], [26, -12, {name: end}]]
                lanes: [[0, 1], [1, 0], [1, 2], [2, 1], [2, 3], [3, 2]]
            """;
    private static final String PAIRS = "{rmf: [[20, -5], [29, -5], [29, -9]], robot: [[0, 0], [9, 0], [9, -4]]}";
    private static final String BUILDING = """
            levels:
              L1:
                drawing: {filename: absent.png}
                vertices: [[0, 0, 0, a], [100, 0, 0, b], [0, 50, 0, c, {is_charger: [4, true]}], [100, 50, 0, d], [0, 60, 0, ""], [40, 60, 0, ""]]
                measurements: [[0, 1, {distance: [3, 10]}]]
                walls: [[4, 5, {}]]
                lanes: [[0, 1, {graph_idx: [2, 0]}], [2, 3, {graph_idx: [2, 3], bidirectional: [4, true]}]]
            """;

    @TempDir
    Path folder;

    private NavGraph graph(String text) {
        return NavGraph.read(Fixtures.write(folder, "graph.yaml", text));
    }

    private FleetConfig fleet(String text) {
        return FleetConfig.read(Fixtures.write(folder, "fleet.yaml", text));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "conversions: {reference_coordinates: {L1: MIR}}",
                "reference_coordinates: {L1: MIR}\nmirfm: {max_merge_waypoint_distance: 1.0, max_merge_lane_distance: 1.0}",
                "reference_coordinates: MIR",
                "reference_coordinates: PAIRS\nrobots: {r: {rmf_config: {charger: {waypoint: home}}}}",
                "fleet_manager: {reference_coordinates: {offset: [20, -5]}}"
            })
    void everyAdaptersTransformIsRead(String block) {
        FleetConfig fleet = fleet("rmf_fleet: {name: f}\n"
                + block.replace("MIR", PAIRS.replace("robot", "mir")).replace("PAIRS", PAIRS));
        assertThat(GraphAudit.of(graph(HOOK), fleet).problems()).isEmpty();
        assertThat(fleet.locate(graph(HOOK), "", "L1", new Point(4, 0)).finding())
                .startsWith("(24, -5) on 'L1' is on lane 0");
    }

    /** The robot stands 2 cm from its charger, and the pose is that after the fleet's transform this many times. */
    @ParameterizedTest
    @CsvSource({"1, skipped", "-1, applied twice", "2, wrong direction", "-2, reversed"})
    void onePoseShowsAUsualMistake(int times, String mistake) {
        FleetConfig fleet = fleet(
                "rmf_fleet: {name: f, robots: {r: {charger: home}}, transforms: {L1: {rotation: 0.4, translation: [-7, 30]}}}");
        Similarity once = times > 0
                ? fleet.transform("L1").orElseThrow()
                : fleet.transform("L1").orElseThrow().inverse();
        Point logged = (Math.abs(times) == 1 ? once : once.times(once)).apply(new Point(19.98, -5));
        LoggedPoses poses = new LoggedPoses("log");
        poses.add("f/r", "L1", 1, logged.x(), logged.y(), 0);
        LogDiagnosis log = LogDiagnosis.of(graph(HOOK), new PoseLog(poses, PoseLog.Frame.RMF), fleet);
        PoseDiagnosis pose = fleet.locate(graph(HOOK), "r", "L1", logged).withFrame(PoseLog.Frame.RMF);
        assertThat(List.of(log.cause(), log.incidents().get(0).cause().orElseThrow(), pose.cause()))
                .containsOnly(PoseCause.FRAME_MISMATCH);
        assertThat(List.of(log.toString(), pose.toString()))
                .allSatisfy(text -> assertThat(text)
                        .contains(mistake, "0.02 m from the robot's charger", "rests on one pose", "m from the graph")
                        .doesNotContain("max_merge"));
    }

    @Test
    void aStuckRobotIsNotBlamedOnATransformThatFitsTheOthers() {
        FleetConfig fleet = fleet(
                "rmf_fleet: {robots: {a: {charger: home}, b: {charger: home}}, transforms: {L1: {translation: [0, 10]}}}");
        PoseLog log = PoseLog.read(Fixtures.write(folder, "log.csv", "robot,x,y\na,24,5\nb,25,-5\n"))
                .withFrame(PoseLog.Frame.RMF);
        assertThat(LogDiagnosis.of(graph(HOOK), log, fleet).cause()).isEqualTo(PoseCause.LATERAL_OFFSET);
        assertThat(LogDiagnosis.of(graph(HOOK), log.forRobot("a"), fleet).toString())
                .contains("may fit by chance");
    }

    /** It reaches the lane, or ends beside the lane's line and short of it, or is a short drive on that line. */
    @ParameterizedTest
    @CsvSource({"14, 22, -5", "5, 16, -4", "11, 14, -5"})
    void aStraightDriveThatStartsBeforeItsLaneIsUndecided(double from, double to, double y) {
        LogDiagnosis log = LogDiagnosis.of(
                graph(HOOK), SampleLogs.log(SampleLogs.drive(from, y, to, y)), MergeSettings.defaults());
        assertThat(log.cause()).isEqualTo(PoseCause.BEYOND_ENDPOINT);
        assertThat(log.toString()).contains("cannot decide").doesNotContain("another frame");
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "1, 0.7", "0.05, 2", "100, -1"})
    void aPrintedTransformMovesNoWaypointByAMillimetre(double scale, double yaw) {
        Similarity toUtm = Similarity.planar(1, 0, new Point(458_123.4, 5_429_874.6));
        NavGraph graph = graph(HOOK).transformed(toUtm);
        PoseLog log = SampleLogs.log(SampleLogs.drive(20, -5, 29, -5, 29, -9, 26, -12))
                .transformed(Similarity.planar(1, yaw, new Point(3, 4)));
        Similarity toRobot = Similarity.planar(scale, yaw, new Point(3, 4)).times(toUtm.inverse());
        String printed = "rmf_fleet: {transforms: {L1: " + Words.transformYaml(toRobot, 6e6) + "}}";
        Similarity back = fleet(printed).transform("L1").orElseThrow().inverse();
        assertThat(graph.waypoints())
                .allMatch(one -> back.apply(toRobot.apply(one.position())).distanceTo(one.position()) < 1e-3);
        Summary.Part lines = LogDiagnosis.of(graph, log, MergeSettings.defaults())
                .frames()
                .get(0)
                .summary()
                .advice()
                .get(1);
        FleetConfig pasted = fleet(String.join("\n", ((Summary.Snippet) lines).lines()));
        assertThat(LogDiagnosis.of(graph, log, pasted).sweep().lossFreeAbove()).isLessThan(0.005);
    }

    @Test
    void aRectangleThatIsListedBackwardsIsNoReasonToNegateAnAxis() {
        List<Point> rmf = List.of(new Point(0, 0), new Point(9, 0), new Point(9, 4), new Point(0, 4));
        List<Point> backwards = new ArrayList<>(rmf);
        Collections.reverse(backwards);
        assertThat(ReferenceFit.of("L1", rmf, backwards).toString()).contains("Check their order first");
        List<Point> skew = List.of(new Point(0, 0), new Point(9, 0), new Point(7, 4), new Point(1, 6));
        assertThat(ReferenceFit.of(
                                "L1",
                                skew,
                                skew.stream()
                                        .map(at -> new Point(at.x(), -at.y()))
                                        .toList())
                        .toString())
                .contains("Negate one axis")
                .doesNotContain("order");
    }

    @Test
    void aSwapIsTriedBeforeAMirrorAndAMirrorMustFitWell() {
        List<Point> rmf = List.of(new Point(0, 0), new Point(9, 0), new Point(9, 5), new Point(2, 7), new Point(4, 3));
        for (int i = 0; i < rmf.size(); i++) {
            for (int j = 0; j < i; j++) {
                List<Point> robot = new ArrayList<>(rmf);
                Collections.swap(robot, i, j);
                ReferenceFit fit = ReferenceFit.of("L1", rmf, robot);
                assertThat(fit.swappedPairs()).containsExactly(j, i);
                assertThat(fit.isMirrored() || fit.badPair().isPresent()).isFalse();
            }
        }
        List<Point> badlyMirrored =
                List.of(new Point(0, 1), new Point(9, -1), new Point(8, -5), new Point(3, -7), new Point(4, -2));
        assertThat(ReferenceFit.of("L1", rmf, badlyMirrored).isMirrored()).isFalse();
        List<Point> square = List.of(new Point(0, 0), new Point(4, 0), new Point(4, 4), new Point(0, 4));
        assertThat(ReferenceFit.of(
                                "L1",
                                square,
                                square.stream()
                                        .map(at -> new Point(at.x(), -at.y()))
                                        .toList())
                        .toString())
                .contains("Swap those", "a mirrored robot frame would look the same");
    }

    @Test
    void chargersThatAreMissingUnreachableOrMisnamed() {
        FleetConfig misnamed = fleet(
                "rmf_fleet:\n  robots:\n    r: {charger: Home}\n    s:\n      charger: home\n        password hunter2\n");
        assertThat(GraphAudit.of(graph(HOOK), misnamed)
                        .findings(Kind.NO_CHARGER)
                        .toString())
                .contains("fleet.yaml:3", "'Home'. Did you mean 'home'?", "fleet.yaml:5")
                .doesNotContain("hunter2");
        assertThat(GraphAudit.of(graph(HOOK.replace("true", "false")), FleetConfig.defaults())
                        .problems())
                .singleElement()
                .matches(one -> one.kind() == Kind.NO_CHARGER && one.stopsAdapter());
        assertThat(GraphAudit.of(graph(HOOK.replace(", [3, 2]", "")), FleetConfig.defaults())
                        .findings(Kind.NO_CHARGER))
                .singleElement()
                .asString()
                .contains("from 1 waypoint (end)");
    }

    @Test
    void aBuildingGivesTheGraphWithTheChargersAndItsWalls() {
        NavGraph graph = NavGraph.read(
                Fixtures.write(folder, "b.building.yaml", BUILDING), fleet("rmf_fleet: {robots: {r: {charger: c}}}"));
        assertThat(graph.graphIndex()).hasValue(3);
        assertThat(graph.toString()).contains("'absent.png' is not beside");
        assertThat(graph.locate("L1", new Point(2, -6.5), MergeSettings.defaults())
                        .finding())
                .contains("A wall lies between");
        assertThat(graph.locate("L1", new Point(5, -6.5), MergeSettings.defaults())
                        .isAcrossWall())
                .isFalse();
    }

    @Test
    void anOccupancyMapGivesWallsThroughTheFleetsTransform() {
        OccupancyMap map = OccupancyMap.free(new Point(-1, -8), new Point(10, 2), 0.1)
                .withBox(new Point(2, 0.5), new Point(4, 0.7), OccupancyMap.OCCUPIED);
        FleetConfig fleet = fleet("rmf_fleet: {name: f}\nreference_coordinates: {L1: " + PAIRS + "}");
        LogDiagnosis log = LogDiagnosis.of(
                graph(HOOK).withOccupancyMap("L1", map, fleet),
                SampleLogs.log(List.of(new Point(3, 1), new Point(6, 1))),
                fleet);
        assertThat(log.shares().acrossWall()).isEqualTo(0.5);
    }

    @Test
    void aSiteFileIsToldHowToExport() {
        for (String name : List.of("a.site.json", "a.json")) {
            assertThatThrownBy(() -> NavGraph.read(
                            Fixtures.write(folder, name, "{\"format_version\": \"0.1\", \"levels\": {}}")))
                    .hasMessageContaining("--export-nav");
        }
    }

    @Test
    void optionsAreValues() {
        assertThat(MergeSettings.defaults().withClosedLanes(2, 1))
                .isEqualTo(MergeSettings.defaults().withClosedLanes(1, 2))
                .hasSameHashCodeAs(MergeSettings.defaults().withClosedLanes(1, 2))
                .isNotEqualTo(MergeSettings.defaults().withStrictLanes(1, 2));
        assertThat(NavCommand.idle().withLanes(1))
                .isEqualTo(NavCommand.idle().withLanes(1))
                .isNotEqualTo(NavCommand.idle().withWaypoints(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"reference_coordinates: PAIRS", "conversions: {reference_coordinates: {L1: PAIRS}}"})
    void aWrongFrameGetsNewPointsForTheBlockThatTheAdapterNeeds(String block) {
        String config = "rmf_fleet: {name: f}\n" + block;
        Similarity toRobot = Similarity.planar(1, 0.6, new Point(3, 40));
        PoseLog log = SampleLogs.log(SampleLogs.drive(20, -5, 29, -5, 29, -9, 26, -12).stream()
                .map(toRobot::apply)
                .toList());
        String advice = LogDiagnosis.of(graph(HOOK), log, fleet(config.replace("PAIRS", PAIRS)))
                .frames()
                .get(0)
                .toString();
        assertThat(advice).doesNotContain("transforms:");
        String points = advice.lines()
                .map(String::strip)
                .filter(line -> line.startsWith("- ["))
                .map(line -> line.substring(2))
                .toList()
                .toString();
        FleetConfig fixed = fleet(config.replace("PAIRS", PAIRS.replace("[[0, 0], [9, 0], [9, -4]]", points)));
        assertThat(fixed.transform("L1")
                        .orElseThrow()
                        .apply(new Point(26, -12))
                        .distanceTo(toRobot.apply(new Point(26, -12))))
                .isLessThan(0.02);
    }

    @Test
    void referencePointsFromAnotherStartAreNoBadPair() {
        List<Point> rmf = List.of(new Point(20, -10), new Point(40, -11), new Point(31, -18), new Point(22, -25));
        for (List<Integer> order : List.of(List.of(1, 2, 3, 0), List.of(3, 2, 1, 0), List.of(0, 2, 3, 1))) {
            ReferenceFit fit = ReferenceFit.of(
                    "L1",
                    rmf,
                    order.stream()
                            .map(rmf::get)
                            .map(Similarity.planar(1, 0.6, new Point(-7, 3))::apply)
                            .toList());
            assertThat(fit.badPair()).isEmpty();
            assertThat(fit.toString())
                    .contains(Stream.of(0, 1, 2, 3)
                            .map(point -> String.valueOf(order.indexOf(point) + 1))
                            .collect(Collectors.joining(", ", "order ", ".")));
        }
    }

    @Test
    void aSkippedTransformShowsWhenTheRobotStandsJustBeforeItsCharger() {
        FleetConfig fleet = fleet(
                "rmf_fleet: {robots: {r: {charger: home}}, transforms: {L1: {rotation: 0.4, translation: [-7, 30]}}}");
        Point logged = fleet.transform("L1").orElseThrow().apply(new Point(19.2, -5.1));
        assertThat(fleet.locate(graph(HOOK), "r", "L1", logged)
                        .withFrame(PoseLog.Frame.RMF)
                        .cause())
                .isEqualTo(PoseCause.FRAME_MISMATCH);
    }

    @Test
    void theFleetManagersOffsetIsAdvisedWithItsOwnSign() {
        PoseLog log = SampleLogs.log(SampleLogs.drive(7, 1, 16, 1, 16, -3, 13, -6));
        String config = "rmf_fleet: {name: f}\nfleet_manager: {reference_coordinates: {offset: [3.0, 4.0]}}";
        String advice = LogDiagnosis.of(graph(HOOK), log, fleet(config)).toString();
        String line = advice.lines()
                .filter(one -> one.strip().startsWith("offset:"))
                .findFirst()
                .orElseThrow();
        assertThat(LogDiagnosis.of(graph(HOOK), log, fleet(config.replace("offset: [3.0, 4.0]", line)))
                        .shares()
                        .lost())
                .isZero();
    }

    @Test
    void anIncidentOnAStrictLaneNamesThatLane() {
        FleetConfig fleet = fleet("rmf_fleet: {name: f, strict_lanes: [[home, bend], [bend, home]]}");
        assertThat(LogDiagnosis.of(graph(HOOK), SampleLogs.log(SampleLogs.drive(23, -5, 26, -5)), fleet)
                        .toString())
                .contains("(home → bend), which is strict", "remove this lane from strict_lanes");
    }
}
