package io.github.navlab.lanes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import io.github.navlab.lanes.logs.LoggedPoses;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Level lanes 40 m long, where every distance can be read off a pose's y. */
class SharesAndAdviceTest {
    private static final MergeSettings SETTINGS = MergeSettings.defaults();

    private static NavGraph lanesAt(double... ys) {
        return NavGraph.of(
                "L1",
                Arrays.stream(ys)
                        .mapToObj(y -> new Segment(new Point(0, y), new Point(40, y)))
                        .toList());
    }

    private static LogDiagnosis diagnose(NavGraph graph, List<Point> poses) {
        return LogDiagnosis.of(graph, SampleLogs.log(poses), SETTINGS);
    }

    @Test
    void faultsAreCountedAndGatheredInSquares() {
        List<Point> poses = new ArrayList<>(List.of(new Point(4.25, 0.5), new Point(5.25, 1.5), new Point(8.5, 4)));
        IntStream.range(10, 32).forEach(x -> poses.add(new Point(x, 0)));
        LogDiagnosis log = diagnose(lanesAt(0), poses);
        assertThat(log.shares().share(PoseCause.LATERAL_OFFSET)).isEqualTo(0.12);
        assertThat(log.shares().lost()).isEqualTo(0.12);
        assertThat(log.shares().placedByRetry()).isEqualTo(0.08);
        assertThat(IntStream.range(0, 25).filter(log::placedByRetry)).containsExactly(0, 1);
        assertThat(log.hotspots())
                .extracting(Hotspot::centre, Hotspot::share)
                .containsExactly(tuple(new Point(4.75, 1), 0.08), tuple(new Point(8.5, 4), 0.04));
    }

    @Test
    void aPoseMidwayBetweenTwoLanesLeavesNoWindow() {
        MergeSweep sweep = diagnose(
                        lanesAt(0, 1),
                        List.of(new Point(1, 0), new Point(2, 0.25), new Point(3, 0.75), new Point(4, 0.5)))
                .sweep();
        assertThat(sweep.steps()).containsExactly(0, 0.25, 0.5, 0.75, 1);
        assertThat(sweep.lostShares(0, 0.25, 0.5, 0.6)).containsExactly(1, 0.75, 0.25, 0);
        assertThat(sweep.ambiguousShares(0.5, 0.6, 0.8, 3)).containsExactly(0, 0.25, 0.75, 1);
        assertThat(sweep.hasWindow()).isFalse();
        assertThatThrownBy(() -> sweep.lostShares(0.5, 0.25)).hasMessageContaining("ascending");
    }

    @Test
    void aRobotThatLeapsIsJudgedWhereItLands() {
        List<Point> places =
                List.of(new Point(9, 9), new Point(-9, 9), new Point(-9, -9), new Point(20, -9), new Point(20, 30));
        NavGraph islands = NavGraph.of(
                "L1",
                places.stream()
                        .map(place -> new Segment(place.minus(new Point(1, 0)), place.plus(new Point(1, 0))))
                        .toList());
        assertThat(diagnose(islands, places).shares().poses(PoseCause.ON_LANE)).isEqualTo(5);
    }

    @Test
    void eachFaultGetsTheChangesThatFitIt() {
        assertThat(changes(lanesAt(0), 1, 0.75))
                .containsExactly(
                        "max_merge_lane_distance 0.75", "max_merge_waypoint_distance 1.25", "merge_radius 1.25");
        assertThat(changes(lanesAt(0), 40.125, 0))
                .containsExactly("max_merge_waypoint_distance 0.125", "merge_radius 0.125", "min_lane_length 40.0");
        assertThat(changes(lanesAt(0), 40.75, 1))
                .containsExactly(
                        "max_merge_lane_distance 1.25", "max_merge_waypoint_distance 1.25", "merge_radius 1.25");
        assertThat(changes(lanesAt(0), 43, 4)).isEmpty();
        assertThat(changes(lanesAt(0, 0.25), 9, 0.0625)).containsExactly("max_merge_lane_distance 0.1875");
        assertThat(changes(lanesAt(0, 0.25), 9, 0.125)).isEmpty();
        assertThat(changes(lanesAt(0), 9, 0.125)).isEmpty();
    }

    @Test
    void aChangeSaysWhatElseItAdmits() {
        List<MergeChange> changes =
                lanesAt(0, 1).locate("L1", new Point(1, -0.75), SETTINGS).changes();
        assertThat(changes.get(0).toString())
                .contains(
                        "Above 1.75 m, this pose is on two lanes",
                        "and lane 1 (#2 → #3) is then on both",
                        "reach 7.5 m")
                .doesNotContain("At least");
        assertThat(changes.get(1).toString()).contains("4 waypoints would overlap");
        assertThat(changes.get(2).toString()).contains("also covers a part of lane 1");
        assertThat(lanesAt(0, 3)
                        .locate("L1", new Point(1, -0.75), SETTINGS)
                        .changes()
                        .toString())
                .doesNotContain("overlap", "also covers");
    }

    private static List<String> changes(NavGraph graph, double x, double y) {
        return graph.locate("L1", new Point(x, y), SETTINGS).changes().stream()
                .map(change -> change.setting() + " " + (float) change.value())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 40})
    void aLaneIncludesItsEndsAndGeometryIncludesTheWaypointDistance(double x) {
        PoseDiagnosis pose = lanesAt(0).locate("L1", new Point(x, 0.125), SETTINGS.withWaypointDistance(0.125));
        assertThat(pose.cause()).isEqualTo(PoseCause.ON_LANE);
        assertThat(pose.eligible().orElseThrow().lanes()).hasSize(1);
        assertThat(pose.eligible().orElseThrow().waypoints()).hasSize(1);
    }

    /** Lane 0 is closed. Lanes 1 and 2 meet at a corner, and lane 3 runs beside lane 1. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            L1 | 0     | 0     | is on waypoint 0: it is 0 m away, inside the waypoint distance.
            L1 | 5     | 0.125 | is only on closed lanes: lane 0 (#0 → #1).
            L1 | 9.875 | 5.25  | is on lane 2 (#3 → #4), 0.125 m from its centre line.
            L1 | 2     | 5.125 | share no waypoint: lane 1 (#2 → #3) and lane 3 (#5 → #6).
            L1 | 7     | 4     | is 1 m to the side of lane 1 (#2 → #3), and the lane distance is 0.3 m.
            L1 | 11    | 0     | is past the end of lane 0 (#0 → #1), 1 m from waypoint 1.
            L1 | -1    | 0     | is past the end of lane 0 (#0 → #1), 1 m from waypoint 0.
            L1 | 11    | 5     | is 1 m to the side of lane 2 (#3 → #4)
            L2 | 7     | 5     | The same coordinates are on the graph on 'L1'
            """)
    void aPoseIsExplainedByTheLaneOrWaypointAtFault(String level, double x, double y, String reason) {
        NavGraph graph = NavGraph.of(
                "L1",
                List.of(
                        new Segment(new Point(0, 0), new Point(10, 0)),
                        new Segment(new Point(0, 5), new Point(10, 5)),
                        new Segment(new Point(10, 5), new Point(10, 9)),
                        new Segment(new Point(0, 5.375), new Point(4, 5.375))));
        assertThat(graph.locate(level, new Point(x, y), SETTINGS.withClosedLanes(0))
                        .toString())
                .contains(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            9    | -0.5 | Only a retry places a robot there      | - Set max_merge_lane_distance to 0.501 m or more.
            9    | -5   | A robot there is lost.                 | Do not widen the lane distance
            40.1 | 0    | Open-RMF still places a robot there.   | No setting has to change.
            9    | 0.25 | is on two lanes that share no waypoint | No lane distance leaves only one lane there.
            9    | 0.21 | is on two lanes that share no waypoint | - Set max_merge_lane_distance to 0.29 m or less.
            """)
    void aPoseSaysWhatBecomesOfTheRobotAndThenWhatToDo(double x, double y, String outcome, String advice) {
        PoseDiagnosis pose = lanesAt(0, 0.5).locate("L1", new Point(x, y), SETTINGS);
        assertThat(pose.finding()).contains(outcome);
        assertThat(pose.summary().advice().toString()).contains(advice);
    }

    @Test
    void aClosedLaneIsNamedOnlyIfEligibleAndGetsNoChange() {
        PoseDiagnosis pose = lanesAt(0, 0.3).locate("L1", new Point(9, 0), SETTINGS.withClosedLanes(0, 1));
        assertThat(pose.finding()).endsWith(": lane 0 (#0 → #1). A robot there is lost.");
        assertThat(pose.changes()).isEmpty();
    }

    /** Open-RMF compares with {@code <}, so a pose at exactly the lane distance misses, and such a length is not short. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            9      | -0.625 | 0  | 0.626 m or more. Then lane 0 (#0 → #1) is eligible.
            9      | -1.25  | 0  | is then on both. Above 2.5 m, this pose is on two lanes. A plan can then start on lane 0.
            40.625 | 0      | 0  | 0.626 m or more. Then the pose gets a start
            0.5    | -0.375 | 41 | 0.626 m or more. Then the pose gets a start
            40.5   | 0      | 40 | 40.1 m or more. Then a plan can start on lane 0 (#0 → #1). But 2 lanes would
            """)
    void aPoseOnALimitIsAdvisedToPassIt(double x, double y, double minLaneLength, String advice) {
        MergeSettings settings = SETTINGS.withLaneDistance(0.625).withMinLaneLength(minLaneLength);
        assertThat(lanesAt(0, 1.25)
                        .locate("L1", new Point(x, y), settings)
                        .changes()
                        .toString())
                .contains(advice);
    }

    @Test
    void aPoseAtTheLaneDistanceIsLostAndNoShortLaneHelpsIt() {
        assertThat(diagnose(lanesAt(0), List.of(new Point(9, 0.3))).shares().lost())
                .isEqualTo(1);
        assertThat(changes(lanesAt(0), -0.3, 0)).noneMatch(change -> change.startsWith("min_lane_length"));
    }

    @Test
    void aSweepWordsItsRangeAndTabulatesItToTheHorizon() {
        assertThat(diagnose(lanesAt(0, 2), List.of(new Point(1, 0), new Point(2, 0.5)))
                        .sweep()
                        .toString()
                        .replaceAll(" +", " "))
                .startsWith(
                        "Above 0.5 m and up to 1.5 m, every pose of this log is on exactly one lane, but the graph's own lanes are ambiguous above 1 m.")
                .contains("\n 0.075 m 50.0% 0.0%\n", "\n 0.6 m 0.0% 0.0%\n")
                .endsWith("\n 3 m 0.0% 100.0%");
        assertThat(diagnose(lanesAt(0), List.of(new Point(1, 0))).sweep().toString())
                .contains("up to at least 3 m")
                .doesNotContain("hardest");
        MergeSweep far = diagnose(lanesAt(0), List.of(new Point(1, 3))).sweep();
        assertThat(far.toString()).startsWith("No lane distance up to 3 m puts").contains("needs more than 3 m");
        assertThat(far.steps()).isEmpty();
    }

    @Test
    void aLogsSummaryListsTheCausesThatOccurAndTheWorstRobotFirst() {
        LoggedPoses log = new LoggedPoses("shift");
        log.add("f/fine", "L1", 0, 5, 0, 0);
        log.add("f/torn", "L1", 0, 9, 0.25, 0);
        LogDiagnosis diagnosis = LogDiagnosis.of(lanesAt(0, 0.5), new PoseLog(log, PoseLog.Frame.RMF), SETTINGS);
        assertThat(diagnosis.summary().fullText().replaceAll(" +", " "))
                .startsWith("No robot was lost, but 50.0% of the travel is on two lanes at once")
                .contains(" on_lane 1 50.0%")
                .doesNotContain("closed_lane")
                .containsSubsequence("Each robot", "f/torn", "f/fine");
        assertThat(diagnosis.warnings()).isEmpty();
    }

    @Test
    void everyPoseOfALongLogIsJudged() {
        LoggedPoses log = new LoggedPoses("long");
        IntStream.range(0, 270_000).forEach(i -> log.add("", "L1", i, 9, i < 269_999 ? 0 : 0.5, 0));
        assertThat(LogDiagnosis.of(lanesAt(0), new PoseLog(log, PoseLog.Frame.RMF), SETTINGS)
                        .shares()
                        .poses(PoseCause.ON_LANE))
                .isEqualTo(269_999);
    }

    @Test
    void aSmallShareIsNotRoundedToNothingAndALongListIsCut() {
        assertThat(Stream.of(0.0, 0.0004, 0.001, 0.25).map(Words::percent))
                .containsExactly("0.0%", "<0.1%", "0.1%", "25.0%");
        assertThat(Words.list(List.of(1, 2, 3, 4, 5, 6))).isEqualTo("1, 2, 3, 4, 5, 6");
        assertThat(Words.list(List.of(1, 2, 3, 4, 5, 6, 7))).endsWith("6 and 1 more");
    }

    /** The poses fill a grid of half metres row by row. A first row at y = 0 is on the lane. */
    @ParameterizedTest
    @CsvSource({"5, 3, 8, true", "6, 3, 8, false", "8, 2, 0, true", "11, 3, 0, true", "12, 3, 0, false"})
    void aFrameIsJudgedFromSixPlacesOrTwelveIfSomeFit(int count, int columns, double y, boolean tooFew) {
        List<Point> grid = IntStream.range(0, count)
                .mapToObj(i -> new Point(8 + 0.5 * (i % columns), y + 0.5 * Math.floorDiv(i, columns)))
                .toList();
        assertThat(diagnose(lanesAt(0), grid).toString().contains("too few places"))
                .isEqualTo(tooFew);
    }

    @ParameterizedTest
    @CsvSource({"3, no reason to doubt the frame", "4, mostly fit the graph", "20, lie along one line"})
    void theFrameIsDoubtedWhenOverFifteenPercentMiss(int missing, String verdict) {
        List<Point> twenty = IntStream.range(0, 20)
                .mapToObj(i -> new Point(1 + i, i < missing ? 0.35 : 0.25))
                .toList();
        assertThat(diagnose(lanesAt(0), twenty).frames().get(0).toString()).contains(verdict);
    }
}
