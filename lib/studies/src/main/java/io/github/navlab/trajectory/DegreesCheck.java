package io.github.navlab.trajectory;

import io.github.navlab.geometry.Vector3;
import java.util.List;
import java.util.Optional;

/**
 * Recognises latitude and longitude that were read as metres. Converting them makes the error larger, since its unit was
 * wrong, so the test is that the two paths then have the same shape.
 */
final class DegreesCheck {
    /** A path in degrees spans less than this share of its distance from (0, 0). */
    private static final double SMALL_EXTENT = 0.01;
    /** Degrees a second, or a frame: about 100 m/s. As metres, no robot is this slow. */
    private static final double FASTEST = 1e-3;
    /** Converting may leave the shapes this much less alike, by a factor and a share of their size. */
    private static final double SLACK_FACTOR = 1.2;

    private static final double SLACK = 0.01;

    private DegreesCheck() {}

    static Optional<Hypothesis> of(Association sample, MatchOptions options, boolean canProject) {
        boolean reference = mayBeDegrees(sample.reference());
        boolean estimate = mayBeDegrees(sample.estimate());
        if (!reference && !estimate) {
            return Optional.empty();
        }
        double best = Math.min(
                Suspects.SAME_SHAPE, reference && estimate ? 1 : SLACK_FACTOR * Suspects.shapeMisfit(sample) + SLACK);
        Hypothesis found = null;
        for (PoseConvention order : List.of(PoseConvention.LAT_LON, PoseConvention.LON_LAT)) {
            Hypothesis guess = Hypothesis.of(sample, reference, order, options);
            if (reference && estimate) {
                Hypothesis second = Hypothesis.of(sample, false, order, guess.options());
                guess = guess.and(second.options(), second.settings().get(0))
                        .saying(
                                "So does " + sample.estimate().name()
                                        + ". The data cannot show which of the two numbers is the latitude, so check their order.");
            }
            double misfit = misfit(sample, guess.options());
            if (misfit < best && (found == null || !(reference && estimate))) {
                best = misfit;
                found = guess;
            }
        }
        if (found == null) {
            return Optional.empty();
        }
        Association converted = sample.converted(found.options());
        boolean flat = GnssFixes.lacksHeights(converted.reference(), converted.estimate())
                || GnssFixes.lacksHeights(converted.estimate(), converted.reference());
        return Optional.of(
                flat && canProject && options.plane().isEmpty()
                        ? found.saying("It has no altitudes.")
                                .and(found.options().withPlane(ProjectionPlane.XY), "withPlane(ProjectionPlane.XY)")
                        : found);
    }

    private static double misfit(Association sample, MatchOptions options) {
        try {
            Association converted = sample.converted(options);
            // The wrong order mirrors the path, which the fit hides by turning a flat one over.
            boolean turnedOver = converted.fit().rigid().rotation().get(2, 2) < 0;
            return Suspects.shapeMisfit(converted) * (turnedOver ? SLACK_FACTOR : 1);
        } catch (IllegalArgumentException outOfRange) {
            return Double.NaN;
        }
    }

    /** Whether a path is far too small and too slow, for its distance from (0, 0), to be in metres. */
    static boolean mayBeDegrees(Trajectory path) {
        Vector3 first = path.position(0);
        double extent = 0;
        double length = 0;
        for (int i = 1; i < path.size(); i++) {
            extent = Math.max(extent, across(path.displacement(0, i)));
            length += across(path.displacement(i - 1, i));
        }
        return path.origin().isEmpty()
                && extent > 0
                && extent < SMALL_EXTENT * across(first)
                && length < FASTEST * path.duration();
    }

    /** The length without the altitude, which is in metres. */
    private static double across(Vector3 v) {
        return Math.sqrt(v.x() * v.x() + v.y() * v.y());
    }
}
