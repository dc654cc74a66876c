package io.github.navlab.nav2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.navlab.Fixtures;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
    void matchingBlocksMergeInSortedOrder() {
        Nav2Parameters file = Nav2Parameters.parse("""
                /**: {ros__parameters: {width: 7, height: 7, resolution: 0.2}}
                a: {local_costmap: {local_costmap: {ros__parameters: {width: 3, height: 3}}}}
                /b/c/local_costmap/local_costmap: {ros__parameters: {width: 4}}
                /*/local_costmap/local_costmap: {ros__parameters: {height: 9}}
                collision_monitor: {ros__parameters: {observation_sources: [scan]}}
                """);
        assertThat(file.costmaps()).containsExactly("a/local_costmap/local_costmap", "b/c/local_costmap/local_costmap");
        assertThat(List.of("width", "height", "resolution").stream().map(file.costmap("/a/local_costmap")::get))
                .containsExactly(3, 3, 0.2);
        assertThat(file.warnings()).singleElement().asString().contains("height is 3", "directly takes 9, from line 4");
        assertThat(file.costmap("c/local").get("height")).isEqualTo(7);
        assertThatThrownBy(() -> file.costmap("local_costmap")).hasMessageContaining("several costmaps");
        assertThatThrownBy(() -> file.costmap("global")).hasMessageContaining("no costmap 'global'");
    }

    @ParameterizedTest
    @CsvSource({"/**", "/**/local_costmap", "/*/local_costmap", "/local_costmap/*", "/**/local_costmap/local_costmap"})
    void aPatternAloneIsACostmap(String node) {
        Nav2Parameters file =
                Nav2Parameters.parse(node + ": {ros__parameters: {width: 7, plugins: [a], a.plugin: x/Y}}");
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
            costmap: {ros__parameters: {resolution: .nan}}                                | :1: resolution is .nan
            costmap: {ros_parameters: {width: 3}}                                         | two underscores
            costmap: {ros_parameters: {depth: {voxel_decay: 1.0}}}                        | two underscores
            costmap: {width: 3}                                                           | not below ros__parameters
            costmap: {ros__parameters: {plugins: [{name: a}]}}                            | ROS 2 cannot hold
            ros__parameters: {width: 3}                                                   | no node above it
            amcl: {ros__parameters: {alpha1: 0.2}}                                        | no costmap in this file
            {static_map: true, global_frame: map}                                         | a ROS 1 file
            local_costmap: {plugins: [{name: a, type: "costmap_2d::VoxelLayer"}]}         | a ROS 1 file
            local_costmap: {ros__parameters: {width: 3}}                                  | costmap-node-name
            """)
    void whatNav2CouldNotLoadIsRefused(String yaml, String message) {
        assertThatThrownBy(() -> Nav2Parameters.parse(yaml).requireLoadable().costmap("costmap"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a: {ros__parameters: {x: &x [1], y: *x}}                 | yaml-alias      | false
            a: {ros__parameters: {x: &x {p: {q: 1}}, y: {<<: *x}}}   | yaml-alias      | false
            a: {ros__parameters: {x: &x {p: [1]}, y: {<<: *x, p: 2}}} |                | true
            a: {ros__parameters: {x: &x 1, y: *x}}                   |                 | true
            a: {ros__parameters: {x: 1, x: 2}}                       | duplicate-key   | true
            a: {ros__parameters: {x: {p: 1}, x: {p: 1, q: 2}}}       |                 | true
            a: {ros__parameters: {docks: []}}                        | empty-list      | false
            a: {ros__parameters: {speeds: [0.5, 0]}}                 | not-a-parameter | false
            a: {ros__parameters: {corners: [[1, 2], [3, 4]]}}        | not-a-parameter | false
            a: {ros_parameters: {x: 1}}                              | not-a-parameter | false
            a: 1                                                     | not-a-parameter | false
            a: {ros__parameters: {x:\t1}}                            | tab-character   | false
            """)
    void aFaultInAnotherNodeIsFoundButOnlyWarnsAStudy(String node, String rule, boolean loads) {
        Nav2Parameters file = Nav2Parameters.parse(InputFiles.text(Fixtures.data("warehouse_params.yaml")) + node);
        assertThat(file.lint().findings().stream().map(LintFinding::rule))
                .containsExactlyElementsOf(Stream.ofNullable(rule).toList());
        assertThat(file.canLoad()).isEqualTo(loads);
        assertThat(file.effective("local").warnings()).hasSize(loads ? 0 : 1);
        assertThat(file.warnings()).hasSize(loads && node.contains("*") ? 1 : 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            LAYER
            {ros__parameters: {LAYER}}
            {/**: {ros__parameters: {LAYER}}}
            {local_costmap: {local_costmap: {ros__parameters: {LAYER}}}}
            """)
    void aFragmentsLayerCanBeStudied(String frame) {
        String layer = "depth: {voxel_decay: 7.0, observation_sources: cam, cam: {topic: /points}}";
        EffectiveParameters values =
                Nav2Parameters.parse(frame.replace("LAYER", layer)).despiteFaults("local");
        assertThat(values.requireLoadable("depth").settings().layers()).containsExactly("depth");
        assertThat(values.settings().number("depth.voxel_decay")).isEqualTo(7);
        assertThat(values.warnings()).singleElement().asString().contains("fragment");
    }

    @Test
    void aBareFragmentWithAKeyOfRos1IsStudiedButWouldNotLoad() {
        Nav2Parameters file = Nav2Parameters.parse(
                "depth: {plugin: " + LayerKind.STVL.plugin() + ", observation_sources: a, a: {voxel_filter: true}}");
        assertThat(file.costmap("local").layers()).containsExactly("depth");
        assertThat(file.canLoad()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"a/local_costmap/local_costmap, /a/local_costmap/scan", "/**, /local_costmap/scan", "a/costmap,"})
    void aSourceWithoutATopicSubscribesToItsNameBelowTheCostmap(String node, String topic) {
        List<LintFinding> findings = Nav2Parameters.parse(node + ": {ros__parameters: {plugins: [o], o: {plugin: '"
                        + LayerKind.OBSTACLE.plugin()
                        + "', observation_sources: scan, scan: {clearing: y, max_obstacle_height: 2.0}}}}")
                .lint()
                .findings();
        assertThat(findings)
                .hasSize(topic == null ? 0 : 1)
                .allMatch(f -> f.message().contains("to '" + topic + "'"));
    }

    @Test
    void aFilterWithoutItsTopicStopsNav2ButNotASimulation() {
        Nav2Parameters file = Nav2Parameters.parse(
                "costmap: {ros__parameters: {filters: [z], z.plugin: '" + LayerKind.KEEPOUT.plugin() + "'}}");
        assertThat(file.canLoad()).isFalse();
        assertThat(file.costmap("costmap").filters()).containsExactly("z");
        assertThat(file.effective("costmap").warnings())
                .singleElement()
                .asString()
                .contains("filter_info_topic");
    }

    @Test
    void theManualHasARowForEachDifferenceBetweenReleases() {
        assertThat(InputFiles.text(Fixtures.ROOT.resolve("docs/lint.md"))
                        .lines()
                        .filter(line -> line.matches("[|] (Humble|Jazzy|Kilted|Lyrical)\\b.*")))
                .hasSameSizeAs(ReleaseDifference.values());
    }

    @Test
    void despiteFaultsAValueCountsAsItIsMeant() {
        String text = InputFiles.text(Fixtures.data("warehouse_params.yaml"));
        EffectiveParameters values = Nav2Parameters.parse(
                        text.replace("width: 3", "width: 4.0").replace("voxel_decay: 5.0", "voxel_decay: 6"))
                .withRelease(Nav2Release.JAZZY)
                .despiteFaults("local");
        assertThat(List.of("width", "camera_layer.voxel_decay").stream().map(values.settings()::get))
                .containsExactly(4, 6.0);
        assertThat(values.settings().release()).hasValue(Nav2Release.JAZZY);
        assertThat(values.requireLoadable("lidar_layer").warnings()).hasSize(2);
        assertThatThrownBy(() -> values.requireLoadable("camera_layer")).hasMessageContaining("Write 6.0");
    }

    /** Cuts a dotted key at some of its dots. */
    @SuppressWarnings("unchecked")
    private static void put(Map<String, Object> tree, String key, Object value, Random random) {
        int dot = key.indexOf('.', random.nextInt(key.length()));
        if (dot < 0) {
            tree.put(key, value instanceof String ? "'" + value + "'" : value);
        } else {
            Object below = tree.computeIfAbsent(key.substring(0, dot), name -> new HashMap<>());
            put((Map<String, Object>) below, key.substring(dot + 1), value, random);
        }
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
            Map<String, Object> tree = new HashMap<>();
            truth.keys().forEach(key -> put(tree, key, truth.get(key), random));
            tree.forEach((key, value) ->
                    yaml.append("    " + key + ": " + value.toString().replace("=", ": ") + "\n"));
            CostmapSettings read = Nav2Parameters.parse(yaml.toString()).costmap("costmap");
            assertThat(read.keys().stream().map(read::get).toList())
                    .isEqualTo(truth.keys().stream().map(truth::get).toList());
        }
    }

    @Test
    void aRepeatedKeyThatDropsTheOnlyCostmapIsNamed() {
        Nav2Parameters file = Nav2Parameters.parse("""
                local_costmap: {local_costmap: {ros__parameters: {width: 3}}}
                local_costmap: {local_costmap_client: {ros__parameters: {use_sim_time: true}}}
                """);
        assertThat(file.lint().findings()).extracting(LintFinding::rule).containsExactly("duplicate-key");
        assertThatThrownBy(() -> file.costmap("local")).hasMessageContaining("already written on line 1");
    }
}
