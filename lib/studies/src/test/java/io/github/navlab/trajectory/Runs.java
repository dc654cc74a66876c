package io.github.navlab.trajectory;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;
import java.util.Random;
import java.util.function.DoubleFunction;

/** Made-up trajectories for tests. */
public final class Runs {
    private Runs() {}

    /** A flight that never repeats, at a changing speed, turning about every axis. */
    public static Pose flight(double t) {
        return new Pose(
                Rotation.aboutZ(0.4 * t)
                        .times(Rotation.aboutY(0.3 * Math.sin(t)))
                        .times(Rotation.aboutX(0.2 * Math.cos(1.7 * t))),
                new Vector3(
                        4 * Math.sin(0.31 * t) + 0.1 * t, 3 * Math.sin(0.53 * t + 0.002 * t * t), Math.sin(0.83 * t)));
    }

    public static Trajectory sampled(String name, int count, double start, double period, DoubleFunction<Pose> motion) {
        TrajectoryBuilder path = Trajectory.builder(name);
        for (int i = 0; i < count; i++) {
            path.add(start + i * period, motion.apply(start + i * period));
        }
        return path.build();
    }

    public static Trajectory flown(int count) {
        return sampled("truth", count, 0, 0.1, Runs::flight);
    }

    public static Trajectory noisy(Trajectory truth, double metres, long seed) {
        Random random = new Random(seed);
        TrajectoryBuilder path = Trajectory.builder("estimate");
        for (int i = 0; i < truth.size(); i++) {
            Vector3 noise = new Vector3(random.nextGaussian(), random.nextGaussian(), random.nextGaussian());
            path.add(
                    truth.time(i),
                    truth.pose(i)
                            .times(new Pose(Rotation.aboutZ(metres * random.nextGaussian()), noise.times(metres))));
        }
        return path.build();
    }

    public static Pose at(double x, double y) {
        return new Pose(Rotation.IDENTITY, new Vector3(x, y, 0));
    }
}
