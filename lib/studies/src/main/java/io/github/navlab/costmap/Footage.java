package io.github.navlab.costmap;

import io.github.navlab.io.Limits;
import io.github.navlab.io.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoublePredicate;

/** A camera's clouds through one scenario, rendered once and then replayed against many costmaps. */
final class Footage {
    private static final String REMEDY = "Raise the speed, or lower the camera's rate, range or pixels.";

    final Scenario scenario;

    /** The time of the last frame with a point on the scene's object; zero if there is none. */
    final double lastSight;

    private final double rate;
    private final List<SensorCloud> frames = new ArrayList<>();

    Footage(Scenario scenario, DepthCamera camera) {
        this.scenario = scenario;
        rate = camera.rate();
        int count = Playback.ticks(scenario.duration(), rate, "camera frames", REMEDY) + 1;
        Limits.require((double) count * camera.pixels(), Limits.MANOEUVRE_RAYS, "rays in one manoeuvre", REMEDY);
        for (int n = 0; n < count; n++) {
            Progress.checkInterrupt();
            frames.add(scenario.message(camera, n));
        }
        lastSight = lastSight(scenario.scene().objects().get(0));
    }

    /** Plays for some seconds, repeating the last frame. Tells whether {@code holds} was true after every update. */
    boolean play(Costmap costmap, double seconds, DoublePredicate holds) {
        Playback.Feed feed = new Playback.Feed(
                rate,
                seconds,
                n -> n < frames.size()
                        ? frames.get(n)
                        : frames.get(frames.size() - 1).withTime(n / rate));
        return new Playback(List.of(feed), scenario.robot(), seconds).play(costmap, holds);
    }

    private double lastSight(SceneObject object) {
        for (int n = frames.size() - 1; n > 0; n--) {
            double time = n / rate;
            if (frames.get(n).points().stream().anyMatch(p -> p.z() > 0.01 && object.distanceTo(p.xy(), time) < 0.02)) {
                return time;
            }
        }
        return 0;
    }
}
