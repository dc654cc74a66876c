package io.github.navlab.health;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.maps.OccupancyMap;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@link LocalisationHealth} reads, and what it calls large. An empty name means the default. Immutable. */
public final class HealthOptions {
    private static final double LONGEST_TIME_OFFSET = 4e9;

    @Nullable
    OccupancyMap map;

    String scanTopic = "";
    String mapFrame = "";
    String odomFrame = "";
    String baseFrame = "";
    double timeOffset;
    double tolerance = 0.1;

    private HealthOptions() {}

    /** The recording's own map and laser, the usual frames, and a tolerance of 0.1 m. */
    public static HealthOptions defaults() {
        return new HealthOptions();
    }

    /** The map in which the robot was localised. The default is the last map on the recording's {@code /map}. */
    public HealthOptions withMap(OccupancyMap newMap) {
        HealthOptions copy = copy();
        copy.map = newMap;
        return copy;
    }

    /** The {@code LaserScan} topic. The default is the only one, or else {@code /scan}. */
    public HealthOptions withScanTopic(String topic) {
        HealthOptions copy = copy();
        copy.scanTopic = topic;
        return copy;
    }

    /** The frame of the map; by default {@code map}. */
    public HealthOptions withMapFrame(String frame) {
        HealthOptions copy = copy();
        copy.mapFrame = frame;
        return copy;
    }

    /** The frame of the odometry; by default {@code odom}, or else the frame between the map and the robot. */
    public HealthOptions withOdomFrame(String frame) {
        HealthOptions copy = copy();
        copy.odomFrame = frame;
        return copy;
    }

    /** The robot's frame, whose pose the offsets correct; by default {@code base_link} or {@code base_footprint}. */
    public HealthOptions withBaseFrame(String frame) {
        HealthOptions copy = copy();
        copy.baseFrame = frame;
        return copy;
    }

    /** Seconds to add to each scan's stamp before TF places the scan. */
    public HealthOptions withTimeOffset(double seconds) {
        if (!(Math.abs(seconds) < LONGEST_TIME_OFFSET)) {
            throw new InputException("The time offset must be a number of seconds, not " + Text.number(seconds) + ".");
        }
        HealthOptions copy = copy();
        copy.timeOffset = seconds;
        return copy;
    }

    /**
     * The size from which an offset or a jump is listed, in metres. A turn counts by how far it moves a point 2 m away,
     * so 0.1 m stands also for 2.9°.
     */
    public HealthOptions withTolerance(double metres) {
        HealthOptions copy = copy();
        copy.tolerance = Limits.positive(metres, "The tolerance");
        return copy;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof HealthOptions options && values().equals(options.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Health check " + (map == null ? "without" : "with") + " a given map, with a tolerance of "
                + Text.given(tolerance) + " m and a time offset of " + Text.given(timeOffset) + " s";
    }

    private List<@Nullable Object> values() {
        return Arrays.asList(map, scanTopic, mapFrame, odomFrame, baseFrame, timeOffset, tolerance);
    }

    private HealthOptions copy() {
        HealthOptions copy = new HealthOptions();
        copy.map = map;
        copy.scanTopic = scanTopic;
        copy.mapFrame = mapFrame;
        copy.odomFrame = odomFrame;
        copy.baseFrame = baseFrame;
        copy.timeOffset = timeOffset;
        copy.tolerance = tolerance;
        return copy;
    }
}
