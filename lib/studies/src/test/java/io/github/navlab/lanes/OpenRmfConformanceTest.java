package io.github.navlab.lanes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.navlab.Fixtures;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.lanes.logs.LoggedPoses;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Against values from Open-RMF's own code. */
class OpenRmfConformanceTest {
    private final Map<String, NavGraph> graphs = new HashMap<>();

    private static JsonNode json(String name) {
        return Fixtures.json(Fixtures.reference("lanes/" + name));
    }

    private NavGraph graph(String name) {
        return graphs.computeIfAbsent(name, file -> NavGraph.read(Fixtures.reference("lanes/" + file)));
    }

    private static Stream<DynamicTest> each(JsonNode cases, String label, Consumer<JsonNode> check) {
        return StreamSupport.stream(cases.spliterator(), false)
                .map(one -> dynamicTest(one.get(label).asText(), () -> check.accept(one)));
    }

    private static int[] indices(JsonNode list) {
        return StreamSupport.stream(list.spliterator(), false)
                .mapToInt(JsonNode::asInt)
                .toArray();
    }

    private static MergeSettings settings(JsonNode one) {
        return MergeSettings.defaults()
                .withWaypointDistance(one.get("max_merge_waypoint_distance").asDouble())
                .withLaneDistance(one.get("max_merge_lane_distance").asDouble())
                .withMinLaneLength(one.get("min_lane_length").asDouble())
                .withClosedLanes(indices(one.path("closed_lanes")))
                .withStrictLanes(indices(one.path("strict_lanes")));
    }

    private static Point position(JsonNode one) {
        return new Point(one.get("x").asDouble(), one.get("y").asDouble());
    }

    private static List<PlanStart> starts(JsonNode one) {
        return StreamSupport.stream(one.get("starts").spliterator(), false)
                .map(start -> new PlanStart(
                        start.get("waypoint").asInt(),
                        start.get("lane").isNull()
                                ? OptionalInt.empty()
                                : OptionalInt.of(start.get("lane").asInt()),
                        start.get("has_location").asBoolean()))
                .toList();
    }

    @TestFactory
    Stream<DynamicTest> planStarts() {
        return each(
                json("plan_starts.json").get("queries"),
                "id",
                one -> assertThat(graph(one.get("graph").asText())
                                .planStarts(one.get("map").asText(), position(one), settings(one)))
                        .isEqualTo(starts(one)));
    }

    @TestFactory
    Stream<DynamicTest> locationUpdates() {
        return each(json("command_update.json").get("cases"), "tag", one -> {
            NavCommand command = NavCommand.idle()
                    .withLanes(indices(one.get("tracked_lanes")))
                    .withWaypoints(indices(one.get("tracked_waypoints")));
            LocationUpdate update = graph(one.get("graph").asText())
                    .update(one.get("map").asText(), position(one), settings(one), command);
            assertThat(update.starts()).isEqualTo(starts(one));
            assertThat(update.status().name())
                    .isEqualToIgnoringCase(one.get("outcome").asText());
            assertThat(update.usedFallback()).isEqualTo(one.get("used_fallback").asBoolean());
        });
    }

    @TestFactory
    Stream<DynamicTest> graphsAndTheirBuildings() {
        return each(json("loaded_graphs.json").get("graphs"), "graph", one -> {
            assertLoaded(graph(one.get("graph").asText()), one);
            Matcher generated = Pattern.compile("data/(\\w+)/nav_graphs/(\\d).yaml")
                    .matcher(one.get("graph").asText());
            if (generated.matches()) {
                NavGraph drawn = NavGraph.read(
                        Fixtures.reference("lanes/" + generated.replaceFirst("data/$1/$1.building.yaml")),
                        Integer.parseInt(one.get("graph").asText().replaceAll(".*/|.yaml", "")));
                assertLoaded(drawn, one);
                assertThat(drawn.waypoints().stream().map(Waypoint::lift))
                        .isEqualTo(graph(one.get("graph").asText()).waypoints().stream()
                                .map(Waypoint::lift)
                                .toList());
                JsonNode levels = json("transforms.json")
                        .get("building_levels")
                        .get(drawn.name().replace(".building.yaml", ""));
                drawn.levels()
                        .forEach(level ->
                                assertTransform(level.drawingTransform().orElseThrow(), levels.get(level.name())));
            }
        });
    }

    private static void assertLoaded(NavGraph graph, JsonNode expected) {
        assertThat(graph.waypoints()).hasSize(expected.get("waypoints").size());
        for (Waypoint waypoint : graph.waypoints()) {
            JsonNode row = expected.get("waypoints").get(waypoint.index());
            assertThat(waypoint.level()).isEqualTo(row.get(0).asText());
            assertThat(waypoint.distanceTo(row.get(1).asDouble(), row.get(2).asDouble()))
                    .isLessThan(1e-9);
            assertThat(waypoint.name()).isEqualTo(row.get(3).asText(""));
            assertThat(waypoint.mergeRadius().orElse(-1)).isEqualTo(row.get(4).asDouble(-1));
        }
        assertThat(graph.lanes().stream()
                        .map(lane ->
                                "[" + lane.entry().index() + "," + lane.exit().index() + "]")
                        .collect(Collectors.joining(",", "[", "]")))
                .isEqualTo(expected.get("lanes").toString());
    }

    private static void assertTransform(Similarity found, JsonNode expected) {
        assertThat(found.scale()).isCloseTo(expected.get("scale").asDouble(), within(1e-9));
        assertThat(found.rotation().yaw()).isCloseTo(expected.get("rotation").asDouble(), within(1e-9));
        assertThat(found.translation().xy().distanceTo(point(expected.get("translation"))))
                .isLessThan(1e-9);
    }

    private static Point point(JsonNode list) {
        return new Point(list.get(0).asDouble(), list.get(1).asDouble());
    }

    private static void assertFitted(FleetConfig fleet, JsonNode expected) {
        assertTransform(fleet.transform("L1").orElseThrow(), expected);
        assertThat(fleet.references().get(0).meanSquaredError())
                .isCloseTo(expected.get("mean_squared_error").asDouble(), within(1e-9));
    }

    @TestFactory
    Stream<DynamicTest> fleetTransforms() {
        return each(json("transforms.json").get("fleets"), "config", one -> {
            FleetConfig fleet = FleetConfig.read(
                    Fixtures.reference("lanes/" + one.get("config").asText()));
            assertFitted(fleet, one);
            assertThat(fleet.warnings()).isEmpty();
            for (JsonNode pose : one.get("poses")) {
                Point reported = point(pose.get("robot"));
                PlanarPose found = fleet.toRmf(
                        "L1",
                        new PlanarPose(
                                reported.x(),
                                reported.y(),
                                pose.get("robot").get(2).asDouble()));
                assertThat(found.position().distanceTo(point(pose.get("rmf")))).isLessThan(1e-9);
                assertThat(found.yaw()).isCloseTo(pose.get("rmf").get(2).asDouble(), within(1e-9));
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> awkwardCases() {
        return each(json("awkward/cases.json").get("cases"), "id", one -> {
            FleetConfig fleet = one.has("fleet_config")
                    ? FleetConfig.read(Fixtures.reference(
                            "lanes/awkward/" + one.get("fleet_config").asText()))
                    : FleetConfig.defaults();
            if (one.has("fitted")) {
                assertFitted(fleet, one.get("fitted"));
                assertThat(fleet.references().get(0).badPair()).hasValue(3);
            }
            for (String key : one.has("building") ? List.of("graph", "building") : List.of("graph")) {
                assertDiagnosed(
                        graph("awkward/" + one.get(key).asText()), fleet.withSettings(ignored -> settings(one)), one);
            }
        });
    }

    private static void assertDiagnosed(NavGraph graph, FleetConfig fleet, JsonNode one) {
        LoggedPoses log = new LoggedPoses("case");
        one.get("poses")
                .forEach(pose -> log.add(
                        "",
                        pose.get("map").asText(),
                        Double.NaN,
                        position(pose).x(),
                        position(pose).y(),
                        0));
        LogDiagnosis diagnosis = LogDiagnosis.of(graph, new PoseLog(log, PoseLog.Frame.ROBOT), fleet);
        assertThat(diagnosis.cause()).hasToString(one.get("cause").asText());
        for (int i = 0; i < log.size(); i++) {
            JsonNode pose = one.get("poses").get(i);
            assertThat(diagnosis.cause(i)).hasToString(pose.get("pose_cause").asText());
            assertThat(diagnosis.starts(i)).hasSize(pose.get("rmf_starts").asInt());
            assertThat(diagnosis.explain(i).update().status().name())
                    .isEqualToIgnoringCase(pose.get("rmf_idle").asText());
            assertThat(diagnosis.placedByRetry(i))
                    .isEqualTo(diagnosis.explain(i).update().placedByRetry());
            if (diagnosis.cause() == PoseCause.FRAME_MISMATCH) {
                FrameFit frame = diagnosis.frames().get(0);
                assertThat(frame.isDecided()).isTrue();
                if (pose.has("true_xy")) {
                    assertThat(frame.corrected(diagnosis.position(i)).distanceTo(point(pose.get("true_xy"))))
                            .isLessThan(0.05);
                } else {
                    assertThat(frame.transform().orElseThrow().scale()).isCloseTo(20, within(0.2));
                }
            }
        }
        assertThat(GraphAudit.of(graph, fleet).problems().stream()
                        .map(problem -> problem.kind().toString())
                        .filter(List.of("disconnected", "no_measurement")::contains))
                .isEqualTo(
                        one.has("graph_problem")
                                ? List.of(one.get("graph_problem").asText())
                                : List.of());
    }

    @ParameterizedTest
    @CsvSource({
        "office/nav_graphs/0.yaml, 14, 1",
        "office/nav_graphs/0.yaml, 14, 0.05",
        "airport_terminal/nav_graphs/2.yaml, 30, 1"
    })
    void findsTheFrameOnRealSites(String file, int lanes, double scale) {
        NavGraph graph = graph("data/" + file);
        List<Point> truth = SampleLogs.wander(graph.level("L1"), lanes, new Random(2));
        Similarity toRobot = Similarity.planar(1 / scale, 2.1, new Point(-40, 17));
        FrameFit frame = LogDiagnosis.of(graph, SampleLogs.log(truth).transformed(toRobot), MergeSettings.defaults())
                .frames()
                .get(0);
        assertThat(frame.isDecided()).as(frame.toString()).isTrue();
        assertThat(truth).allMatch(at -> frame.corrected(toRobot.apply(at)).distanceTo(at) < 0.1);
    }
}
