package io.github.navlab.trajectory;

import io.github.navlab.io.Text;

/**
 * A 95% confidence interval for the RMSE that a much longer run of the same kind would show, in the errors' unit. It
 * takes the error to be stationary, so it says nothing of drift, or of a failure that this run did not meet.
 */
public final class RmseInterval {
    private static final double ENOUGH_SAMPLES = 25;

    private final double low;
    private final double high;
    private final double effectiveSamples;

    RmseInterval(double low, double high, double effectiveSamples) {
        this.low = low;
        this.high = high;
        this.effectiveSamples = effectiveSamples;
    }

    public double low() {
        return low;
    }

    public double high() {
        return high;
    }

    /** About how many independent errors would tell as much as the run's correlated ones. */
    public double effectiveSamples() {
        return effectiveSamples;
    }

    /** False with fewer than 25 effective samples, when the interval tends to be too narrow. */
    public boolean isReliable() {
        return effectiveSamples >= ENOUGH_SAMPLES;
    }

    @Override
    public String toString() {
        return Text.format(
                "The RMSE lies between %.3g and %.3g with 95%% confidence, from about %.0f independent samples.",
                low, high, effectiveSamples);
    }
}
