package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** One thing that {@link GraphAudit} noticed. */
public final class GraphFinding {
    /** What it is about, gravest first. */
    public enum Kind {
        /** A level is still in pixels. */
        NO_MEASUREMENT,
        /** Waypoints cannot be reached from the main part of the graph, or cannot be left for it. */
        DISCONNECTED,
        /** Lanes touch, nearly touch or cross without a shared waypoint. */
        LOOKS_JOINED,
        /** Open-RMF never reads a setting, or it names what the graph lacks. */
        UNREAD_SETTING,
        /** A level's transform is missing, or its reference coordinates are faulty. */
        BAD_TRANSFORM,
        /** Two corridors side by side become ambiguous at some distance. */
        PARALLEL_LANES,
        /** A lane has no line to project onto, as at lifts and docks. */
        ZERO_LENGTH_LANE,
        /** Outside a corner or past a dead end, no lane of that waypoint is eligible at any distance. */
        BLIND_WEDGE;

        /** The name in lower case, as in JSON. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Kind kind;
    private final boolean problem;
    private final String level;
    private final @Nullable Point place;
    private final double value;
    private final String message;

    private GraphFinding(
            Kind kind, boolean problem, String level, @Nullable Point place, double value, String message) {
        this.kind = kind;
        this.problem = problem;
        this.level = level;
        this.place = place;
        this.value = value;
        this.message = message;
    }

    static GraphFinding problem(Kind kind, String level, @Nullable Point place, String message) {
        return new GraphFinding(kind, true, level, place, Double.NaN, message);
    }

    GraphFinding problemIf(boolean condition) {
        return new GraphFinding(kind, condition, level, place, value, message);
    }

    GraphFinding measuring(double amount) {
        return new GraphFinding(kind, problem, level, place, amount, message);
    }

    public Kind kind() {
        return kind;
    }

    /** Whether it needs mending at the settings in use. The others are worth knowing. */
    public boolean isProblem() {
        return problem;
    }

    /** Empty if it concerns no one level. */
    public String level() {
        return level;
    }

    public Optional<Point> place() {
        return Optional.ofNullable(place);
    }

    /**
     * For parallel lanes, the lane distance above which they are ambiguous, and for lanes that look joined their gap, in
     * metres; for a wedge, its angle in radians.
     */
    public OptionalDouble value() {
        return Double.isNaN(value) ? OptionalDouble.empty() : OptionalDouble.of(value);
    }

    public String message() {
        return message;
    }

    @Override
    public String toString() {
        return kind + ": " + (place == null ? "" : "at " + Words.place(place) + " on " + Text.quote(level) + ", ")
                + message;
    }
}
