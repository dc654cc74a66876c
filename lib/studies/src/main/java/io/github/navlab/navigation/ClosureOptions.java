package io.github.navlab.navigation;

import io.github.navlab.costmap.PlanarLidar;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.maps.OccupancyMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a {@link RouteClosure} is searched for. Lengths are in metres. Immutable. */
public final class ClosureOptions {
    private static final double FARTHEST = 5;

    final double largestError;
    final double tolerance;
    final PlanarLidar lidar;
    final Optional<OccupancyMap> keepOut;

    private ClosureOptions(double largestError, double tolerance, PlanarLidar lidar, Optional<OccupancyMap> keepOut) {
        this.largestError = largestError;
        this.tolerance = tolerance;
        this.lidar = lidar;
        this.keepOut = keepOut;
    }

    /** Errors up to 1 m, NavFn's usual tolerance of 0.5 m, the default lidar, and no keep-out zones. */
    public static ClosureOptions defaults() {
        return new ClosureOptions(1, 0.5, PlanarLidar.defaults(), Optional.empty());
    }

    /** The largest error to try, up to 5 m. */
    public ClosureOptions withLargestError(double metres) {
        return new ClosureOptions(
                bounded(Limits.positive(metres, "The largest error"), "The largest error"), tolerance, lidar, keepOut);
    }

    /** How far from each of its points the route may start, pass or end, up to 5 m. With 0, covering a goal closes it. */
    public ClosureOptions withTolerance(double metres) {
        return new ClosureOptions(
                largestError, bounded(Limits.nonNegative(metres, "The tolerance"), "The tolerance"), lidar, keepOut);
    }

    public ClosureOptions withLidar(PlanarLidar other) {
        return new ClosureOptions(largestError, tolerance, other, keepOut);
    }

    /** A mask for the costmap's keep-out filter, which is added if the costmap has none. */
    public ClosureOptions withKeepOut(OccupancyMap mask) {
        return new ClosureOptions(largestError, tolerance, lidar, Optional.of(mask));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ClosureOptions options && values().equals(options.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    private List<Object> values() {
        return List.of(largestError, tolerance, lidar, keepOut);
    }

    @Override
    public String toString() {
        return "Errors up to " + Text.number(largestError) + " m, with a tolerance of " + Text.number(tolerance) + " m"
                + (keepOut.isPresent() ? " and keep-out zones. " : ". ") + lidar;
    }

    private static double bounded(double metres, String name) {
        if (metres > FARTHEST) {
            throw new InputException(name + " may be at most 5 m, not " + Text.number(metres) + ". Give it in metres.");
        }
        return metres;
    }
}
