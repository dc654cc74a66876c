package io.github.navlab.lanes.frames;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Similarity;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * A candidate change of frame: negate y if mirrored, multiply by the complex number a + ib, and add the shift.
 *
 * @param rigid whether the scale is held at 1 while refining
 * @hidden
 */
public record FrameGuess(double a, double b, Point shift, boolean mirrored, boolean rigid) {
    public static final FrameGuess NONE = new FrameGuess(1, 0, new Point(0, 0), false, true);
    public static final FrameGuess Y_NEGATED = new FrameGuess(1, 0, new Point(0, 0), true, true);

    private static final int ITERATIONS = 25;

    /** Metres. A step that moves the points less ends the iteration. */
    private static final double CONVERGED = 1e-5;

    /** The logarithm of the largest change of scale in one step. */
    private static final double LARGEST_GROWTH = 0.2;

    /** Points beyond twice the distance of this share of them count for less than half. */
    private static final double TYPICAL_SHARE = 0.7;

    private static final double DAMPING = 1e-3;

    public static FrameGuess of(Similarity transform) {
        double yaw = transform.rotation().yaw();
        return new FrameGuess(
                transform.scale() * Math.cos(yaw),
                transform.scale() * Math.sin(yaw),
                transform.translation().xy(),
                false,
                transform.scale() == 1);
    }

    /** Turns and scales about {@code from}, and puts it at {@code to}. */
    FrameGuess pinned(double yaw, double scale, Point from, Point to) {
        FrameGuess turned =
                new FrameGuess(scale * Math.cos(yaw), scale * Math.sin(yaw), new Point(0, 0), mirrored, scale == 1);
        return turned.shifted(to.minus(turned.apply(from)));
    }

    FrameGuess shifted(Point by) {
        return new FrameGuess(a, b, shift.plus(by), mirrored, rigid);
    }

    FrameGuess freed() {
        return new FrameGuess(a, b, shift, mirrored, false);
    }

    public Point apply(Point point) {
        double y = mirrored ? -point.y() : point.y();
        return new Point(a * point.x() - b * y + shift.x(), b * point.x() + a * y + shift.y());
    }

    /** The change without its mirror. */
    public Similarity similarity() {
        return Similarity.planar(scale(), yaw(), shift);
    }

    public double scale() {
        return rigid ? 1 : Math.sqrt(a * a + b * b);
    }

    double yaw() {
        return Math.atan2(b, a);
    }

    /** The mean distance between where this and another guess put the points. */
    double distanceTo(FrameGuess other, List<Point> points) {
        return points.stream()
                .mapToDouble(point -> apply(point).distanceTo(other.apply(point)))
                .average()
                .orElse(0);
    }

    /** Iterates closest lanes: Gauss-Newton on each point's distance to its lane, with far points weighted down. */
    FrameGuess refined(LaneLines level, List<Point> points) {
        FrameGuess guess = this;
        Point origin = points.get(points.size() / 2);
        for (int iteration = 0; iteration < ITERATIONS; iteration++) {
            Point pivot = guess.apply(origin);
            double[] step = step(level, points.stream().map(guess::apply).toList(), pivot);
            double scale =
                    rigid ? 1 : guess.scale() * Math.exp(Math.max(-LARGEST_GROWTH, Math.min(LARGEST_GROWTH, step[3])));
            FrameGuess next =
                    guess.pinned(guess.yaw() + step[2], scale, origin, pivot.plus(new Point(step[0], step[1])));
            if (next.distanceTo(guess, points) < CONVERGED) {
                break;
            }
            guess = next;
        }
        return guess;
    }

    /** The shift, turn and relative growth about the pivot that bring the points nearest to their lanes. */
    private double[] step(LaneLines level, List<Point> points, Point pivot) {
        List<Point> gaps =
                points.stream().map(point -> level.nearest(point).minus(point)).toList();
        double typical =
                2 * Quantile.of(gaps.stream().mapToDouble(Point::length).toArray(), TYPICAL_SHARE) + 1e-3;
        double[] normal = new double[16];
        double[] pull = new double[4];
        double spread = 1;
        for (int i = 0; i < points.size(); i++) {
            double distance = gaps.get(i).length();
            Point toward = gaps.get(i).times(1 / Math.max(distance, 1e-12));
            Point arm = points.get(i).minus(pivot);
            double[] slope = {toward.x(), toward.y(), arm.cross(toward), rigid ? 0 : arm.dot(toward)};
            double weight = 1 / (1 + distance * distance / (typical * typical));
            spread = Math.max(spread, arm.dot(arm));
            for (int cell = 0; cell < 16; cell++) {
                normal[cell] += weight * slope[cell / 4] * slope[cell % 4];
            }
            for (int row = 0; row < 4; row++) {
                pull[row] += weight * slope[row] * distance;
            }
        }
        // Damping leaves alone what the points do not determine, such as sliding along a straight lane.
        for (int row = 0; row < 4; row++) {
            normal[5 * row] += DAMPING * points.size() * (row < 2 ? 1 : spread / 4);
        }
        DMatrixRMaj step = new DMatrixRMaj(4, 1);
        CommonOps_DDRM.solve(DMatrixRMaj.wrap(4, 4, normal), DMatrixRMaj.wrap(4, 1, pull), step);
        return step.getData();
    }
}
