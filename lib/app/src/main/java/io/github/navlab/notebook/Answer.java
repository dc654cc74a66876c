package io.github.navlab.notebook;

import io.github.navlab.io.Text;
import io.github.navlab.io.Yaml;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** An answer to an exercise: some numbers, or else a word. */
record Answer(List<Double> numbers, String word) {
    static Answer of(double... numbers) {
        return new Answer(Arrays.stream(numbers).boxed().toList(), "");
    }

    static Answer of(String word) {
        return new Answer(List.of(), word.strip().toLowerCase(Locale.ROOT).replaceAll("[\\s_]+", " "));
    }

    static Answer of(Yaml written) {
        if (written.isList()) {
            return of(written.items().stream().mapToDouble(Yaml::number).toArray());
        }
        return !written.isQuoted() && !Double.isNaN(Text.decimal(written.text()))
                ? of(written.number())
                : of(written.text());
    }

    boolean isMissing() {
        return word.isEmpty() && numbers.stream().allMatch(number -> number.isNaN());
    }

    boolean matches(Answer other, double tolerance) {
        return word.equals(other.word)
                && numbers.size() == other.numbers.size()
                && IntStream.range(0, numbers.size())
                        .allMatch(i -> Math.abs(numbers.get(i) - other.numbers.get(i)) <= tolerance);
    }

    /** Whether each number is the right one with its fraction cut off, or the zero that 1 / 4 * 100 gives. */
    boolean isTruncationOf(Answer right) {
        return !numbers.isEmpty()
                && numbers.size() == right.numbers.size()
                && IntStream.range(0, numbers.size())
                        .allMatch(i -> numbers.get(i) == 0
                                || numbers.get(i) == right.numbers.get(i).longValue());
    }
}
