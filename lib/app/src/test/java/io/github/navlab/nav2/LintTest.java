package io.github.navlab.nav2;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.navlab.Fixtures;
import io.github.navlab.cli.Run;
import io.github.navlab.io.InputFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.CsvSource;

class LintTest {
    private static final String CLEAN = InputFiles.text(Fixtures.data("warehouse_params.yaml"));

    /** The warehouse file with a block that sorts last, and so overrides keys of its local costmap. */
    private static String changed(String keys) {
        return CLEAN + "local_costmap/local_costmap:\n  ros__parameters: {"
                + keys.replace("CAM", "camera_layer").replace("LID", "lidar_layer") + "}\n";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CAM.plugin: "costmap_2d::Anything"                          | unknown-plugin error
            CAM.plugin: "nav3_costmap_2d::VoxelLayer"                   | unknown-plugin error
            CAM.plugin: "acme::FogLayer"                                | unknown-plugin warning
            CAM.plugin: "nav2_costmap_2d::DenoiseLayer"                 |
            filters: [zones]                                            | missing-plugin-type error
            plugins: [LID, inflation_layer]                             | layer-not-listed warning
            plugins: $(var layers)                                      |
            CAM.voxel_decay: 5                                          | wrong-parameter-type error
            CAM.voxel_decay: 0                                          | wrong-parameter-type error, zero-voxel-decay error
            CAM.enabled: "true"                                         | wrong-parameter-type error
            CAM.observation_sources: [camera]                           | wrong-parameter-type error
            footprint: [[1, 1], [1, 0], [0, 0]]                         | wrong-parameter-type error
            CAM: {enabled: false, voxel_decay: 0.0}                     |
            CAM: {enabled: DEPTH_ON, voxel_decay: 0.0}                 | zero-voxel-decay error
            CAM: {voxel_decay: MY_DECAY, decay_model: $(var model)}     |
            CAM.camera: {clear_after_reading: MY_FLAG, filter: MY_FILTER} |
            CAM.observation_sources: $(var sources)                     |
            CAM.voxel_decai: 1.0                                        | ignored-parameter warning
            CAM.camera.voxel_decay: 1.0                                 | ignored-parameter warning
            CAM.origin_z: 0.0                                           | ignored-parameter warning
            CAM: {my_note: 1, transform_tolerance: 0.1}                 |
            CAM.observation_sources: camera rear                        | source-not-defined error
            CAM.rear.topic: rear                                        | source-not-listed warning
            CAM.decay_model: 2                                          | decay-model-persistent error
            CAM.decay_model: 1                                          | exponential-never-expires error
            CAM: {decay_model: 1, camera: {clearing: true, decay_acceleration: 1.0}} | exponential-never-expires warning
            CAM.voxel_decay: 0.19                                       | zero-voxel-decay error
            CAM.voxel_decay: 0.2                                        |
            CAM.camera.clear_after_reading: off                         | stale-buffer-remarks error
            CAM.camera: {clear_after_reading: off, marking: false}      |
            CAM.camera.filter: Voxel                                    | filter-none error
            CAM: {observation_sources: camera b, b: {filter: none, clear_after_reading: y}} | filter-none warning
            CAM.combination_method: 0                                   | combination-overwrite error
            CAM.combination_method: 0, track_unknown_space: true        | combination-overwrite warning
            LID.combination_method: 0                                   |
            CAM.combination_method: 2                                   | combination-method-invalid error
            LID.combination_method: 3                                   | combination-method-invalid warning
            CAM.mapping_mode: true                                      | mapping-mode-on error
            CAM.camera.clearing: true                                   | frustum-clearing-inert warning
            CAM.camera: {clearing: y, data_type: LaserScan, min_z: 10.0} | frustum-implausible warning
            CAM.camera: {clearing: y, decay_acceleration: 1., horizontal_fov_angle: 6.3} | frustum-implausible warning
            CAM.camera: {clearing: y, decay_acceleration: 1., horizontal_fov_angle: 6.3, model_type: 1} |
            CAM.voxel_size: 0.051                                       | voxel-coarser-than-cell warning
            CAM.camera.min_obstacle_height: 0.18                        | height-band-empty error
            LID.max_obstacle_height: 0.0                                | height-band-empty error
            LID.scan.clearing: false                                    | no-clearing-source warning
            LID.scan: {data_type: PointCloud2, min_obstacle_height: 0.1} | voxel-layer-cannot-clear warning
            LID.scan.obstacle_max_range: 3.1                            | raytrace-shorter-than-marking warning
            LID: {plugin: "nav2_costmap_2d::VoxelLayer", z_voxels: 17}  | voxel-grid-too-short warning
            LID: {plugin: "nav2_costmap_2d::VoxelLayer", scan.data_type: PointCloud2} |
            plugins: [LID, inflation_layer, CAM]                        | layer-order error
            plugins: [LID, CAM, map, inflation_layer], map.plugin: "nav2_costmap_2d::StaticLayer" | layer-order error
            plugins: [LID, CAM, map, inflation_layer], map.plugin: "nav2_costmap_2d::StaticLayer", use_maximum: true |
            inflation_layer.inflation_radius: 0.3                       | inflation-radius-too-small warning
            footprint: "[[0.6, 0.6], [0.6, -0.6], [-0.6, -0.6], [-0.6, 0.6]]" | inflation-radius-too-small warning
            filters: [box], box: {plugin: "nav2_costmap_2d::PluginContainerLayer", plugins: [a]} | missing-plugin-type error, unknown-plugin warning
            CAM: {decay_model: -1, voxel_decay: -1.0}                   | decay-model-persistent error
            CAM.voxel_size: 0.0                                         | invalid-value error
            CAM.voxel_decay: .nan                                       | invalid-value error
            resolution: -0.05                                           | voxel-coarser-than-cell warning, invalid-value error
            CAM.camera.data_type: Pointcloud2                           | unknown-data-type error
            CAM.camera: {clearing: y, decay_acceleration: 1., sensor_frame: d435_link} | frustum-frame warning
            CAM.camera: {clearing: y, decay_acceleration: 1., sensor_frame: d435_Optical_frame} |
            CAM.camera: {clearing: y, decay_acceleration: 1., sensor_frame: velodyne, model_type: 1} |
            CAM.camera.sensor_frame: d435_link                          |
            LID.scan.topic: <robot_namespace>/scan                      |
            footprint_pading: 0.1                                       | ignored-parameter warning
            cost_scaling_factor: 3.0                                    | ignored-parameter warning
            static_map: false                                           | ignored-parameter warning
            inflation_layer.robot_radius: 0.4                           | ignored-parameter warning
            use_sim_time: true, introspection_mode: disabled            |
            map_vis_z: 1                                                | wrong-parameter-type error
            filters: []                                                 | empty-list error
            filters: [z], z.plugin: "nav2_costmap_2d::BinaryFilter"     | missing-filter-topic error
            filters: [z], z: {plugin: "nav2_costmap_2d::SpeedFilter", filter_info_topic: /i, transform_tolerance: 1} | wrong-parameter-type error
            CAM.voxel_size: "5e-2"                                      |
            CAM.voxel_size: "0.05"                                      | wrong-parameter-type error
            """)
    void oneChangeRaisesItsRule(String keys, String expected) {
        assertThat(Nav2Parameters.parse(changed(keys)).lint().findings().stream()
                        .map(finding ->
                                finding.rule() + " " + finding.severity().name().toLowerCase(Locale.ROOT))
                        .collect(Collectors.joining(", ")))
                .isEqualTo(expected == null ? "" : expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            LID.combination_method: 2 | combination-method-invalid | warning | error   | -       | -       | -
            LID.combination_method: 3 | combination-method-invalid | warning | error   | warning | warning | warning
            LID.scan.topic: scan      | relative-topic             | warning | warning | warning | -       | -
            CAM.camera.topic: points  | relative-topic             | warning | warning | warning | warning | warning
            plugins: [m, LID, CAM, inflation_layer], m: {plugin: "nav2_costmap_2d::StaticLayer", transform_tolerance: 1} | wrong-parameter-type | warning | error | error | error | -
            inflation_layer.plugin: "nav2_costmap_2d::LegacyInflationLayer" | unknown-plugin | warning | error | error | error | -
            """)
    void aFindingDependsOnTheRelease(ArgumentsAccessor row) {
        Nav2Parameters file = Nav2Parameters.parse(changed(row.getString(0)));
        int column = 2;
        for (Nav2Parameters read : Stream.concat(
                        Stream.of(file), Stream.of(Nav2Release.values()).map(file::withRelease))
                .toList()) {
            LintReport lint = read.lint();
            String severity = row.getString(column++);
            assertThat(lint.findings().stream().map(f -> f.rule() + " " + f.severity()))
                    .containsExactlyElementsOf(
                            severity.equals("-")
                                    ? List.of()
                                    : List.of(row.getString(1) + " " + severity.toUpperCase(Locale.ROOT)));
        }
        assertThat(file.lint().findings().get(0).message()).containsAnyOf("On Humble", "STVL");
    }

    @Test
    void theReleaseIsAFlagAndMessagesNameFlags(@TempDir Path folder) {
        Path file = Fixtures.write(folder, "p.yaml", changed("LID.scan.topic: scan, CAM.plugin: acme/Fog"));
        assertThat(Run.navlab("lint", file).out())
                .contains("On Humble and Jazzy", "'/local_costmap/scan'", "with --release", "with --plugin.");
        assertThat(Run.navlab("lint", file, "--release", "kilted", "--json").out())
                .contains("with --plugin.", "\"release\":\"kilted\"")
                .doesNotContain("relative-topic");
    }

    @Test
    void aFindingGivesLineConsequenceAndFixAndAnErrorExitsOne(@TempDir Path folder) {
        Path file = Fixtures.write(folder, "p.yaml", CLEAN.replace("clear_after_reading: true", ""));
        Run run = Run.navlab("lint", file, "--json");
        assertThat(run.exit()).isEqualTo(1);
        var finding = run.json().path("findings").get(0);
        assertThat(finding.path("rule").asText()).isEqualTo("stale-buffer-remarks");
        assertThat(finding.path("severity").asText()).isEqualTo("error");
        assertThat(finding.path("key").asText()).isEqualTo("camera_layer.camera.clear_after_reading");
        assertThat(CLEAN.lines().toList().get(finding.path("line").asInt() - 1)).endsWith(" camera:");
        assertThat(finding.path("message").asText()).contains("false by default", "for ever", "Set it to true");

        Run quiet = Run.navlab("lint", file, "--disable", "stale-buffer-remarks");
        assertThat(quiet.exit()).isZero();
        assertThat(quiet.out()).contains("hide 1 finding");
        assertThat(Run.navlab("lint", file, "--disable", "stale-buffer-remark").err())
                .contains("Did you mean 'stale-buffer-remarks'");
    }

    @Test
    void anUnknownDataTypeIsNeverReportedAsFine(@TempDir Path folder) {
        Run run = Run.navlab("lint", Fixtures.write(folder, "p.yaml", changed("CAM.camera.data_type: Pointcloud2")));
        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.out()).contains("would not start", "Write LaserScan or PointCloud2");
    }

    @Test
    void aDeclaredPluginIsReportedAsNotSimulated(@TempDir Path folder) {
        Path file = Fixtures.write(folder, "p.yaml", changed("CAM.plugin: \"acme::FogLayer\""));
        assertThat(Run.navlab("lint", file).exit()).isZero();
        Run run = Run.navlab("lint", file, "--plugin", "acme::FogLayer", "--effective");
        assertThat(run.out())
                .startsWith("p.yaml has no findings, with 1 layer not checked.")
                .contains("camera_layer: not simulated");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [[1, 1], [1, -1], [-1, 0]]       | 0
            [ [1e-1,1.], [.5,-1], [-1,0] ]   | 0
            []                               | 0
            [[1, 1], [1, -1], [-1, 0]        | 1
            [[1, 1], [1, -1]]                | 1
            [[0,5, 1], [1, -1], [-1, 0]]     | 1
            [[5e99, 1], [1, -1], [-1, 0]]    | 1
            """)
    void aFootprintThatGivesWayToTheRadiusIsWarnedOf(String footprint, int warnings) {
        Nav2Parameters parameters = Nav2Parameters.parse(changed("footprint: \"" + footprint + "\""));
        assertThat(parameters.warnings())
                .hasSize(warnings)
                .allMatch(warning -> warning.contains("robot_radius, which is 0.3"));
        assertThat(parameters.lint().hasErrors()).isFalse();
    }
}
