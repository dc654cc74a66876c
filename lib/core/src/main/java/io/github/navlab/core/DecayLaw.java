package io.github.navlab.core;

/**
 * When the spatio-temporal voxel layer (STVL) forgets a voxel. With t the seconds since the voxel was last marked, D the
 * {@code voxel_decay}, and a the {@code decay_acceleration} of the {@link Frustum} that holds it, or else 0,
 *
 * <pre>
 *   L = D − t,  D·e⁻ᵗ  or  ∞      the life that is left: linear, exponential or persistent
 *   A = a·t³ / 6                  the life that the frustum takes
 * </pre>
 *
 * An update removes the voxel when L − A &lt; 0. Otherwise it makes the voxel A seconds older, so that faster updates
 * clear sooner. The exponential L never falls below zero: outside a frustum, such a voxel stays for ever.
 *
 * @param decay D in seconds; if it is negative, as STVL's default is, no voxel survives its first update
 */
public record DecayLaw(Model model, double decay) {
    /** ROS counts nanoseconds, so times that differ by less are equal, whatever a double's rounding says. */
    public static final double CLOCK_TICK = 1e-9;

    /** STVL's {@code decay_model} 0, 1 and 2. */
    public enum Model {
        LINEAR,
        EXPONENTIAL,
        PERSISTENT
    }

    public DecayLaw {
        Arguments.require(!Double.isNaN(decay), "decay", "a number", decay);
    }

    /** The usual law: a voxel lives for {@code decay} seconds. */
    public static DecayLaw linear(double decay) {
        return new DecayLaw(Model.LINEAR, decay);
    }

    /** L − A, in seconds, for a voxel of this age. Outside every frustum the acceleration is 0. */
    public double life(double age, double acceleration) {
        double left = switch (model) {
            case LINEAR -> decay - age;
            // The exponential only nears zero, so a negative decay must keep its sign at any age.
            case EXPONENTIAL -> decay < 0 ? decay : decay * Math.exp(-age);
            case PERSISTENT -> Double.POSITIVE_INFINITY;
        };
        return left - frustumLoss(age, acceleration);
    }

    /** Whether an update removes a voxel of this age. */
    public boolean isExpired(double age, double acceleration) {
        return life(age, acceleration) < -CLOCK_TICK;
    }

    /** A, in seconds. Nothing is taken from a persistent voxel, whose age would only grow without bound. */
    public double frustumLoss(double age, double acceleration) {
        Arguments.finite(age, "age");
        Arguments.finite(acceleration, "acceleration");
        return model == Model.PERSISTENT ? 0 : acceleration * age * age * age / 6;
    }
}
