package io.github.navlab.nav2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.navlab.Fixtures;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.io.InputException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Nav2ParametersTest {
    @ParameterizedTest
    @CsvSource({
        "yes, Boolean, true", "Off, Boolean, false", "N, Boolean, false", "tRue, String, tRue", "5, Integer, 5",
        "010, Integer, 8", "0x1F, Integer, 31", "08, Double, 8.0", "5., Double, 5.0", ".5, Double, 0.5",
        "1e-2, Double, 0.01", "-.inf, Double, -Infinity", "1_000, String, 1_000", "5d, String, 5d", "~, String, ~"
    })
    void scalarsAreTypedAsRosDoes(String text, String type, String value) {
        assertThat(RosValue.typed(text)).hasToString(value);
        assertThat(RosValue.typed(text).getClass().getSimpleName()).isEqualTo(type);
    }

    @Test
    void theWarehouseFileIsCleanAndSaysWhereEachValueIsFrom() {
        Nav2Parameters file = Nav2Parameters.read(Fixtures.data("warehouse_params.yaml"));
        assertThat(file.lint().findings()).isEmpty();
        EffectiveParameters local = file.effective("local");
        assertThat(local.settings().kind("camera_layer")).isEqualTo(LayerKind.STVL);
        assertThat(local.settings().number("camera_layer.voxel_decay")).isEqualTo(5);
        assertThat(local.line("robot_radius")).hasValue(13);
        assertThat(local.line("footprint_padding")).isEmpty();
        assertThat(local.toString()).containsPattern("camera_layer.camera.max_z +10.0 +default");
    }

    @Test
    void matchingBlocksMergeAndTheLaterValueWins() {
        Nav2Parameters file = Nav2Parameters.parse("""
                /**: {ros__parameters: {width: 7, height: 7, resolution: 0.2}}
                a: {local_costmap: {local_costmap: {ros__parameters: {width: 3, height: 3}}}}
                /b/c/local_costmap/local_costmap: {ros__parameters: {width: 4}}
                /*/local_costmap/local_costmap: {ros__parameters: {height: 9}}
                collision_monitor: {ros__parameters: {observation_sources: [scan]}}
                """);
        assertThat(file.costmaps()).containsExactly("a/local_costmap/local_costmap", "b/c/local_costmap/local_costmap");
        assertThat(List.of("width", "height", "resolution").stream().map(file.costmap("/a/local_costmap")::get))
                .containsExactly(3, 9, 0.2);
        assertThat(file.costmap("c/local").get("height")).isEqualTo(7);
        assertThatThrownBy(() -> file.costmap("local_costmap")).hasMessageContaining("several costmaps");
        assertThatThrownBy(() -> file.costmap("global")).hasMessageContaining("no costmap 'global'");
    }

    @ParameterizedTest
    @CsvSource({"/**", "/**/local_costmap", "/*/local_costmap", "/local_costmap/*", "/**/local_costmap/local_costmap"})
    void aPatternAloneIsACostmap(String node) {
        Nav2Parameters file = Nav2Parameters.parse(node + ": {ros__parameters: {width: 7, plugins: []}}");
        assertThat(file.costmap("local_costmap").get("width")).isEqualTo(7);
    }

    @Test
    void anchorsAndMergeKeysAreExpanded() {
        Nav2Parameters file = Nav2Parameters.parse("""
                local_costmap/local_costmap: {ros__parameters: &base {width: 3, height: 4}}
                global_costmap/global_costmap: {ros__parameters: {width: 9, <<: *base}}
                """);
        assertThat(List.of("width", "height").stream().map(file.costmap("global")::get))
                .containsExactly(9, 4);
    }

    @Test
    void aPlaceholderTakesTheDefaultWithAWarning() {
        EffectiveParameters values = Nav2Parameters.parse("costmap: {ros__parameters: {robot_radius: $(var radius)}}")
                .effective("costmap");
        assertThat(values.settings().isDefault("robot_radius")).isTrue();
        assertThat(values.warnings()).singleElement().asString().contains("robot_radius", "launch file");
    }

    @Test
    void aSpeedFilterTakesItsScaleFromItsInfoServer() {
        CostmapSettings settings = Nav2Parameters.parse("""
                costmap:
                  ros__parameters:
                    filters: [slow]
                    slow: {plugin: "nav2_costmap_2d::SpeedFilter", filter_info_topic: /info}
                other_server: {ros__parameters: {filter_info_topic: other, type: 0}}
                info_server: {ros__parameters: {filter_info_topic: info, type: 2, base: 0.0, multiplier: 0.01}}
                """).costmap("costmap");
        assertThat(settings.get("slow.type")).isEqualTo(2);
        assertThat(settings.get("slow.multiplier")).isEqualTo(0.01);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            costmap: {ros__parameters: {width: 3.0}}                                      | :1: width is the double 3.0
            costmap: {ros__parameters: {plugins: [a]}}                                    | missing-plugin-type
            costmap: {ros__parameters: {obstacle_layer: {observation_sources: a, a.data_type: Cloud}}} | LaserScan or
            costmap: {ros__parameters: {resolution: .nan}}                                | :1: resolution must be
            costmap: {ros_parameters: {width: 3}}                                         | two underscores
            costmap: {width: 3}                                                           | not below ros__parameters
            costmap: {ros__parameters: {plugins: [{name: a}]}}                            | ROS 2 cannot hold
            ros__parameters: {width: 3}                                                   | no node above it
            amcl: {ros__parameters: {alpha1: 0.2}}                                        | no costmap in this file
            local_costmap: {ros__parameters: {width: 3}}                                  | costmap-node-name
            """)
    void whatNav2CouldNotLoadIsRefused(String yaml, String message) {
        assertThatThrownBy(() -> Nav2Parameters.parse(yaml).requireLoadable().costmap("costmap"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void nestedAndDottedKeysAreTheSame() {
        CostmapSettings truth =
                Nav2Parameters.read(Fixtures.data("warehouse_params.yaml")).costmap("local");
        Random random = new Random(1);
        for (int trial = 0; trial < 10; trial++) {
            StringBuilder yaml = new StringBuilder("costmap:\n  ros__parameters:\n");
            yaml.append(truth.layers().stream().collect(Collectors.joining(", ", "    plugins: [", "]\n")));
            truth.layers()
                    .forEach(layer -> yaml.append(
                            "    " + layer + ".plugin: '" + truth.kind(layer).plugin() + "'\n"));
            for (String key : truth.keys()) {
                Object value = truth.get(key);
                String[] parts = key.split("\\.", -1);
                StringBuilder line = new StringBuilder(parts[0]);
                int open = 0;
                for (int i = 1; i < parts.length; i++) {
                    boolean nest = random.nextBoolean();
                    line.append(nest ? ": {" : ".").append(parts[i]);
                    open += nest ? 1 : 0;
                }
                yaml.append("    " + line + ": " + (value instanceof String ? "'" + value + "'" : value)
                        + "}".repeat(open) + "\n");
            }
            CostmapSettings read = Nav2Parameters.parse(yaml.toString()).costmap("costmap");
            assertThat(read.keys().stream().map(read::get).toList())
                    .isEqualTo(truth.keys().stream().map(truth::get).toList());
        }
    }
}
