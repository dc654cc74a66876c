package io.github.navlab.health;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.health.MapWalls.Face;
import io.github.navlab.maps.OccupancyMap;
import org.ejml.data.DMatrix4;
import org.ejml.data.DMatrix4x4;
import org.ejml.dense.fixed.CommonOps_DDF4;

/**
 * One offset of a scan, refined by point-to-line least squares (Gauss-Newton):
 *
 * <pre>minimise Σ ρ(nᵢ · (R(yaw) pᵢ + t − fᵢ) + depth)   over t, yaw and depth</pre>
 *
 * Return pᵢ has the nearest face fᵢ, with normal nᵢ. Tukey's ρ ignores returns that are far from any face, such as
 * clutter. The depth is how far inside the occupied cells the real surface lies: 0 in a drawn map, and half a cell or
 * more in a map from SLAM. Without it the fit would be pulled towards the wall with the most returns.
 */
final class WallFit {
    /** The distance from a face beyond which a return has no weight, in metres: wide at first, then narrow. */
    private static final double WIDE_GATE = 0.16;

    private static final double NARROW_GATE = 0.08;
    /** A step of less than this, in metres, ends the steps with the wide gate. */
    private static final double ROUGHLY_SETTLED = 0.015;

    private static final double SETTLED = 0.002;
    private static final int MOST_STEPS_PER_GATE = 8;
    private static final int MOST_RETURNS = 540;
    /** The expected depth counts as this many returns. It decides only where no two walls face each other. */
    private static final double DEPTH_WEIGHT = 3;
    /** Keeps the steps finite in a direction that the scan does not show. */
    private static final double DAMPING = 0.5;
    /** The weight that holds the depth still, to judge what the scan shows of the pose alone. */
    private static final double FIXED = 1e6;
    /** A return shows a motion if its distance from the wall changes by this share of how far it moves. */
    private static final double STEEP = 0.5;

    /** A fit within this many metres of the reported pose is no coincidence. */
    private static final double NEAR_REPORTED = 0.5;

    /** A beam through a wall outweighs this many returns on walls: a row of pallets can imitate those, but not this. */
    private static final double THROUGH_WALL_COST = 3;

    private static final int FEWEST_SHOWING = 5;
    private static final int BEAMS_TRACED = 40;
    /** In cells: too short to step over a diagonal wall. */
    private static final double TRACING_STEP = 0.7;

    private final OccupancyMap map;
    private final MapWalls walls;
    private final Returns returns;
    private final int stride;
    private final double expectedDepth;
    // For each return in use: its weight, and the derivatives of its distance by x, y and yaw.
    private final double[] weights;
    private final double[] byX;
    private final double[] byY;
    private final double[] byYaw;
    private final DMatrix4x4 information = new DMatrix4x4();
    private final DMatrix4 gradient = new DMatrix4();

    PlanarPose offset;
    double depth;
    /** The number of returns in use that lie on a wall. */
    int onWalls;
    /** About how many others came through a wall of the map, which clutter cannot cause; 0 until {@link #traced}. */
    double throughWalls;

    private double weightSum;

    WallFit(OccupancyMap map, MapWalls walls, Returns returns, PlanarPose start, double expectedDepth) {
        this.map = map;
        this.walls = walls;
        this.returns = returns;
        this.expectedDepth = expectedDepth;
        stride = (returns.size - 1) / MOST_RETURNS + 1;
        weights = new double[(returns.size - 1) / stride + 1];
        byX = new double[weights.length];
        byY = new double[weights.length];
        byYaw = new double[weights.length];
        offset = start;
        depth = expectedDepth;
        // The steps of a coarse map's walls need wider gates.
        double widening = Math.max(1, map.resolution() / NARROW_GATE);
        settle(widening * WIDE_GATE, ROUGHLY_SETTLED);
        settle(widening * NARROW_GATE, SETTLED);
    }

    /** The number of returns in use. */
    int size() {
        return weights.length;
    }

    /** Whether the fit lies so far from the reported pose that it may be another place that looks alike. */
    boolean isFar() {
        return offset.position().length() > NEAR_REPORTED;
    }

    /** The evidence for this offset, in returns. */
    double score() {
        return weightSum - THROUGH_WALL_COST * throughWalls;
    }

    /**
     * The direction in which the walls in view run, from −π/2 to π/2. Returns count by their range, since many near
     * ones share a single face, with its error.
     */
    double wallDirection() {
        double cos = 0;
        double sin = 0;
        for (int k = 0; k < weights.length; k++) {
            double weight = weights[k] * (Math.abs(returns.x[k * stride]) + Math.abs(returns.y[k * stride]));
            // Doubled angles, so that opposite walls add up.
            cos += weight * (byY[k] * byY[k] - byX[k] * byX[k]);
            sin -= weight * 2 * byX[k] * byY[k];
        }
        return Math.atan2(sin, cos) / 2;
    }

    /** Whether enough returns would leave their walls if the robot moved in the least certain direction. */
    boolean showsPosition() {
        DMatrix4x4 c = covariance(FIXED);
        double direction = Math.atan2(2 * c.a12, c.a11 - c.a22) / 2;
        return shows(new DMatrix4(Math.cos(direction), Math.sin(direction), 0, 0), false);
    }

    /** The same for a turn. A round room does not show it. */
    boolean showsYaw() {
        return shows(new DMatrix4(0, 0, 1, 0), true);
    }

    /** Makes a unit move along {@code wanted}, with whatever other move hides it best, and counts who notices. */
    private boolean shows(DMatrix4 wanted, boolean isTurn) {
        DMatrix4 move = new DMatrix4();
        CommonOps_DDF4.mult(covariance(FIXED), wanted, move);
        CommonOps_DDF4.divide(move, CommonOps_DDF4.dot(wanted, move));
        int showing = 0;
        for (int k = 0; k < weights.length; k++) {
            double change = byX[k] * move.a1 + byY[k] * move.a2 + byYaw[k] * move.a3;
            double x = returns.x[k * stride];
            double y = returns.y[k * stride];
            showing += weights[k] > 0 && change * change > STEEP * STEEP * (isTurn ? x * x + y * y : 1) ? 1 : 0;
        }
        // Far from the reported pose, a search can find a pallet that stands in for a wall. Beams through walls tell.
        return showing >= FEWEST_SHOWING + (!isTurn && isFar() ? throughWalls : 0);
    }

    private void settle(double gate, double smallStep) {
        double moved = Double.POSITIVE_INFINITY;
        for (int i = 0; i < MOST_STEPS_PER_GATE && moved > smallStep; i++) {
            linearise(gate);
            moved = step(gate);
        }
    }

    /** Pairs each return with a face, and sums the normal equations. */
    private void linearise(double gate) {
        double cos = Math.cos(offset.yaw());
        double sin = Math.sin(offset.yaw());
        Point sensor = offset.apply(returns.sensor).minus(offset.position());
        double left = returns.robot.x() + offset.x();
        double bottom = returns.robot.y() + offset.y();
        information.zero();
        gradient.zero();
        onWalls = 0;
        for (int k = 0; k < weights.length; k++) {
            double x = cos * returns.x[k * stride] - sin * returns.y[k * stride];
            double y = sin * returns.x[k * stride] + cos * returns.y[k * stride];
            Face face = walls.nearest(left + x, bottom + y, x - sensor.x(), y - sensor.y());
            weights[k] = 0;
            if (face != null) {
                double dx = left + x - face.x();
                double dy = bottom + y - face.y();
                double distance = face.normalX() * dx + face.normalY() * dy + depth;
                double aside = face.normalX() * dy - face.normalY() * dx;
                if (Math.abs(distance) < gate && Math.abs(aside) < gate) {
                    double closeness = 1 - distance * distance / (gate * gate);
                    weights[k] = closeness * closeness;
                    byX[k] = face.normalX();
                    byY[k] = face.normalY();
                    byYaw[k] = face.normalY() * x - face.normalX() * y;
                    add(weights[k], byX[k], byY[k], byYaw[k], distance);
                    onWalls++;
                }
            }
        }
        weightSum = information.a44;
    }

    /** Adds one return to the upper triangle. Its derivative by the depth is 1. */
    private void add(double weight, double x, double y, double yaw, double distance) {
        information.a11 += weight * x * x;
        information.a12 += weight * x * y;
        information.a13 += weight * x * yaw;
        information.a14 += weight * x;
        information.a22 += weight * y * y;
        information.a23 += weight * y * yaw;
        information.a24 += weight * y;
        information.a33 += weight * yaw * yaw;
        information.a34 += weight * yaw;
        information.a44 += weight;
        gradient.a1 += weight * x * distance;
        gradient.a2 += weight * y * distance;
        gradient.a3 += weight * yaw * distance;
        gradient.a4 += weight * distance;
    }

    /** Takes one Gauss-Newton step, and gives about how far it moved the returns. */
    private double step(double gate) {
        gradient.a4 += DEPTH_WEIGHT * (depth - expectedDepth);
        DMatrix4 step = new DMatrix4();
        CommonOps_DDF4.mult(covariance(DEPTH_WEIGHT), gradient, step);
        offset = new PlanarPose(offset.x() - step.a1, offset.y() - step.a2, offset.yaw() - step.a3);
        depth = Math.max(-gate / 2, Math.min(gate, depth - step.a4));
        return ScanFit.size(new PlanarPose(step.a1, step.a2, step.a3));
    }

    private DMatrix4x4 covariance(double depthWeight) {
        DMatrix4x4 h = information;
        DMatrix4x4 whole = new DMatrix4x4(
                h.a11 + DAMPING,
                h.a12,
                h.a13,
                h.a14,
                h.a12,
                h.a22 + DAMPING,
                h.a23,
                h.a24,
                h.a13,
                h.a23,
                h.a33 + DAMPING,
                h.a34,
                h.a14,
                h.a24,
                h.a34,
                h.a44 + depthWeight);
        CommonOps_DDF4.invert(whole, whole);
        return whole;
    }

    /** Sets {@link #throughWalls} from a sample of the beams that end on no wall. */
    WallFit traced() {
        int others = weights.length - onWalls;
        int every = others / BEAMS_TRACED + 1;
        Point sensor = offset.apply(returns.sensor).plus(returns.robot.position());
        int through = 0;
        for (int k = 0, seen = 0; k < weights.length; k++) {
            if (weights[k] == 0 && seen++ % every == 0) {
                Point end = offset.apply(new Point(returns.x[k * stride], returns.y[k * stride]));
                through += returns.isOnSurface(k * stride) && crossesWall(sensor, end.plus(returns.robot.position()))
                        ? 1
                        : 0;
            }
        }
        throughWalls = Math.min(others, through * every);
        return this;
    }

    private boolean crossesWall(Point from, Point to) {
        Point beam = to.minus(from).times(1 / map.resolution());
        Point start = from.minus(map.origin()).times(1 / map.resolution());
        double cells = beam.length();
        double last = Math.min(cells - WIDE_GATE / map.resolution(), (double) map.width() + map.height());
        double stepX = TRACING_STEP * beam.x() / cells;
        double stepY = TRACING_STEP * beam.y() / cells;
        for (int i = 0, steps = (int) (last / TRACING_STEP); i < steps; i++) {
            if (map.occupancy((int) (start.x() + i * stepX), (int) (start.y() + i * stepY)) == OccupancyMap.OCCUPIED) {
                return true;
            }
        }
        return false;
    }
}
