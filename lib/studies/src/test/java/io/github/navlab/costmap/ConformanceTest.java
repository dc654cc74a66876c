package io.github.navlab.costmap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.navlab.Fixtures;
import io.github.navlab.core.Frustum;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Holds the layers, cell for cell, to what Nav2's and STVL's own code did. */
class ConformanceTest {
    private static final double START = 1000;

    private static JsonNode expected() {
        return Fixtures.json(Fixtures.reference("costmap/expected.json"));
    }

    @TestFactory
    Stream<DynamicTest> scenarios() {
        JsonNode all = expected();
        return all.get("scenarios").properties().stream()
                .filter(named -> !named.getValue().path("informative").asBoolean())
                .map(named -> dynamicTest(named.getKey(), () -> {
                    replay(named.getKey(), named.getValue(), all.get("point_sets"));
                }));
    }

    private static void replay(String name, JsonNode scenario, JsonNode pointSets) {
        CostmapSettings settings = settings(scenario.get("params"));
        Costmap costmap = Costmap.of(settings);
        JsonNode expected = scenario.get("expected");
        PlanarPose robot = PlanarPose.ORIGIN;
        for (int k = 0; k < scenario.get("updates").asInt(); k++) {
            double time = START + k / settings.number("update_frequency");
            for (JsonNode move : scenario.path("robot")) {
                Vector3 pose = vector(move.get("pose"));
                robot = move.get("from_update").asInt() == k ? new PlanarPose(pose.x(), pose.y(), pose.z()) : robot;
            }
            if (scenario.path("clear_entirely_before_update").asInt(-1) == k) {
                costmap.clear();
            }
            for (JsonNode cloud : scenario.get("clouds")) {
                if (cloud.at("/updates/0").asInt() <= k
                        && k <= cloud.at("/updates/1").asInt()) {
                    JsonNode points = cloud.get("points");
                    points = points.isTextual() ? pointSets.get(points.asText()) : points;
                    List<Vector3> list =
                            points.valueStream().map(ConformanceTest::vector).toList();
                    publish(costmap, cloud.get("topic").asText(), SensorCloud.of(time, pose(scenario), list));
                }
            }
            costmap.update(time, robot);
            checkUpdate(name + " at update " + k, k, costmap, expected);
        }
        checkEnd(name, costmap, expected);
    }

    private static void publish(Costmap costmap, String topic, SensorCloud cloud) {
        CostmapSettings settings = costmap.settings();
        for (String layer : settings.layers()) {
            settings.sources(layer).stream()
                    .filter(source ->
                            settings.text(layer + "." + source + ".topic").equals(topic))
                    .forEach(source -> costmap.observe(layer, source, cloud));
        }
    }

    private static void checkUpdate(String when, int k, Costmap costmap, JsonNode expected) {
        CostGrid grid = costmap.costs();
        JsonNode state = expected.get("lethal")
                .valueStream()
                .filter(change -> change.get("from_update").asInt() <= k)
                .reduce((earlier, later) -> later)
                .orElseThrow();
        assertThat(List.of(grid.width(), grid.height())).isEqualTo(integers(expected.get("size")));
        assertThat(grid.origin().x()).as(when).isCloseTo(state.at("/origin/0").asDouble(), within(1e-9));
        assertThat(grid.origin().y()).as(when).isCloseTo(state.at("/origin/1").asDouble(), within(1e-9));
        assertThat(grid.lethalCells().stream().map(p -> List.of(grid.column(p.x()), grid.row(p.y()))))
                .as(when)
                .containsExactlyInAnyOrderElementsOf(rows(state.get("cells")));
        JsonNode stamp = expected.path("voxel_stamp_minus_t0_by_update").path(k);
        if (stamp.isNull()) {
            assertThat(costmap.voxels()).as(when).isEmpty();
        } else if (stamp.isNumber()) {
            DecayingVoxels voxels = ((StvlLayer) first(costmap)).voxels;
            Vector3 only = costmap.voxels().get(0);
            assertThat(voxels.stamp(VoxelKeys.key(
                                    (float) only.x(), (float) only.y(), (float) only.z(), voxels.keys.perMetre))
                            - START)
                    .as(when)
                    .isCloseTo(stamp.asDouble(), within(1e-6));
        }
    }

    private static void checkEnd(String name, Costmap costmap, JsonNode expected) {
        CostGrid grid = costmap.costs();
        Block keys = costmap.settings().block(costmap.settings().layers().get(0));
        if (expected.has("final_voxels")) {
            assertThat(costmap.voxels().stream().map(v -> floors(v.times(1 / keys.number("voxel_size")))))
                    .as(name)
                    .containsExactlyInAnyOrderElementsOf(rows(expected.get("final_voxels")));
        }
        if (expected.has("final_marked_voxels")) {
            assertThat(costmap.voxels().stream()
                            .map(v -> List.of(grid.column(v.x()), grid.row(v.y()), (int)
                                    ((v.z() - keys.number("origin_z")) / keys.number("z_resolution")))))
                    .as(name)
                    .containsExactlyInAnyOrderElementsOf(rows(expected.get("final_marked_voxels")));
        }
        if (expected.has("final_free_voxels")) {
            VoxelLayer layer = (VoxelLayer) first(costmap);
            assertThat(IntStream.range(0, grid.width() * grid.height() * 16)
                            .filter(v -> layer.isFree(v / 16, v % 16))
                            .mapToObj(v -> List.of(v / 16 % grid.width(), v / 16 / grid.width(), v % 16)))
                    .as(name)
                    .containsExactlyInAnyOrderElementsOf(rows(expected.get("final_free_voxels")));
        }
        List<List<Integer>> costs = rows(expected.path("final_costs_rows_from_j0"));
        for (int j = 0; j < costs.size(); j++) {
            int row = j;
            assertThat(IntStream.range(0, grid.width()).mapToObj(i -> grid.cost(i, row)))
                    .as(name + " row " + j)
                    .isEqualTo(costs.get(j));
        }
        if (expected.has("final_nonzero_cells")) {
            assertThat(grid.width() * grid.height() - grid.count(0))
                    .isEqualTo(expected.get("final_nonzero_cells").asInt());
        }
    }

    @Test
    void frusta() {
        for (JsonNode row : expected().get("frustum_membership")) {
            CostmapSettings settings =
                    CostmapSettings.defaults().withLayer("l", LayerKind.STVL).with("l.observation_sources", "s");
            Frustum frustum = StvlDecay.frustum(known(settings, "l.s.", row).block("l.s"), pose(row));
            assertThat(row.get("inside").valueStream().map(ConformanceTest::vector))
                    .allMatch(frustum::holds);
            assertThat(row.get("outside").valueStream().map(ConformanceTest::vector))
                    .noneMatch(frustum::holds);
        }
    }

    @Test
    void voxelLines() {
        for (JsonNode line : expected().get("voxel_lines")) {
            List<List<Integer>> visited = new ArrayList<>();
            Vector3 from = vector(line.get("start"));
            Vector3 to = vector(line.get("end"));
            new LineWalk(
                            line.get("min_length").asInt(),
                            line.get("max_length").asInt(),
                            (i, j, k) -> visited.add(List.of(i, j, k)))
                    .walk(from.x(), from.y(), from.z(), to.x(), to.y(), to.z());
            assertThat(visited).isEqualTo(rows(line.get("voxels")));
        }
    }

    @Test
    void inflationCosts() {
        for (JsonNode row : expected().get("inflation_cost_tables")) {
            CostmapSettings settings = CostmapSettings.defaults().withLayer("l", LayerKind.INFLATION);
            settings = known(known(settings, "", row), "l.", row);
            InflationLayer layer = (InflationLayer) first(Costmap.of(settings));
            assertThat(settings.inscribedRadius())
                    .isCloseTo(row.get("inscribed_radius").asDouble(), within(1e-12));
            assertThat(row.get("distance_cells").valueStream().map(cells -> layer.cost(cells.asDouble())))
                    .isEqualTo(integers(row.get("cost")));
        }
    }

    private static Layer first(Costmap costmap) {
        return Objects.requireNonNull(costmap.layer(costmap.settings().layers().get(0)));
    }

    private static CostmapSettings settings(JsonNode params) {
        CostmapSettings settings = known(CostmapSettings.defaults(), "", params);
        for (JsonNode name : params.get("plugins")) {
            String layer = name.asText();
            String plugin = params.get(layer).get("plugin").asText().replace("Legacy", "");
            settings = known(settings.withLayer(layer, LayerKind.ofPlugin(plugin)), layer + ".", params.get(layer));
            for (String source : settings.sources(layer)) {
                settings = known(
                        settings, layer + "." + source + ".", params.get(layer).path(source));
            }
        }
        return settings;
    }

    /** Sets those fields of an object that are keys below a prefix. */
    private static CostmapSettings known(CostmapSettings start, String prefix, JsonNode fields) {
        CostmapSettings settings = start;
        for (Map.Entry<String, JsonNode> field : fields.properties()) {
            JsonNode value = field.getValue();
            if (start.keys().contains(prefix + field.getKey())) {
                Object scalar = value.isBoolean() ? value.asBoolean() : value.asText();
                settings = settings.with(prefix + field.getKey(), value.isNumber() ? value.numberValue() : scalar);
            }
        }
        return settings;
    }

    private static Pose pose(JsonNode owner) {
        JsonNode q = owner.at("/sensor/orientation_xyzw");
        Vector3 axis = vector(q);
        return new Pose(
                Rotation.ofQuaternion(axis.x(), axis.y(), axis.z(), q.get(3).asDouble()),
                vector(owner.at("/sensor/position")));
    }

    private static Vector3 vector(JsonNode xyz) {
        return new Vector3(
                xyz.get(0).asDouble(), xyz.get(1).asDouble(), xyz.get(2).asDouble());
    }

    private static List<Integer> floors(Vector3 v) {
        return List.of((int) Math.floor(v.x()), (int) Math.floor(v.y()), (int) Math.floor(v.z()));
    }

    private static List<Integer> integers(JsonNode list) {
        return list.valueStream().map(JsonNode::asInt).toList();
    }

    private static List<List<Integer>> rows(JsonNode lists) {
        return lists.valueStream().map(ConformanceTest::integers).toList();
    }
}
