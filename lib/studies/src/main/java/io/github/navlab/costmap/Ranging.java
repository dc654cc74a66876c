package io.github.navlab.costmap;

import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import java.util.SplittableRandom;

/** What a camera and a lidar have alike: a place on the robot, a range, a rate and noise along each ray. */
record Ranging(Vector3 mount, double near, double far, double rate, double noise, long seed) {
    Ranging {
        Limits.nonNegative(mount.length(), "A sensor's distance from the robot's centre");
        Limits.positive(mount.z(), "A sensor's height");
        Limits.nonNegative(near, "A sensor's minimum range");
        Limits.positive(far, "A sensor's maximum range");
        Limits.positive(rate, "A sensor's rate");
        Limits.nonNegative(noise, "A sensor's noise");
        if (near >= far) {
            throw new InputException("A sensor's minimum range, " + Text.number(near)
                    + " m, must be below its maximum, " + Text.number(far) + " m.");
        }
    }

    Ranging withMount(Vector3 position) {
        return new Ranging(position, near, far, rate, noise, seed);
    }

    Ranging withRange(double min, double max) {
        return new Ranging(mount, min, max, rate, noise, seed);
    }

    Ranging withRate(double hertz) {
        return new Ranging(mount, near, far, hertz, noise, seed);
    }

    Ranging withNoise(double sigma, long newSeed) {
        return new Ranging(mount, near, far, rate, sigma, newSeed);
    }

    SplittableRandom random(double time) {
        return new SplittableRandom(31 * seed + Double.doubleToLongBits(time));
    }

    double measured(double distance, SplittableRandom random) {
        return noise == 0 ? distance : distance + noise * random.nextGaussian();
    }

    @Override
    public String toString() {
        return Text.format(
                "at %s m on the robot, seeing from %s to %s m, %s times a second",
                mount, Text.number(near), Text.number(far), Text.number(rate));
    }
}
