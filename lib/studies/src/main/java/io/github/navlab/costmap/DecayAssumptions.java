package io.github.navlab.costmap;

import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.List;

/** What the {@link DecayTradeOff} needs and no parameter file holds. Metres and seconds. Immutable. */
public final class DecayAssumptions extends Result {
    private final DepthCamera camera;
    private final double speed;
    private final double obstacleHeight;
    private final double pause;
    private final double patience;

    private DecayAssumptions(DepthCamera camera, double speed, double obstacleHeight, double pause, double patience) {
        this.camera = camera;
        this.speed = Limits.positive(speed, "The robot's speed");
        this.obstacleHeight = Limits.positive(obstacleHeight, "The obstacle's height");
        this.pause = Limits.nonNegative(pause, "The pause");
        this.patience = Limits.positive(patience, "The patience");
    }

    /** A small robot: {@link DepthCamera#defaults}, 0.218 m/s, an obstacle 0.15 m high, no pause and 10 s of patience. */
    public static DecayAssumptions defaults() {
        return new DecayAssumptions(DepthCamera.defaults(), 0.218, 0.15, 0, 10);
    }

    public DecayAssumptions withCamera(DepthCamera newCamera) {
        return new DecayAssumptions(newCamera, speed, obstacleHeight, pause, patience);
    }

    /** Sets the robot's speed during the go-around, in m/s. */
    public DecayAssumptions withSpeed(double metresPerSecond) {
        return new DecayAssumptions(camera, metresPerSecond, obstacleHeight, pause, patience);
    }

    public DecayAssumptions withObstacleHeight(double metres) {
        return new DecayAssumptions(camera, speed, metres, pause, patience);
    }

    /** Sets the time lost to turning and planning, spent beside the obstacle and facing past it. */
    public DecayAssumptions withPause(double seconds) {
        return new DecayAssumptions(camera, speed, obstacleHeight, seconds, patience);
    }

    /** Sets the longest that a passer-by may block the way. */
    public DecayAssumptions withPatience(double seconds) {
        return new DecayAssumptions(camera, speed, obstacleHeight, pause, seconds);
    }

    public DepthCamera camera() {
        return camera;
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
    public List<Path> inputs() {
        return List.of();
    }

    @Override
    public Summary summary() {
        return rows(new Summary("Assumed, since no parameter file holds them:"));
    }

    Summary rows(Summary summary) {
        return summary.row("robot's speed", Text.number(speed) + " m/s, with a pause of " + Text.number(pause) + " s")
                .row(
                        "camera's mount",
                        Text.format("%s m, tipped %.0f° down", camera.mount(), Math.toDegrees(camera.pitch())))
                .row(
                        "camera's view",
                        Text.format(
                                "%.0f° by %.0f°, from %s to %s m",
                                Math.toDegrees(camera.horizontalFieldOfView()),
                                Math.toDegrees(camera.verticalFieldOfView()),
                                Text.number(camera.minRange()),
                                Text.number(camera.maxRange())))
                .row("camera's rate", Text.number(camera.rate()) + " Hz, sending clouds even when empty")
                .row("obstacle's height", Text.number(obstacleHeight) + " m, below any lidar")
                .row("patience", Text.number(patience) + " s of being blocked");
    }
}
