package io.github.navlab.navigation;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Progress;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Finds the first error that fails a check, in each of several directions: it steps outward, then bisects to one cell.
 * A simulated robot can fail at one size and pass at a larger one, so the measured error and the size that will be
 * quoted are both tried in every direction.
 */
record ErrorSearch(double measured, double largest, int directions) {
    private static final int LEAST_CELLS_A_STEP = 2;
    private static final int STEPS_TO_MEASURED = 3;
    private static final double NANOMETRES = 1e9;

    /** Says how an error fails, or nothing if it passes. */
    interface Check extends Function<Point, Optional<String>> {}

    /** With {@code parallel}, the check is called from several threads. */
    List<ErrorLimit.Direction> run(Check check, double cell, boolean parallel) {
        List<Ray> rays = IntStream.range(0, directions)
                .mapToObj(k -> new Ray(check, 2 * Math.PI * k / directions))
                .toList();
        Consumer<Consumer<Ray>> inEveryDirection =
                work -> (parallel ? rays.parallelStream() : rays.stream()).forEach(work);
        Progress progress = new Progress("Trying errors", largest);
        for (double size : steps(cell)) {
            inEveryDirection.accept(ray -> ray.attempt(size));
            progress.reached(size);
        }
        double confirmed;
        do {
            inEveryDirection.accept(ray -> ray.bisect(cell));
            double quoted = least(rays);
            inEveryDirection.accept(ray -> ray.attempt(quoted));
            confirmed = quoted;
        } while (least(rays) < confirmed);
        return rays.stream()
                .map(ray -> new ErrorLimit.Direction(ray.unit, ray.tolerated(), ray.failsAt, ray.failure))
                .toList();
    }

    private TreeSet<Double> steps(double cell) {
        double step = cell * Math.max(LEAST_CELLS_A_STEP, Math.floor(measured / cell / STEPS_TO_MEASURED));
        Limits.require(
                largest / step * directions, Limits.CLOSURE_TRIALS, "errors to try", "Lower withLargestError(...).");
        TreeSet<Double> sizes = new TreeSet<>(List.of(measured));
        for (int k = 1; tidy(k * step) < largest; k++) {
            if (Math.abs(k * step - measured) >= cell / 2) {
                sizes.add(tidy(k * step));
            }
        }
        sizes.add(largest);
        return sizes;
    }

    private static double least(List<Ray> rays) {
        return rays.stream().mapToDouble(Ray::tolerated).min().orElseThrow();
    }

    /** Makes 3 × 0.1 and 6 × 0.05 the same number. */
    private static double tidy(double metres) {
        return Math.rint(metres * NANOMETRES) / NANOMETRES + 0.0;
    }

    /** What is known so far in one direction. */
    private static final class Ray {
        final Check check;
        final Point unit;
        final TreeSet<Double> passed = new TreeSet<>();
        double failsAt = Double.POSITIVE_INFINITY;
        String failure = "";

        Ray(Check check, double angle) {
            this.check = check;
            unit = new Point(tidy(Math.cos(angle)), tidy(Math.sin(angle)));
        }

        double tolerated() {
            Double last = passed.lower(failsAt);
            return last == null ? 0 : last;
        }

        void attempt(double size) {
            Progress.checkInterrupt();
            if (size < failsAt && !passed.contains(size)) {
                Optional<String> found = check.apply(unit.times(size));
                if (found.isPresent()) {
                    failsAt = size;
                    failure = found.get();
                } else {
                    passed.add(size);
                }
            }
        }

        void bisect(double cell) {
            while (Double.isFinite(failsAt) && tidy((failsAt - tolerated()) / cell) > 1 + 1e-6) {
                attempt(tidy(cell * Math.rint((tolerated() + failsAt) / 2 / cell)));
            }
        }
    }
}
