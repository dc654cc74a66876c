package io.github.navlab.navigation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.navlab.Fixtures;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputFiles;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.nav2.BehaviorTree;
import io.github.navlab.nav2.Nav2Parameters;
import io.github.navlab.nav2.Nav2Release;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TickTraceTest {
    private static final BehaviorTree TREE = BehaviorTree.read(Fixtures.data("warehouse_tree.xml"));

    @TestFactory
    Stream<DynamicTest> tickOrdersAreThoseOfNav2() {
        JsonNode cases =
                Fixtures.json(Fixtures.reference("costmap/expected.json")).path("behavior_trees");
        return cases.properties().stream()
                .map(entry -> dynamicTest(entry.getKey(), () -> {
                    JsonNode each = entry.getValue();
                    TickTrace trace = new TickTrace(
                            BehaviorTree.parse(each.path("tree").asText()),
                            each.path("leaves").properties().stream()
                                    .collect(Collectors.toMap(
                                            Map.Entry::getKey,
                                            leaf -> leaf.getValue().asText())),
                            each.path("tick_ms").asDouble() / 1000,
                            each.path("new_goal_before_tick").asInt(-1));
                    List<List<String>> expected = new ArrayList<>();
                    for (JsonNode tick : each.path("expected")) {
                        List<String> leaves = new ArrayList<>();
                        tick.path("leaves").forEach(leaf -> leaves.add(leaf.asText()));
                        expected.add(leaves);
                    }
                    assertThat(trace.ticks()).isEqualTo(expected);
                    assertThat(trace.succeeded() ? "SUCCESS" : trace.failed() ? "FAILURE" : "RUNNING")
                            .isEqualTo(each.path("expected")
                                    .get(expected.size() - 1)
                                    .path("root")
                                    .asText());
                }));
    }

    @Test
    void roundRobinWrapsThroughKiltedAndStopsFromLyrical() {
        Map<String, String> blocked = Map.of("FollowPath", "F");
        assertThat(TickTrace.of(TREE.withRelease(Nav2Release.KILTED), blocked).count("FollowPath"))
                .isEqualTo(7);
        TickTrace lyrical = TickTrace.of(TREE.withRelease(Nav2Release.LYRICAL), blocked);
        assertThat(lyrical.failed()).isTrue();
        assertThat(lyrical.count("FollowPath")).isEqualTo(4);
        assertThat(lyrical.ticks().get(0)).endsWith("BackUp:S");
    }

    @Test
    void withoutAReleaseAWrapIsWarnedOf() {
        assertThat(TickTrace.of(TREE, Map.of("FollowPath", "F")).warnings())
                .singleElement()
                .asString()
                .startsWith("On Lyrical");
        assertThat(TickTrace.of(TREE, Map.of("FollowPath", "FS")).warnings()).isEmpty();
        assertThat(TickTrace.of(TREE.withRelease(Nav2Release.JAZZY), Map.of("FollowPath", "F"))
                        .warnings())
                .isEmpty();
    }

    /**
     * Kilted's tree is Jazzy's with an error_msg beside each error code (Nav2's documentation prints it). The context
     * retry doubles each attempt: seven attempts with wrapping, and four without.
     */
    @ParameterizedTest
    @CsvSource({"HUMBLE, _humble, 14", "JAZZY, _jazzy, 14", "KILTED, _jazzy, 14", "LYRICAL, '', 8"})
    void theDefaultTreeOfEveryReleaseTicks(Nav2Release release, String suffix, int failures) {
        String xml = InputFiles.text(Fixtures.reference(
                "costmap/data/behavior_trees/navigate_to_pose_w_replanning_and_recovery" + suffix + ".xml"));
        BehaviorTree tree = BehaviorTree.parse(
                        release == Nav2Release.KILTED
                                ? xml.replace(" error_code_id", " error_msg='{m}' error_code_id")
                                : xml)
                .withRelease(release);
        assertThat(tree.warnings()).isEmpty();
        assertThat(TickTrace.of(tree, Map.of()).succeeded()).isTrue();
        for (String leaf : List.of("FollowPath", "ComputePathToPose")) {
            TickTrace trace = TickTrace.of(tree, Map.of(leaf, "F"));
            assertThat(trace.failed()).isTrue();
            assertThat(trace.count(leaf)).isEqualTo(failures);
        }
    }

    @Test
    void nearTheGoalAValidPathIsKeptInTheTraceAndOnTheRobot() {
        BehaviorTree tree = BehaviorTree.parse("""
                <PipelineSequence>
                  <RateController hz="1"><Fallback>
                    <ReactiveSequence>
                      <Inverter><GlobalUpdatedGoal/></Inverter>
                      <IsGoalNearby proximity_threshold="9"/><TruncatePathLocal/><ValidatePath/>
                    </ReactiveSequence>
                    <ComputePathToPose/>
                  </Fallback></RateController>
                  <FollowPath/>
                </PipelineSequence>""");
        assertThat(TickTrace.of(tree, Map.of("FollowPath", "R")).count("ComputePathToPose"))
                .isEqualTo(10);
        assertThat(TickTrace.of(tree, Map.of("FollowPath", "R", "IsGoalNearby", "S"))
                        .count("ComputePathToPose"))
                .isEqualTo(1);
        assertThat(tree.withRelease(Nav2Release.KILTED).warnings())
                .singleElement()
                .asString()
                .contains("IsPathValid");

        DriveRun run = RobotDrive.of(
                        OccupancyMap.free(new Point(0, 0), new Point(3, 2), 0.05),
                        Nav2Parameters.read(Fixtures.data("warehouse_params.yaml")),
                        tree)
                .run(new PlanarPose(0.7, 1, 0), new Point(2.3, 1));
        assertThat(run.succeeded()).isTrue();
        assertThat(run.timeline())
                .filteredOn(action -> action.name().equals("plan"))
                .hasSize(1);
    }

    @Test
    void goalUpdaterIsNoMisspelling() {
        assertThat(BehaviorTree.parse("<Sequence><GoalUpdater><GoalUpdate/></GoalUpdater></Sequence>")
                        .warnings())
                .extracting(warning -> warning.contains("Did you mean"))
                .containsExactly(false, true);
    }

    @Test
    void sequencesResumeUnlessTheyAreReactive() {
        String leaves = "<Inverter><A/></Inverter><B/>";
        Map<String, String> scripts = Map.of("A", "FS", "B", "RS");
        assertThat(TickTrace.of(BehaviorTree.parse("<Sequence>" + leaves + "</Sequence>"), scripts)
                        .ticks())
                .containsExactly(List.of("A:F", "B:R"), List.of("B:S"));
        assertThat(TickTrace.of(BehaviorTree.parse("<ReactiveSequence>" + leaves + "</ReactiveSequence>"), scripts)
                        .ticks())
                .containsExactly(List.of("A:F", "B:R"), List.of("A:S", "B:halt"));
    }

    @Property(seed = "1", tries = 30)
    void aRecoveryNodeTriesOnceMoreThanItRetries(
            @ForAll @IntRange(max = 8) int retries, @ForAll @IntRange(max = 10) int failures) {
        TickTrace trace =
                TickTrace.of(recovery(String.valueOf(retries)), Map.of("FollowPath", "F".repeat(failures) + "S"));
        assertThat(trace.succeeded()).isEqualTo(failures <= retries);
        assertThat(trace.count("Wait")).isEqualTo(Math.min(retries, failures));
    }

    @Test
    void badScriptsAndPortsAreRefused() {
        assertThatThrownBy(() -> TickTrace.of(TREE, Map.of("Folowpath", "F"))).hasMessageContaining("'FollowPath'?");
        assertThatThrownBy(() -> TickTrace.of(TREE, Map.of("Spin", "x"))).hasMessageContaining("S, F and R");
        assertThatThrownBy(() -> TickTrace.of(recovery("1,5"), Map.of())).hasMessageContaining("decimal point");
        assertThatThrownBy(() -> TickTrace.of(recovery("2000000000"), Map.of("FollowPath", "F")))
                .hasMessageContaining("Lower number_of_retries");
    }

    private static BehaviorTree recovery(String retries) {
        return BehaviorTree.parse(
                "<RecoveryNode number_of_retries='" + retries + "'><FollowPath/><Wait/></RecoveryNode>");
    }
}
