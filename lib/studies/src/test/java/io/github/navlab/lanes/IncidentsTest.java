package io.github.navlab.lanes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.github.navlab.Fixtures;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Incidents and advice on lanes 200 m long, where every distance can be read off a pose's y. */
class IncidentsTest {
    private static final String LOST = "[a-1] [ERROR] [%s] [n]: Robot [f/%s] is lost while trying to find a plan.\n";
    private static final String FOUND =
            "[a-1] [INFO] [%s] [n]: Requesting a replan for [f/%s] because it has been found after being lost\n";
    private static final String DEBUG =
            "[a-1] /src/EasyFullControl.cpp|505: setting robot to LOST | L1 <  %s -8.5> orientation 90\n";

    @TempDir
    Path folder;

    private static NavGraph lanesAt(double... ys) {
        return NavGraph.of(
                "L1",
                Arrays.stream(ys)
                        .mapToObj(y -> new Segment(new Point(0, y), new Point(200, y)))
                        .toList());
    }

    private LogDiagnosis diagnose(String log) {
        return LogDiagnosis.of(
                lanesAt(0), PoseLog.read(Fixtures.write(folder, "log.txt", log)), FleetConfig.defaults());
    }

    /** One pose a metre, of which the first are this far from the lane, and the others 0.05 m. */
    private static PoseLog drive(double... offsets) {
        return SampleLogs.log(IntStream.range(0, 200)
                .mapToObj(i -> new Point(i + 0.5, i < offsets.length ? offsets[i] : 0.05))
                .toList());
    }

    private static List<String> spans(List<OffGraphStretch> stretches) {
        return stretches.stream()
                .map(one -> one.robot() + " " + one.start().orElse(-1) + " "
                        + one.seconds().orElse(-1) + (one.isOver() ? " over" : ""))
                .toList();
    }

    @Test
    void anIncidentEndsAtTheNextPlacedPoseOrTheLastLineInAnyOrderOfRows() {
        List<String> rows = new ArrayList<>(List.of(
                "0,a,L1,5,0",
                "1,b,L1,9,1",
                "2,a,L1,5,4",
                "3,a,L2,5,4",
                "4,b,L1,9,0",
                "5,a,L1,6,7",
                "9,a,L1,5,2",
                "10,b,L1,9,5",
                "30,b,L1,9,5",
                "40,a,L1,5,0"));
        for (int turn = 0; turn < 2; turn++) {
            LogDiagnosis log = diagnose("time,robot,map,x,y\n" + String.join("\n", rows));
            assertThat(spans(log.incidents())).containsExactly("b 10.0 20.0", "a 2.0 7.0 over");
            assertThat(spans(log.savedByRetry())).containsExactly("a 9.0 31.0 over", "b 1.0 3.0 over");
            assertThat(log.finding())
                    .startsWith("b was lost for at least 20 s from 10 s, at (9, 5) on 'L1', 5 m from the graph.");
            assertThat(log.warnings()).hasSize(turn);
            Collections.reverse(rows);
        }
    }

    @Test
    void theFarthestPoseStandsForAnIncidentAndALogWithoutTimesGivesNone() {
        OffGraphStretch incident = diagnose("L1,5,0\nL1,5,3.5\nL1,6,4.5\nL1,7,4.5\nL1,5,0\n")
                .incidents()
                .get(0);
        assertThat(incident.place()).contains(new Point(6, 4.5));
        assertThat(incident.distance()).hasValue(4.5);
        assertThat(incident.cause()).contains(PoseCause.LATERAL_OFFSET);
        assertThat(List.of(incident.start(), incident.seconds())).containsOnly(OptionalDouble.empty());
    }

    @Test
    void aStrictLaneLosesARobotThatIsOnIt() {
        LogDiagnosis log =
                LogDiagnosis.of(lanesAt(0), drive(), MergeSettings.defaults().withStrictLanes(0));
        assertThat(log.shares().lost()).isZero();
        assertThat(log.finding()).contains("was lost", "which is strict");
    }

    @Test
    void anAdaptersWordsGiveRobotsAndTimesWithoutAPosition() {
        LogDiagnosis log = diagnose(LOST.formatted("10.0", "a")
                + LOST.formatted("11.0", "b")
                + FOUND.formatted("15.0", "a")
                + FOUND.formatted("16.0", "c")
                + LOST.formatted("20.0", "a")
                + LOST.formatted("41.0", "b"));
        assertThat(spans(log.incidents()))
                .containsExactly("f/b 11.0 30.0", "f/a 10.0 5.0 over", "f/c -1.0 -1.0 over", "f/a 20.0 0.0");
        assertThat(log.incidents())
                .allMatch(one -> one.place().isEmpty()
                        && one.cause().isEmpty()
                        && one.level().isEmpty());
        assertThat(log.summary().fullText() + log.sweep() + log.advice()).doesNotContain("NaN", "Infinity");
        assertThat(LogDiagnosis.of(lanesAt(0), log.log().forRobot("a"), FleetConfig.defaults())
                        .incidents())
                .hasSize(2);
        assertThatThrownBy(log::cause).hasMessage("The log gives no position.");
    }

    @Test
    void aDebugLineGoesToTheRobotThatIsLostThen() {
        LogDiagnosis log = diagnose(DEBUG.formatted(1)
                + LOST.formatted("10.0", "a")
                + FOUND.formatted("15.0", "a")
                + LOST.formatted("20.0", "b")
                + DEBUG.formatted(2)
                + FOUND.formatted("21.0", "b")
                + DEBUG.formatted(3));
        assertThat(log.incidents())
                .extracting(
                        OffGraphStretch::robot, one -> one.place().orElseThrow().x())
                .containsExactly(tuple("f/a", 1.0), tuple("f/b", 2.0), tuple("", 3.0));
        assertThat(log.log().pose(0).yaw()).isEqualTo(Math.PI / 2);
        assertThat(LogDiagnosis.of(lanesAt(0), log.log().forRobot("b"), FleetConfig.defaults())
                        .incidents())
                .singleElement()
                .matches(one -> one.place().orElseThrow().x() == 2);
    }

    @Test
    void eachLineIsJudgedByTheAdapterThatWritesIt() {
        LogDiagnosis log = diagnose("""
                [ERROR] [1.0] [n]: Unable to compute a StartSet for robot [old] using level_name [L1] and location [5.0, 1.5, 0.0]
                [ERROR] [2.0] [n]: The robot has diverged from its navigation graph, currently located at <5.0, 0.5, 0.0> on map [L1]
                [ERROR] [3.0] [n]: Unable to compute a location on the navigation graph for robot [new] being added to fleet [f] using map [L1] and position [5.0, 4.0, 0.0]
                [INFO] [9.0] [n]: Successfully added robot [new] to the fleet [f].
                """);
        assertThat(IntStream.range(0, 3).mapToObj(i -> log.explain(i).settings()))
                .containsExactly(
                        MergeSettings.olderAdapters(), MergeSettings.olderAdapters(), MergeSettings.defaults());
        assertThat(spans(log.incidents())).containsExactly("f/new 3.0 6.0 over", "old 1.0 0.0", " 2.0 0.0");
        assertThat(log.incidents().get(2).cause()).isEmpty();
        assertThat(log.shares().placedByRetry()).isZero();
        assertThat(log.toString()).contains("refused at start-up", "place 1 of the 3 logged poses");
    }

    @ParameterizedTest
    @CsvSource({"0.01, 0.451, 2", "0.005, 0.901, 1", "0.015, 0.401, 3", "0, NaN, 1"})
    void theAdvisedDistanceLeavesOnlyTheOutliers(double share, double expected, int outliers) {
        PoseLog log = drive(0.4, 0.05, 0.45, 0.05, 0.9, 0.05, 7);
        LaneDistanceAdvice advice = LogDiagnosis.of(lanesAt(0), log, MergeSettings.defaults())
                .withOutlierShare(share)
                .advice();
        assertThat(advice.laneDistance()).isEqualTo(Words.known(expected));
        assertThat(advice.outliers()).hasSize(outliers);
        if (advice.isChange()) {
            FleetConfig pasted =
                    FleetConfig.read(Fixtures.write(folder, "fleet.yaml", String.join("\n", advice.configLines())));
            assertThat(LogDiagnosis.of(lanesAt(0), log, pasted).shares().lost()).isEqualTo(share);
        }
    }

    @Test
    void adviceKeepsWhatWorksNarrowsWhatIsAmbiguousAndNamesLanesThatOverlap() {
        assertThat(LogDiagnosis.of(lanesAt(0), drive(7), MergeSettings.defaults())
                        .advice()
                        .toString())
                .startsWith("Keep the lane distance of 0.3 m. Even 0.051 m would");
        assertThat(LogDiagnosis.of(
                                lanesAt(0, 1), drive(), MergeSettings.defaults().withLaneDistance(1))
                        .advice()
                        .laneDistance())
                .hasValue(0.5);
        LaneDistanceAdvice wide = LogDiagnosis.of(lanesAt(0, 50, 51), drive(0.7, 0.7, 0.7), MergeSettings.defaults())
                .advice();
        assertThat(wide.graphAmbiguousAbove()).hasValue(0.5);
        assertThat(wide.toString()).contains("0.701 m", "own lanes overlap above 0.5 m");
        assertThatThrownBy(() -> diagnose("L1,1,0").withOutlierShare(Double.NaN))
                .hasMessageContaining("outlier share");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rmf_fleet: {robots: {a: {max_merge_lane_distance: 0.1}, b: {charger: c}}}  | rmf_fleet:~  max_merge_lane_distance: 1.21~  robots:~    a:~      max_merge_lane_distance: 1.21
            {rmf_fleet: {name: f}, mirfm: {max_merge_lane_distance: 0.5}}              | mirfm:~  max_merge_lane_distance: 1.21
            {rmf_fleet: {lane_merge_distance: 0.1}, robots: {a: {rmf_config: {x: 1}}}} | rmf_fleet:~  lane_merge_distance: 1.21
            """)
    void theLinesToPasteAreThoseThatThisAdapterReads(String config, String lines) {
        FleetConfig fleet = FleetConfig.read(Fixtures.write(folder, "fleet.yaml", config));
        assertThat(fleet.warnings()).isEmpty();
        assertThat(String.join(
                        "~",
                        LogDiagnosis.of(lanesAt(0), drive(1.2, 1.2, 1.2), fleet)
                                .advice()
                                .configLines()))
                .isEqualTo(lines);
    }

    private LogDiagnosis diagnose(NavGraph graph, String fleet, String log) {
        return LogDiagnosis.of(
                graph,
                PoseLog.read(Fixtures.write(folder, "log.txt", log)),
                FleetConfig.read(Fixtures.write(folder, "fleet.yaml", fleet)));
    }

    /** The MiR adapter's config gives the distances robot by robot. */
    @Test
    void aRobotsOwnLaneDistanceIsTheOneInUse() {
        String fleet = "rmf_fleet: {robots: {a: {max_merge_lane_distance: 0.9}, b: {charger: c}}}";
        LogDiagnosis log = diagnose(lanesAt(0, 1.1), fleet, "robot,x,y\na,5,0.4\na,6,0.3\n");
        assertThat(log.finding()).contains("two lanes", "a lane distance of 0.9 m");
        assertThat(log.sweep().laneDistance()).isEqualTo(0.9);
        assertThat(log.advice().configLines())
                .containsExactly("rmf_fleet:", "  robots:", "    a:", "      max_merge_lane_distance: 0.55");
        assertThat(diagnose(lanesAt(0, 1.1), fleet, "robot,x,y\na,5,0\nb,6,0\n").toString())
                .contains("lane distances of 0.3 m to 0.9 m", "Keep each robot's", "overlap above 0.55 m");
    }

    @Test
    void adviceWarnsThatItsRetriesWouldHideAFarRobotAndThenStillLeadsWithIt() {
        PoseLog log = drive(0.4, 0.4, 0.4, 0.05, 3.9);
        LaneDistanceAdvice advice =
                LogDiagnosis.of(lanesAt(0), log, MergeSettings.defaults()).advice();
        assertThat(advice.toString()).contains("0.401 m", "first fix the fault at (4.5, 3.9). Retries reach");
        assertThat(LogDiagnosis.of(lanesAt(0), log, MergeSettings.defaults().withLaneDistance(0.401))
                        .finding())
                .contains("3.9 m from the graph", "A retry hides this");
        assertThat(LogDiagnosis.of(lanesAt(0), drive(0.4, 0.4, 0.4, 0.05, 4.1), MergeSettings.defaults())
                        .toString())
                .doesNotContain("fix the fault");
    }

    @Test
    void aDistanceIsNotNarrowedIfThatLosesARobot() {
        PoseLog log = drive(-0.7);
        assertThat(LogDiagnosis.of(lanesAt(0, 1), log, MergeSettings.olderAdapters())
                        .advice()
                        .laneDistance())
                .hasValue(1);
        assertThat(LogDiagnosis.of(
                                lanesAt(0, 1),
                                log,
                                MergeSettings.olderAdapters().withRetries(true))
                        .advice()
                        .laneDistance())
                .hasValue(0.5);
    }

    @Test
    void aPositionFromBeforeARobotWasFoundIsNotGivenToItsNextIncident() {
        LogDiagnosis log = diagnose(LOST.formatted("10.0", "a")
                + LOST.formatted("11.0", "b")
                + DEBUG.formatted(1)
                + FOUND.formatted("15.0", "a")
                + FOUND.formatted("16.0", "b")
                + LOST.formatted("20.0", "a"));
        assertThat(log.incidents())
                .filteredOn(one -> one.place().isPresent())
                .extracting(OffGraphStretch::robot)
                .containsExactly("");
    }

    @Test
    void aLimitIsNeverRoundedUpByItsLastBit() {
        assertThat(Words.roundedDown(Math.nextDown(0.607))).isEqualTo(0.606);
        assertThat(Words.roundedDown(0.607)).isEqualTo(0.607);
    }

    @Test
    void noDistanceIsAdvisedWhereTheSettingsPlaceAllThatTheAdapterLogged() {
        LogDiagnosis log = diagnose(
                "[ERROR] [3.0] [n]: Unable to compute a location on the navigation graph for robot [a] being added to fleet [f] using map [L1] and position [5.0, 0.6, 0.0]");
        assertThat(log.advice().laneDistance()).isEmpty();
        assertThat(log.toString()).contains("Do not change the lane distance yet", "place every logged pose");
    }

    @Test
    void aRefusalWithoutALevelNameEndsWhenTheRobotIsAdded() {
        LogDiagnosis log = diagnose("""
                [ERROR] [1.0] [n]: Unable to compute a StartSet for robot [a] using level_name [] and location [5.0, 0.1, 0.0]
                [INFO] [9.0] [n]: Successfully added robot [a] to the fleet [f].
                """);
        assertThat(spans(log.incidents())).containsExactly("a 1.0 8.0 over");
        assertThat(log.toString())
                .contains("at (5, 0.1). It reported no level name.", "on 'L1', so only the name is wrong");
    }

    @Test
    void aRobotThatAloneMissesTheGraphIsSingledOut() {
        String rows = IntStream.range(0, 20)
                .mapToObj(i -> "a," + i + ",0\nb," + i + "," + (9 + i % 7) + "\n")
                .collect(Collectors.joining());
        assertThat(diagnose("robot,x,y\n" + rows).toString())
                .contains("b misses the graph, but other robots fit it")
                .doesNotContain("No wrong frame");
    }

    @Test
    void theDetailsListTheOtherStretchesOnce() {
        LogDiagnosis log =
                LogDiagnosis.of(lanesAt(0), drive(0.41, 0, 0.42, 0, 0.43, 0, 0.44, 0, 0.45), MergeSettings.defaults());
        assertThat(log.summary().fullText().lines().filter(line -> line.endsWith("beside a lane")))
                .hasSize(log.savedByRetry().size() + log.advice().outliers().size())
                .hasSize(7);
    }

    @Test
    void aFarRobotGetsAdviceEvenIfTheLongestIncidentIsNear() {
        LogDiagnosis log = diagnose("""
                [ERROR] [1.0] [n]: The robot [f/a] has diverged from its navigation graph, currently located at <5.0, 1.4, 0.0> on map [L1]
                [ERROR] [90.0] [n]: The robot [f/a] has diverged from its navigation graph, currently located at <5.0, 1.4, 0.0> on map [L1]
                [ERROR] [2.0] [n]: The robot [f/b] has diverged from its navigation graph, currently located at <5.0, 5.0, 0.0> on map [L1]
                """);
        assertThat(log.toString()).contains("A wider lane distance is not the fix", "Check the robot's localisation");
    }

    @Test
    void namelessPositionsOfTwoLostRobotsMakeNoThirdIncident() {
        LogDiagnosis log = diagnose("""
                [ERROR] [10.0] [n]: Robot [f/a] is lost while trying to find a plan.
                EasyFullControl.cpp|505: setting robot to LOST | L1 <2 7> orientation 12.5
                [ERROR] [12.0] [n]: Robot [f/b] is lost while trying to find a plan.
                EasyFullControl.cpp|505: setting robot to LOST | L1 <2 7> orientation 12.5
                EasyFullControl.cpp|505: setting robot to LOST | L1 <6 9> orientation 12.5
                """);
        assertThat(log.incidents().stream()
                        .map(one -> one.robot() + " " + one.place().orElseThrow()))
                .containsExactlyInAnyOrder("f/a " + new Point(2, 7), "f/b " + new Point(6, 9));
    }
}
