package io.github.navlab.notebook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.navlab.Fixtures;
import io.github.navlab.io.Yaml;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class PreludeTest {
    @Test
    void aRangeCountsInDecimals() {
        assertThat(Prelude.range(0, 0.3, 0.1)).containsExactly(0, 0.1, 0.2, 0.3);
        assertThat(Prelude.range(1, 2, 0.75)).containsExactly(1, 1.75);
        assertThatThrownBy(() -> Prelude.range(0, 1, 0)).hasMessageContaining("above zero");
        assertThatThrownBy(() -> Prelude.range(0, 1, 1e-12)).hasMessageContaining("limit");
    }

    @Test
    void aSampleIsFoundOrItsNearMissNamed() {
        assertThat(Prelude.sample("warehouse_truth.tum")).isEqualTo(Fixtures.data("warehouse_truth.tum"));
        assertThatThrownBy(() -> Prelude.sample("warehouse_truth.txt"))
                .hasMessageContaining("Did you mean 'warehouse_truth.tum'?");
    }

    @Test
    void aCheckRecognisesIntegerDivision() {
        Exercise half =
                new Exercise("1.1", Yaml.parse(Path.of("key.yaml"), "{answer: 3.5, tolerance: 0.01, hint: Halve it.}"));
        assertThat(half.verdict(Answer.of(3))).startsWith("✗ 1.1").contains("integer division");
        assertThat(half.verdict(Answer.of(7))).isEqualTo("✗ 1.1: not right. Halve it.");
        assertThat(half.verdict(Answer.of(3.505))).isEqualTo("✓ 1.1: right.");
    }

    @TestFactory
    Stream<DynamicTest> everyCheckRejectsWrongAnswers() {
        assertThat(Exercise.all()).isNotEmpty();
        return Exercise.all().values().stream()
                .map(exercise -> DynamicTest.dynamicTest(exercise.id(), () -> {
                    assertThat(exercise.verdict(Answer.of(Prelude.TODO))).startsWith("…");
                    assertThat(exercise.verdict(Answer.of(-12345.678))).startsWith("✗");
                    assertThat(exercise.mistakes())
                            .isNotEmpty()
                            .allSatisfy(mistake -> assertThat(exercise.verdict(Answer.of(mistake.get("answer"))))
                                    .startsWith("✗")
                                    .contains(mistake.get("hint").text().strip()));
                }));
    }

    @Test
    void errorsLoseOnlyNavlabsFrames() {
        assertThat(Errors.forUsers("E: bad\n\tat io.github.navlab.X.y(X.java:1)\n"))
                .isEqualTo("E: bad");
        assertThat(Errors.forUsers("E: bad\n\tat .(#3:1)\n")).contains("#3");
        assertThat(Errors.forUsers("E: Java heap space")).contains("NAVLAB_HEAP");
    }
}
