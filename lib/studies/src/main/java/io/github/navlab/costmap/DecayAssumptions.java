package io.github.navlab.costmap;

import io.github.navlab.costmap.decay.AssumedSensors;
import io.github.navlab.costmap.decay.BenchTarget;
import io.github.navlab.costmap.decay.MarkingZone;
import io.github.navlab.costmap.decay.StudiedLayer;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the {@link DecayTradeOff} needs and no parameter file holds. Metres and seconds. Immutable. */
public final class DecayAssumptions extends Result {
    /** An obstacle must reach this far into a layer's heights to be marked. */
    private static final double INTO_BAND = 0.01;

    /** An obstacle that is too low is raised to reach this far into them. */
    private static final double RAISED_INTO_BAND = 0.1;

    private final RangeSensor sensor;
    private final double speed;
    private final double obstacleHeight;
    private final double pause;
    private final double patience;

    private DecayAssumptions(RangeSensor sensor, double speed, double obstacleHeight, double pause, double patience) {
        this.sensor = sensor;
        this.speed = Limits.positive(speed, "The robot's speed");
        this.obstacleHeight = Limits.positive(obstacleHeight, "The obstacle's height");
        this.pause = Limits.nonNegative(pause, "The pause");
        this.patience = Limits.positive(patience, "The patience");
    }

    /** A small robot: {@link DepthCamera#defaults}, 0.218 m/s, an obstacle 0.15 m high, no pause and 10 s of patience. */
    public static DecayAssumptions defaults() {
        return new DecayAssumptions(DepthCamera.defaults(), 0.218, 0.15, 0, 10);
    }

    /**
     * The defaults, changed where a layer could not see with them: the sensor is of the kind that the layer's marking
     * source takes, and sensor and obstacle are raised into the layer's heights.
     */
    public static DecayAssumptions forLayer(CostmapSettings settings, String layer) {
        Block keys = StudiedLayer.withRealSources(settings, layer).block(layer);
        BenchTarget target = BenchTarget.within(keys, Map.of());
        DecayAssumptions usual = defaults();
        double needed = MarkingZone.shared(keys).low() + BenchTarget.stack(keys);
        boolean raised = needed + INTO_BAND > usual.obstacleHeight;

        RangeSensor sensor = StudiedLayer.leadingSource(keys)
                .map(source -> AssumedSensors.forManoeuvres(source, target, raised))
                .orElse(usual.sensor);
        return usual.withSensor(sensor)
                .withObstacleHeight(raised ? Math.rint(100 * (needed + RAISED_INTO_BAND)) / 100 : usual.obstacleHeight);
    }

    public DecayAssumptions withCamera(DepthCamera newCamera) {
        return withSensor(newCamera);
    }

    /** Sets the sensor that feeds the layer: a camera, a 3-D lidar or a 2-D lidar. */
    public DecayAssumptions withSensor(RangeSensor newSensor) {
        return new DecayAssumptions(newSensor, speed, obstacleHeight, pause, patience);
    }

    /** Sets the robot's speed during the go-around, in m/s. */
    public DecayAssumptions withSpeed(double metresPerSecond) {
        return new DecayAssumptions(sensor, metresPerSecond, obstacleHeight, pause, patience);
    }

    public DecayAssumptions withObstacleHeight(double metres) {
        return new DecayAssumptions(sensor, speed, metres, pause, patience);
    }

    /** Sets the time lost to turning and planning, spent beside the obstacle and facing past it. */
    public DecayAssumptions withPause(double seconds) {
        return new DecayAssumptions(sensor, speed, obstacleHeight, seconds, patience);
    }

    /** Sets the longest that a passer-by may block the way. */
    public DecayAssumptions withPatience(double seconds) {
        return new DecayAssumptions(sensor, speed, obstacleHeight, pause, seconds);
    }

    public RangeSensor sensor() {
        return sensor;
    }

    /** The sensor if it is a camera; otherwise the default camera, to start from. */
    public DepthCamera camera() {
        return sensor instanceof DepthCamera camera ? camera : DepthCamera.defaults();
    }

    public double speed() {
        return speed;
    }

    public double obstacleHeight() {
        return obstacleHeight;
    }

    public double pause() {
        return pause;
    }

    public double patience() {
        return patience;
    }

    @Override
    public Summary summary() {
        return new Summary("The trade-off is simulated with this robot:")
                .row("speed", Text.measured(speed) + " m/s, with a pause of " + Text.given(pause) + " s")
                .row("sensor", sensor)
                .row("low obstacle", Text.given(obstacleHeight) + " m high, seen by no other sensor")
                .row("patience", Text.given(patience) + " s of being blocked");
    }

    @Override
    public List<Path> inputs() {
        return List.of();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DecayAssumptions that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    private List<Object> values() {
        return List.of(sensor, speed, obstacleHeight, pause, patience);
    }
}
