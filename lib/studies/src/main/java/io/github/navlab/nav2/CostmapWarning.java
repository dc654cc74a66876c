package io.github.navlab.nav2;

import io.github.navlab.io.Text;
import java.util.Locale;

/** All the lines of one kind in a {@link RecoveryLog} that say why a costmap is empty or out of date. */
public final class CostmapWarning {
    enum Kind {
        DROPPED_MESSAGES(
                "Message Filter dropping message",
                "A costmap dropped sensor messages, because it had no transform at their time",
                "Check the sensor's frame in TF, and that all nodes use the same clock."),
        SENSOR_OUT_OF_BOUNDS(
                "is out of map bounds",
                "A sensor was out of bounds, so its rays cleared nothing",
                "Check the costmap's size and, for a VoxelLayer, that the grid is as high as the sensor."),
        STALE_BUFFER(
                "should be updated every",
                "A sensor's buffer was stale, because its data came late or not at all",
                "Check the source's topic and its expected_update_rate."),
        ROBOT_OUT_OF_BOUNDS(
                "Robot is out of bounds",
                "The robot was outside a costmap",
                "Check the initial pose and the map's origin."),
        NO_MAP("no map received", "The static layer had no map", "Check map_topic, and that the map server runs.");

        final String words;
        final String meaning;
        final String advice;

        Kind(String words, String meaning, String advice) {
            this.words = words;
            this.meaning = meaning;
            this.advice = advice;
        }
    }

    private final Kind kind;
    private final long line;
    private final String message;
    long count;

    CostmapWarning(Kind kind, LogLine first) {
        this.kind = kind;
        line = first.number();
        message = first.message();
    }

    /** "dropped messages", "sensor out of bounds", "stale buffer", "robot out of bounds" or "no map". */
    public String kind() {
        return kind.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    /** The number of lines. Nav2 logs some warnings only now and then, so it may have happened more often. */
    public long count() {
        return count;
    }

    /** The first of these lines, from 1. */
    public long line() {
        return line;
    }

    /** The message on that line. */
    public String message() {
        return message;
    }

    @Override
    public String toString() {
        return kind.meaning + " (" + Text.count(count, "warning") + ", the first on line " + line + "). " + kind.advice;
    }
}
