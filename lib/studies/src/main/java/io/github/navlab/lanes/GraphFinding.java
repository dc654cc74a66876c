package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** One thing that {@link GraphAudit} noticed. */
public final class GraphFinding {
    /** What it is about. */
    public enum Kind {
        /** A level is still in pixels. */
        NO_MEASUREMENT("a level in pixels"),
        /** Waypoints cannot be reached from the main part of the graph, or cannot be left for it. */
        DISCONNECTED("a disconnected part"),
        /** Lanes touch, nearly touch or cross without a shared waypoint. */
        LOOKS_JOINED("lanes that only look joined"),
        /** Open-RMF never reads a setting, or it names what the graph lacks. */
        UNREAD_SETTING("a setting that does not work"),
        /** A level's transform is missing, or its reference coordinates are faulty. */
        BAD_TRANSFORM("a bad transform"),
        /** Two corridors side by side become ambiguous at some distance. */
        PARALLEL_LANES("parallel lanes that overlap"),
        /** A lane has no line to project onto, as at lifts and docks. */
        ZERO_LENGTH_LANE("a lane of length zero"),
        /** Outside a corner or past a dead end, no lane of that waypoint is eligible at any distance. */
        BLIND_WEDGE("a blind wedge"),
        /** The graph has no charger, or none that can be reached, or not the one that a robot is given. */
        NO_CHARGER("a missing charger");

        private final String words;

        Kind(String words) {
            this.words = words;
        }

        /** The kind in plain words, for a sentence or a legend. */
        public String words() {
            return words;
        }

        /** The name in lower case, as in JSON. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The gravest first. */
    enum Weight {
        STOPS_ADAPTER,
        PROBLEM,
        NOTE
    }

    final Weight weight;
    private final Kind kind;
    private final String level;
    private final @Nullable Point place;
    private final double value;
    private final String message;

    private GraphFinding(Kind kind, Weight weight, String level, @Nullable Point place, double value, String message) {
        this.kind = kind;
        this.weight = weight;
        this.level = level;
        this.place = place;
        this.value = value;
        this.message = message;
    }

    static GraphFinding problem(Kind kind, String level, @Nullable Point place, String message) {
        return new GraphFinding(kind, Weight.PROBLEM, level, place, Double.NaN, message);
    }

    GraphFinding problemIf(boolean condition) {
        return new GraphFinding(kind, condition ? weight : Weight.NOTE, level, place, value, message);
    }

    GraphFinding stoppingTheAdapter() {
        return new GraphFinding(kind, Weight.STOPS_ADAPTER, level, place, value, message);
    }

    GraphFinding measuring(double amount) {
        return new GraphFinding(kind, weight, level, place, amount, message);
    }

    public Kind kind() {
        return kind;
    }

    /** Whether it needs fixing at the settings in use. The others are worth knowing. */
    public boolean isProblem() {
        return weight != Weight.NOTE;
    }

    /** Whether the adapter refuses to start, or ends when it adds its first robot. */
    public boolean stopsAdapter() {
        return weight == Weight.STOPS_ADAPTER;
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
        return Words.known(value);
    }

    public String message() {
        return message;
    }

    @Override
    public String toString() {
        return (place == null ? "" : "At " + Words.place(place) + " on " + Text.quote(level) + ", ") + message + " ["
                + kind + "]";
    }
}
