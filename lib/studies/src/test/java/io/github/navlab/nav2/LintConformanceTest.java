package io.github.navlab.nav2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.navlab.Fixtures;
import io.github.navlab.costmap.CostmapSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LintConformanceTest {
    /** Reference values that upstream's source outdates, with the right ones. */
    private static final Map<String, Map<String, String>> OUTDATED = Map.of(
            // Persistent marks are drawn, so the reference's zero-voxel-decay ("the layer is blind") is wrong.
            "persistent-without-decay.yaml", Map.of("decay-model-persistent", "error"),
            // The reference calls it clean, which it is only from Kilted on.
            "../data/params/nav2_params_main.yaml", Map.of("relative-topic", "warning"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            against-source/alias_map       |        | false | yaml-alias           | Line 14, error yaml-alias
            against-source/duplicate_node  |        | true  | duplicate-key        | already written on line 1.
            against-source/duplicate_layer |        | false | duplicate-key        | error missing-plugin-type
            against-source/wildcard_last   |        | true  |                      | robot_radius is 0.4,
            against-source/empty_list      |        | false | empty-list           | filters is an empty list
            against-source/no_info_topic   |        | false | missing-filter-topic | keepout.filter_info_topic
            against-source/unchecked_types |        | false | wrong-parameter-type | has 3 errors
            against-source/costmap_typo    |        | true  | ignored-parameter    | 2 warnings
            against-source/persistent      |        | true  | decay-model-persistent | 1 error and 0 warnings
            against-source/humble_method2  | HUMBLE | true  | combination-method-invalid | 1 error
            against-source/humble_method2  | JAZZY  | true  |                      | no findings
            against-source/humble_method2  |        | true  | combination-method-invalid | On Humble,
            against-source/humble_method3  | HUMBLE | true  | combination-method-invalid | writes nothing
            against-source/humble_method3  | JAZZY  | true  | combination-method-invalid | uses 1
            relative-topic/relative_topic  | JAZZY  | true  | relative-topic       | 0 errors and 1 warning
            relative-topic/relative_topic  | KILTED | true  |                      | no findings
            frustum-frame/frustum_frame    |        | true  | frustum-frame        | ceiling
            wrong-class-suggested/stvl_wrong_package | | false | unknown-plugin    | Write 'spatio_temporal_voxel_layer/Spatio
            ../../reference/costmap/data/params/nav2_params_main | LYRICAL | true | | no findings
            """)
    void eachHardCaseGetsItsAnswer(String name, Nav2Release release, boolean loads, String rule, String text) {
        Nav2Parameters file = Nav2Parameters.read(Fixtures.hardCase("nav2/" + name + ".yaml"));
        LintReport lint = (release == null ? file : file.withRelease(release)).lint();
        assertThat(lint.canLoad()).isEqualTo(loads);
        assertThat(lint.toString()).contains(text);
        assertThat(lint.findings())
                .matches(all -> rule == null
                        ? all.isEmpty()
                        : all.stream().anyMatch(f -> f.rule().equals(rule)));
    }

    @Test
    void theHardCasesHaveUpstreamsValues() {
        assertThat(hardCase("wildcard_last").get("robot_radius")).isEqualTo(0.4);
        assertThat(hardCase("duplicate_node").get("resolution")).isEqualTo(0.1);
        assertThat(Stream.of("speed.base", "speed.multiplier").map(hardCase("speed_defaults")::get))
                .containsExactly(0.0, 1.0);
        assertThatThrownBy(() -> Nav2Parameters.read(Fixtures.hardCase("nav2/ros1-file/move_base_local.yaml")))
                .hasMessageContaining("a ROS 1 file");
    }

    private static CostmapSettings hardCase(String name) {
        return Nav2Parameters.read(Fixtures.hardCase("nav2/against-source/" + name + ".yaml"))
                .costmap("local");
    }

    @TestFactory
    Stream<DynamicTest> eachFileRaisesExactlyItsRules() {
        Path cases = Fixtures.reference("costmap/awkward/cases.json");
        return StreamSupport.stream(Fixtures.json(cases).path("cases").spliterator(), false)
                .map(each -> dynamicTest(each.path("file").asText(), () -> {
                    Nav2Parameters file = Nav2Parameters.read(
                            cases.resolveSibling(each.path("file").asText()));
                    assertFindings(file, each);
                    if (file.canLoad()) {
                        file.costmaps()
                                .forEach(name ->
                                        assertThat(file.costmap(name).layers()).isNotEmpty());
                    }
                }));
    }

    @TestFactory
    Stream<DynamicTest> eachSilentMistakeIsCaughtOnItsKey() throws IOException {
        Path mote = Fixtures.reference("costmap/data/params/mote_nav2_params.yaml");
        List<String> lines = Files.readAllLines(mote);
        EffectiveParameters local = Nav2Parameters.read(mote).effective("local");
        JsonNode cases = Fixtures.json(Fixtures.reference("costmap/awkward/cases.json"));
        return StreamSupport.stream(cases.path("mutations").spliterator(), false)
                .map(each -> dynamicTest(each.path("key").asText(), () -> {
                    String key = each.path("key").asText();
                    int index = key.endsWith(".plugin")
                            ? local.line("camera_layer.enabled").orElseThrow() - 2
                            : local.line(key).orElseThrow() - 1;
                    List<String> changed = new ArrayList<>(lines);
                    JsonNode value = each.path("value");
                    changed.set(index, value.isNull() ? "" : lines.get(index).replaceFirst(":.*", ": " + value));
                    Nav2Parameters file = Nav2Parameters.parse(String.join("\n", changed));
                    assertFindings(file, each);
                    assertThat(file.lint().findings())
                            .extracting(LintFinding::key)
                            .containsExactly(key);
                }));
    }

    private static void assertFindings(Nav2Parameters file, JsonNode expected) {
        Map<String, String> wanted = expected.path("findings").properties().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, rule -> rule.getValue().asText()));
        assertThat(file.lint().findings().stream()
                        .map(f -> Map.entry(f.rule(), f.severity().name().toLowerCase(Locale.ROOT)))
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(
                        OUTDATED.getOrDefault(expected.path("file").asText(), wanted)
                                .entrySet());
    }
}
