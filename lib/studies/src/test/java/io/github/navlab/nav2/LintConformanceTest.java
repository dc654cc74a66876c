package io.github.navlab.nav2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.navlab.Fixtures;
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
import org.junit.jupiter.api.TestFactory;

class LintConformanceTest {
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
                .containsExactlyInAnyOrderElementsOf(wanted.entrySet());
    }
}
