package io.github.navlab.notebook;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.Text;
import io.github.navlab.io.Yaml;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** An answer to an exercise, as a flat list in which each item is a {@code Double} or a word. */
record Answer(List<Object> items) {
    /** What an empty {@code Optional} says. */
    private static final String NONE = "none";

    /** Digits beyond these are the noise of binary arithmetic, as in 0.1 + 0.2. */
    private static final MathContext MEANT_DIGITS = new MathContext(14);

    static Answer of(@Nullable Object value) {
        return new Answer(flattened(value).toList());
    }

    private static Stream<Object> flattened(@Nullable Object value) {
        if (value == null) {
            return Stream.of("");
        }
        if (value instanceof Number number) {
            return Stream.of(
                    meant(value instanceof Float ? Double.parseDouble(value.toString()) : number.doubleValue()));
        }
        return parts(value)
                .map(parts -> parts.flatMap(Answer::flattened))
                .orElseGet(() ->
                        Stream.of(word(value instanceof Enum<?> constant ? constant.name() : value.toString())));
    }

    /** What a container holds; empty for a word. */
    private static Optional<Stream<?>> parts(Object value) {
        Stream<?> parts = null;
        if (value instanceof Yaml written) {
            boolean isNumber = !written.isList() && !written.isQuoted() && !Double.isNaN(Text.decimal(written.text()));
            parts = written.isList()
                    ? written.items().stream()
                    : Stream.of(isNumber ? written.number() : written.text());
        } else if (value instanceof Optional<?> optional) {
            parts = Stream.of(optional.isPresent() ? optional.get() : NONE);
        } else if (value instanceof OptionalDouble optional) {
            parts = Stream.of(optional.stream().boxed().findAny());
        } else if (value instanceof OptionalInt optional) {
            parts = Stream.of(optional.stream().boxed().findAny());
        } else if (value instanceof OptionalLong optional) {
            parts = Stream.of(optional.stream().boxed().findAny());
        } else if (value instanceof Point point) {
            parts = Stream.of(point.x(), point.y());
        } else if (value instanceof Vector3 vector) {
            parts = Stream.of(vector.x(), vector.y(), vector.z());
        } else if (value instanceof PlanarPose pose) {
            parts = Stream.of(pose.x(), pose.y(), pose.yaw());
        } else if (value instanceof Iterable<?> items && !(value instanceof Path)) {
            parts = StreamSupport.stream(items.spliterator(), false);
        } else if (value.getClass().isArray()) {
            parts = IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i));
        }
        return Optional.ofNullable(parts);
    }

    private static String word(String text) {
        return text.strip().toLowerCase(Locale.ROOT).replaceAll("[\\s_]+", " ");
    }

    private static double meant(double number) {
        return Double.isFinite(number) ? new BigDecimal(number, MEANT_DIGITS).doubleValue() : number;
    }

    boolean isMissing() {
        return items.stream().allMatch(item -> item.equals("") || item.equals(Double.NaN));
    }

    /** The kind of answer, such as "2 numbers" or "1 word". */
    String shape() {
        long numbers = items.stream().filter(Double.class::isInstance).count();
        return Text.count(items.size(), numbers == items.size() ? "number" : numbers == 0 ? "word" : "value");
    }

    boolean matches(Answer right, double tolerance) {
        return agrees(right, (given, wanted) -> isWithin(given, wanted, tolerance));
    }

    /** Whether each number matches, or is the right one rounded to fewer digits. Zero is no rounding of anything. */
    boolean isRoundingOf(Answer right, double tolerance) {
        return agrees(right, (given, wanted) -> isWithin(given, wanted, tolerance) || isRounded(given, wanted));
    }

    /** Whether each number is the right one with its fraction cut off, or the zero that 1 / 4 * 100 gives. */
    boolean isTruncationOf(Answer right) {
        return agrees(right, (given, wanted) -> given == 0 || given == wanted.longValue());
    }

    private boolean agrees(Answer other, BiPredicate<Double, Double> numbersAgree) {
        return items.size() == other.items.size()
                && IntStream.range(0, items.size())
                        .allMatch(i ->
                                (items.get(i) instanceof Double given && other.items.get(i) instanceof Double wanted)
                                        ? numbersAgree.test(given, wanted)
                                        : items.get(i).equals(other.items.get(i)));
    }

    private static boolean isWithin(double given, double wanted, double tolerance) {
        return meant(wanted - tolerance) <= given && given <= meant(wanted + tolerance);
    }

    private static boolean isRounded(double given, double wanted) {
        if (given == 0 || !Double.isFinite(given)) {
            return false;
        }
        BigDecimal typed = BigDecimal.valueOf(given).stripTrailingZeros();
        BigDecimal exact = BigDecimal.valueOf(wanted);
        // School rounds a half up, and Python rounds it to the even digit.
        return Stream.of(RoundingMode.HALF_UP, RoundingMode.HALF_EVEN)
                .flatMap(mode -> Stream.of(
                        exact.setScale(Math.max(0, typed.scale()), mode),
                        exact.round(new MathContext(typed.precision(), mode))))
                .anyMatch(rounded -> rounded.compareTo(typed) == 0);
    }
}
