package io.github.navlab.navigation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.navlab.Fixtures;
import io.github.navlab.nav2.BehaviorTree;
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
