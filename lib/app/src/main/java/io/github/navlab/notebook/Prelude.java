package io.github.navlab.notebook;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.view.Display;
import io.github.navlab.view.Slider;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.knowm.xchart.internal.chartpart.Chart;

/** The short names that every notebook and {@code navlab shell} start with. */
public final class Prelude {
    /** Stands for an answer not yet given. */
    public static final double TODO = Double.NaN;

    private Prelude() {}

    /** A file of navlab's {@code data} folder, from whatever folder the program runs in. */
    public static Path sample(String name) {
        return Home.sample(name);
    }

    /** A point, in metres. */
    public static Point point(double x, double y) {
        return new Point(x, y);
    }

    /** A pose on the floor, in metres and radians. */
    public static PlanarPose pose(double x, double y, double yaw) {
        return new PlanarPose(x, y, yaw);
    }

    /** Evenly spaced values, {@code to} included if a step lands on it. Counted in decimals, so 0.1 + 0.2 is 0.3. */
    public static double[] range(double from, double to, double step) {
        Limits.positive(step, "A range's step");
        Limits.nonNegative(to - from, "A range's end minus its start");
        Limits.require((to - from) / step, Limits.TABLE_ROWS, "values", "Take a larger step.");
        BigDecimal first = BigDecimal.valueOf(from);
        BigDecimal stride = BigDecimal.valueOf(step);
        return IntStream.rangeClosed(0, (int) ((to - from) / step + 1e-9))
                .mapToDouble(
                        i -> first.add(stride.multiply(BigDecimal.valueOf(i))).doubleValue())
                .toArray();
    }

    /** Prints the values on one line, separated by spaces; arrays show their content. */
    public static void print(@Nullable Object... values) {
        System.out.println(Arrays.stream(values).map(Display::text).collect(Collectors.joining(" ")));
    }

    /**
     * Draws one chart for each of 1 to 200 values, and shows them behind a slider. The slider needs no running kernel,
     * so it also moves in exported HTML. Example: {@code slider("speed (m/s)", range(0.25, 1, 0.25), v -> reach(v))}.
     */
    public static Slider slider(String label, double[] values, DoubleFunction<? extends Chart<?, ?>> chart) {
        return Slider.of(label, values, chart);
    }

    /**
     * Shows a live slider that reruns {@code show} at each move, starting in the middle. It needs a running kernel.
     * A saved notebook keeps the last picture; exported HTML and the shell show the starting value.
     */
    public static void interact(String label, double min, double max, double step, DoubleFunction<?> show) {
        double[] values = range(min, max, step);
        if (values.length < 2) {
            throw new InputException("A live slider needs a step that fits between its two ends.");
        }
        new LiveSlider(label, min, max, step, values[values.length / 2], show).open();
    }

    /** Says whether a number answers an exercise, such as "2.1", and if not, gives a hint. */
    public static void check(String exercise, double answer) {
        check(exercise, (Object) answer);
    }

    /** Says whether these numbers, in order, answer an exercise. */
    public static void check(String exercise, double[] answer) {
        check(exercise, (Object) answer);
    }

    /**
     * Says whether a word, an enum constant, a point, an optional or a list answers an exercise. Letter case does not
     * matter, and an empty optional is the word "none". The answer keys are the YAML files in {@code solutions/} of the
     * working folder, and then navlab's own.
     */
    public static void check(String exercise, @Nullable Object answer) {
        print(AnswerKeys.check(
                exercise, Answer.of(answer), AnswerKeys.files(Path.of("").toAbsolutePath())));
    }
}
