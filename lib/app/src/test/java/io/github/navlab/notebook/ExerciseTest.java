package io.github.navlab.notebook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.navlab.Fixtures;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.Yaml;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import tech.tablesaw.api.DoubleColumn;

class ExerciseTest {
    @TempDir
    Path folder;

    private static String verdict(String entry, Object answer) {
        return Exercise.read("q", Yaml.parse(Path.of("key.yaml"), entry)).verdict(Answer.of(answer));
    }

    private String check(String id, Object answer) {
        return AnswerKeys.check(id, Answer.of(answer), AnswerKeys.files(folder));
    }

    private void key(String name, String exercises) throws IOException {
        Fixtures.write(
                Files.createDirectories(folder.resolve("solutions")), name, "version: 1\nexercises: " + exercises);
    }

    @Test
    void anAnswerIsTakenAsTheLibraryGivesIt() {
        assertThat(List.of(
                        verdict("answer: 0.3", OptionalDouble.of(0.1 + 0.2)),
                        verdict("answer: 0.3", 0.3f),
                        verdict("answer: 3", OptionalInt.of(3)),
                        verdict("answer: none", OptionalDouble.empty()),
                        verdict("answer: Monday", DayOfWeek.MONDAY),
                        verdict("answer: monday", Optional.of(DayOfWeek.MONDAY)),
                        verdict("answer: true", true),
                        verdict("answer: [1, 2.5]", new Point(1, 2.5)),
                        verdict("answer: [1, 2.5]", List.of(1, 2.5)),
                        verdict("answer: [1, 2.5]", DoubleColumn.create("x", 1, 2.5)),
                        verdict("answer: [1, 2]", new long[] {1, 2}),
                        verdict("answer: [[1, 2], [3, 4]]", List.of(new Point(1, 2), new Point(3, 4))),
                        verdict("answer: [on_lane, monday]", List.of("On lane", DayOfWeek.MONDAY)),
                        verdict("answer: []", List.of()),
                        verdict("{answer: 0.2, tolerance: 0.01}", 0.21)))
                .containsOnly("✓ q: right.");
        assertThat(verdict("answer: [1, 2.5]", new Point(2.5, 1))).isEqualTo("✗ q: not right.");
        assertThat(verdict("answer: [1, 2.5]", 1)).isEqualTo("✗ q: not right. The answer is 2 numbers.");
        assertThat(verdict("answer: 1", OptionalDouble.empty())).contains("The answer is 1 number.");
        assertThat(verdict("answer: 1", Double.POSITIVE_INFINITY)).startsWith("✗");
    }

    @Test
    void onlyACorrectRoundingIsClose() {
        for (double rounded : new double[] {0.159, 0.16, 0.2}) {
            assertThat(verdict("answer: 0.158588", rounded)).isEqualTo("≈ q: close. Give more digits.");
        }
        for (double wrong : new double[] {0.158, 0.15, 0.1, 0, -0.16, 1}) {
            assertThat(verdict("answer: 0.158588", wrong)).startsWith("✗");
        }
        assertThat(verdict("answer: 834", 830)).startsWith("≈");
        assertThat(verdict("answer: 6", 10)).startsWith("✗");
        assertThat(verdict("answer: [15.455, 8.65]", new Point(15.5, 8.65))).startsWith("≈");
        assertThat(verdict("{answer: 0.247, mistakes: [{answer: 0.25, hint: The gap.}]}", 0.25))
                .isEqualTo("≈ q: close. Give more digits. If you did not round: The gap.");
    }

    @Test
    void integerDivisionIsRecognised() {
        String half = "{answer: 3.5, tolerance: 0.01, hint: Halve it.}";
        assertThat(verdict(half, 3)).startsWith("✗").contains("integer division");
        assertThat(verdict(half, 7)).isEqualTo("✗ q: not right. Halve it.");
    }

    @Test
    void theWorkingFoldersKeysComeFirstAndADamagedOneIsNamed() throws IOException {
        key("week 1.YML", "{größe: {answer: 2}, 1.10: {answer: 7}, 1.3: {answer: 5}}");
        assertThat(List.of(check("größe", 2), check("1.10", 7), check("1.3", 5), check("1.1", 37.5)))
                .allMatch(line -> line.startsWith("✓"));
        assertThat(check("Größe", 2)).startsWith("? Größe: not checked").contains("Did you mean 'größe'");
        key("week 2.yaml", "{größe: {answer: 3}}");
        assertThat(check("größe", 2)).containsSubsequence("week 2.yaml also has", "✓");
        key("week 2.yaml", "{a: {answer: 3, tolerence: 1}, b: {anser: 1}}");
        assertThat(check("a", 3)).containsSubsequence("week 2.yaml:2", "'tolerence' is ignored", "✓");
        assertThatThrownBy(() -> check("b", 1)).hasMessageContainingAll("week 2.yaml:2", "anser");
        key("week 2.yaml", "{a: [");
        assertThat(check("größe", 2)).containsSubsequence("skipped", "week 2.yaml:", "✓");
    }

    @Test
    void aKeyThatNobodyCouldPassIsRefused() {
        assertThatThrownBy(() -> verdict("{answer: 1, tolerance: -1}", 1)).hasMessageContaining("negative");
        assertThatThrownBy(() -> verdict("answer:", 1)).hasMessageContaining("empty");
    }

    @TestFactory
    Stream<DynamicTest> theCoursesChecksRejectMistakesAndNoRounding() {
        List<Exercise> all = AnswerKeys.files(folder).stream()
                .flatMap(key -> AnswerKeys.entries(key).entrySet().stream())
                .map(entry -> Exercise.read(entry.getKey(), entry.getValue()))
                .toList();
        assertThat(all).isNotEmpty().extracting(Exercise::id).doesNotHaveDuplicates();
        return all.stream()
                .map(exercise -> DynamicTest.dynamicTest(exercise.id(), () -> {
                    assertThat(exercise.verdict(Answer.of(Prelude.TODO))).startsWith("…");
                    assertThat(exercise.verdict(Answer.of(-12345.678)))
                            .startsWith("✗")
                            .contains(exercise.hint());
                    assertThat(exercise.mistakes())
                            .isNotEmpty()
                            .allSatisfy(mistake -> assertThat(exercise.verdict(mistake.answer()))
                                    .doesNotStartWith("✓")
                                    .contains(mistake.hint()));
                    for (MathContext digits : List.of(new MathContext(1), new MathContext(2), new MathContext(3))) {
                        Answer rounded = Answer.of(exercise.right().items().stream()
                                .map(item -> item instanceof Double ? new BigDecimal(item.toString(), digits) : item)
                                .toList());
                        assertThat(exercise.verdict(rounded)).matches("[✓≈].*");
                    }
                }));
    }
}
