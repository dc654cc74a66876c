package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.io.Text;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The phrases that the summaries of this package share. */
final class Words {
    private static final int LONGEST_LIST = 6;

    /** Metres. Each printed number of a transform moves a point by less than this. */
    private static final double TRANSFORM_ERROR = 1e-4;

    /** Seconds. Times between these are since 1970, not since the start of a run or in other units. */
    private static final double EARLIEST_DATE = 1e9;

    private static final double LATEST_DATE = 1e10;

    private Words() {}

    /** Empty for NaN, which stands for what a log does not tell. */
    static OptionalDouble known(double value) {
        return Double.isNaN(value) ? OptionalDouble.empty() : OptionalDouble.of(value);
    }

    /** A measured length, without rounding noise below a micrometre. */
    static String metres(double value) {
        return Text.measured(denoised(value)) + " m";
    }

    /** A limit that must be reached or passed. */
    static String atLeast(double value) {
        return Text.atLeast(denoised(value)) + " m";
    }

    /** The least printed value that is greater, for a limit that Open-RMF compares with {@code <}. */
    static String above(double value) {
        return Text.atLeast(denoised(value) + 1e-6) + " m";
    }

    /** A limit that must not be passed. */
    static String atMost(double value) {
        return Text.atMost(denoised(value)) + " m";
    }

    /** A value to set that is short and does not pass the limit, not even in its last bit. */
    static double roundedDown(double limit) {
        double rounded = Text.decimal(Text.atMost(limit));
        return rounded <= limit ? rounded : Text.decimal(Text.atMost(limit * (1 - 1e-9)));
    }

    /** A setting of the user's. */
    static String given(double value) {
        return Text.given(value) + " m";
    }

    private static double denoised(double value) {
        return Math.rint(value * 1e6) / 1e6;
    }

    static String place(Point point) {
        return Text.position(point.x(), point.y());
    }

    /** With the user's own digits, unless it has so many that it must have been computed. */
    static String placeAsGiven(Point point) {
        return denoised(point.x()) == point.x() && denoised(point.y()) == point.y()
                ? "(" + Text.given(point.x()) + ", " + Text.given(point.y()) + ")"
                : place(point);
    }

    static String percent(double share) {
        return share > 0 && share < 0.001
                ? "<0.1%"
                : share < 1 && share > 0.999 ? ">99.9%" : Text.format("%.1f%%", 100 * share);
    }

    /** "45.2 s", "1199 s (20 min)". */
    static String duration(double seconds) {
        return Text.measured(Math.rint(seconds * 1e3) / 1e3) + " s"
                + (seconds < 120
                        ? ""
                        : seconds < 7200
                                ? Text.format(" (%.0f min)", seconds / 60)
                                : Text.format(" (%.1f h)", seconds / 3600));
    }

    /** In the log's own seconds, and also as a date if it is one. */
    static String time(double seconds) {
        return Text.coordinate(seconds) + " s"
                + (seconds > EARLIEST_DATE && seconds < LATEST_DATE
                        ? " ("
                                + Instant.ofEpochSecond((long) seconds)
                                        .toString()
                                        .replace('T', ' ')
                                        .replace("Z", " UTC)")
                        : "");
    }

    static String list(Collection<?> items) {
        String first = items.stream().limit(LONGEST_LIST).map(Object::toString).collect(Collectors.joining(", "));
        int more = items.size() - LONGEST_LIST;
        return items.isEmpty() ? "none" : first + (more > 0 ? " and " + more + " more" : "");
    }

    /** "on lane 2 or 3", "at waypoint 1". */
    static String starts(List<PlanStart> starts) {
        Map<String, List<Integer>> byKind = new LinkedHashMap<>();
        for (PlanStart start : starts) {
            String kind = start.lane().isPresent()
                    ? "on lane "
                    : start.hasLocation() ? "on no lane, towards waypoint " : "at waypoint ";
            byKind.computeIfAbsent(kind, any -> new ArrayList<>())
                    .add(start.lane().orElse(start.waypoint()));
        }
        return starts.isEmpty()
                ? "nowhere"
                : byKind.entrySet().stream()
                        .map(kind -> kind.getKey() + list(kind.getValue()).replaceFirst(", (\\d+)$", " or $1"))
                        .collect(Collectors.joining(", or "));
    }

    static String sentence(String phrase) {
        return Character.toUpperCase(phrase.charAt(0)) + phrase.substring(1) + ".";
    }

    /** What to do about a level that the graph lacks. {@code fits} tells whether the poses would be on a level's lanes. */
    static String unknownLevel(NavGraph graph, String name, Predicate<NavLevel> fits) {
        List<String> fitting = graph.levels().stream()
                .filter(fits)
                .map(level -> Text.quote(level.name()))
                .toList();
        return (name.isEmpty()
                        ? "Make the robot report the name of its level. "
                                + Text.choices(
                                        name,
                                        graph.levels().stream()
                                                .map(NavLevel::name)
                                                .toList(),
                                        "levels")
                        : graph.noSuchLevel(name))
                + (fitting.isEmpty()
                        ? ""
                        : " The same coordinates are on the graph on " + list(fitting)
                                + ", so only the name is wrong.");
    }

    /** A name from a fleet config. One with a space may have a password folded into it, and is not repeated. */
    static String configName(String name) {
        return name.matches("\\S+") ? Text.quote(name) : "of that name";
    }

    static String yamlKey(String name) {
        return name.matches("(?!(?i)(null|true|false|yes|no|on|off|y|n)$)[A-Za-z_][\\w-]*")
                ? name
                : "'" + name.replace("'", "''") + "'";
    }

    /** With enough digits for points up to {@code reach} from the origin of the frame that it starts in. */
    static String transform(Similarity transform, double reach) {
        List<String> numbers = numbers(transform, reach);
        return "rotation " + numbers.get(0) + " rad ("
                + Text.measured(Math.rint(Math.toDegrees(transform.rotation().yaw()) * 1e3) / 1e3) + "°), scale "
                + numbers.get(1) + ", shift (" + numbers.get(2) + ")";
    }

    /** The same as a fleet config has it. */
    static String transformYaml(Similarity transform, double reach) {
        List<String> numbers = numbers(transform, reach);
        return "{rotation: " + numbers.get(0) + ", scale: " + numbers.get(1) + ", translation: [" + numbers.get(2)
                + "]}";
    }

    /** The distance from the origin to the farthest point, and at least 1. */
    static double reach(Stream<Point> points) {
        return points.mapToDouble(Point::length).reduce(1, Math::max);
    }

    private static List<String> numbers(Similarity transform, double reach) {
        // The error must be small in the units of both frames.
        double error = TRANSFORM_ERROR * Math.min(1, transform.scale());
        Point shift = transform.translation().xy();
        return List.of(
                within(transform.rotation().yaw(), error / (reach * transform.scale())),
                within(transform.scale(), error / reach),
                within(shift.x(), error) + ", " + within(shift.y(), error));
    }

    private static String within(double value, double error) {
        return BigDecimal.valueOf(value)
                .setScale((int) Math.ceil(-Math.log10(error)), RoundingMode.HALF_EVEN)
                .stripTrailingZeros()
                .toPlainString();
    }
}
