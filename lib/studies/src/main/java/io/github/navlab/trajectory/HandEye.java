package io.github.navlab.trajectory;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Umeyama;
import io.github.navlab.geometry.Vector3;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.svd.SvdImplicitQrDecompose_DDRM;

/**
 * Fits the pose X = (W, t) of one body in the frame of another, from the motions of both. If the first body moves by
 * A = (R, a) while the second moves by B = (S, b), then A·X = X·B, which is
 *
 * <pre>
 *   W·b = s·a + (R − I)·t        W·axis(S) = axis(R)
 * </pre>
 *
 * with a scale s that is always fitted, so that a wrong scale cannot pass for an offset. If the second body has no
 * orientations, a and b are displacements in the two worlds, W turns one world into the other, and R − I becomes the
 * difference of the first body's two orientations.
 *
 * <p>Motions, unlike poses, carry no old drift. Noise spoils short ones and drift long ones, so they are taken at several
 * lengths, and each length is weighted by how well it fits. Gauss–Newton steps then find t, W and s together.
 */
final class HandEye {
    private static final List<Vector3> AXES = List.of(new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1));
    /** The unknowns are t, then a small turn of W, then s. */
    private static final int SHIFT = 0;

    private static final int TURN = 3;
    private static final int SCALE = 6;
    private static final int UNKNOWNS = 7;

    /** The longest motions span a third of the run, and each of the next lengths a third of the one before. */
    private static final int LENGTHS = 6;

    /** No motion is trusted to more than this share of its squared size, so that exact data has finite weights too. */
    private static final double LEAST_NOISE = 1e-6;
    /** Errors are correlated, so a run counts as at most this many independent motions. */
    private static final double INDEPENDENT_MOTIONS = 30;
    /** An offset shows only if the motions swing it by more than this, in radians (RMS); less may be noise. */
    private static final double LEAST_SWING = Math.toRadians(3);
    /** A part is also open if its standard error is above these, unless it is three standard errors from zero. */
    private static final double VAGUE_METRES = 0.05;

    private static final double VAGUE_RADIANS = Math.toRadians(5);
    private static final double SIGNIFICANT = 3;
    private static final double TINY = 1e-18;
    private static final double DAMPING = 1e-9;
    private static final double PINNING = 1e6;

    /** The most motions of each length, the most steps, and the step in metres and radians that ends the fit. */
    enum Effort {
        GUESS(6, 4, 5e-3),
        SEARCH(60, 20, 1e-5),
        FULL(200, 20, 1e-6);

        final int starts;
        final int steps;
        final double settled;

        Effort(int starts, int steps, double settled) {
            this.starts = starts;
            this.steps = steps;
            this.settled = settled;
        }
    }

    /** One equation W·b = s·a + Σ tₖ·lever[k]; an equation of axes has no lever, and no scale. */
    private record Motion(Vector3 a, Vector3 b, List<Vector3> lever) {}

    /** The directions in the first body's frame along which t is open, and about which W is. They stay zero. */
    final List<Vector3> openShifts = new ArrayList<>();

    final List<Vector3> openTurns = new ArrayList<>();
    Vector3 shift = Vector3.ZERO;
    Rotation turn = Rotation.IDENTITY;
    double scale = 1;

    private final List<List<Motion>> groups = new ArrayList<>();
    private final boolean oriented;
    private final Effort effort;
    private final DMatrixRMaj covariance = new DMatrixRMaj(UNKNOWNS, UNKNOWNS);
    /** The mean of leverᵀ·lever: how far the motions swing an offset in each direction, squared. */
    private final DMatrixRMaj swing = new DMatrixRMaj(3, 3);

    private int motions;

    /** Fits to {@code count} pairs of poses, of which it reads only a sample. */
    HandEye(int count, IntFunction<Pose> first, IntFunction<Pose> second, boolean oriented, Effort effort) {
        this.effort = effort;
        this.oriented = oriented;

        for (int stride = Math.max(1, count / 3), length = 0; stride > 0 && length < LENGTHS; stride /= 3, length++) {
            List<Motion> moves = new ArrayList<>();
            List<Motion> axes = new ArrayList<>();
            for (int i : PoseFilters.evenly(count - stride, effort.starts)) {
                addMotion(
                        first.apply(i),
                        first.apply(i + stride),
                        second.apply(i),
                        second.apply(i + stride),
                        moves,
                        axes);
            }
            groups.add(moves);
            if (oriented) {
                groups.add(axes);
            }
        }
        guess();
        DMatrixRMaj distinct = distinctSwing();
        for (Vector3 direction : principalAxes(distinct, 0)) {
            if (along(distinct, 0, direction) < LEAST_SWING * LEAST_SWING) {
                openShifts.add(direction);
            }
        }
        solve();
    }

    /** Fits again without the parts that this run's noise hides, or that it cannot separate from others. */
    HandEye withoutVagueParts() {
        for (int part : oriented ? new int[] {SHIFT, TURN} : new int[] {SHIFT}) {
            List<Vector3> open = part == SHIFT ? openShifts : openTurns;
            int known = open.size();
            for (Vector3 direction : principalAxes(covariance, part)) {
                double error =
                        Math.sqrt(along(covariance, part, direction) * Math.max(1, motions / INDEPENDENT_MOTIONS));
                if (part == SHIFT && error > Math.max(VAGUE_METRES, Math.abs(shift.dot(direction)) / SIGNIFICANT)) {
                    open.add(direction);
                    shift = shift.minus(direction.times(shift.dot(direction)));
                } else if (part == TURN && error > VAGUE_RADIANS) {
                    open.add(direction);
                    double[] q = turn.quaternion();
                    turn = Turns.ofVector(direction.times(
                                    -2 * Math.atan2(direction.dot(new Vector3(q[0], q[1], q[2])), q[3])))
                            .times(turn);
                }
            }
            if (open.size() > known) {
                solve();
            }
        }
        return this;
    }

    /** Whether just one direction of t is open, and because the body turns about no other axis. */
    boolean swingsInAPlane() {
        return openShifts.size() == 1 && along(swing, 0, openShifts.get(0)) < LEAST_SWING * LEAST_SWING;
    }

    /** The share of the motions' squared size that the fit leaves unexplained: a geometric mean over their lengths. */
    double misfit() {
        double logarithms = 0;
        for (List<Motion> group : groups) {
            logarithms += Math.log(noise(group) / size(group));
        }
        return Math.exp(logarithms / groups.size());
    }

    private void addMotion(Pose from, Pose to, Pose otherFrom, Pose otherTo, List<Motion> moves, List<Motion> axes) {
        Vector3 a = to.position().minus(from.position());
        Vector3 b = otherTo.position().minus(otherFrom.position());
        Rotation back = from.rotation().inverse();
        Rotation own = back.times(to.rotation());
        List<Vector3> lever =
                oriented ? difference(own, Rotation.IDENTITY) : difference(to.rotation(), from.rotation());
        if (oriented) {
            Rotation otherBack = otherFrom.rotation().inverse();
            a = back.apply(a);
            b = otherBack.apply(b);
            axes.add(new Motion(Turns.sineAxis(own), Turns.sineAxis(otherBack.times(otherTo.rotation())), List.of()));
        }
        moves.add(new Motion(a, b, lever));
        motions++;
        for (int i = 0; i < 9; i++) {
            swing.data[i] += (lever.get(i / 3).dot(lever.get(i % 3)) - swing.data[i]) / motions;
        }
    }

    /** The swing without what s and W can imitate. On a circle, s imitates an offset sideways, and W one ahead. */
    private DMatrixRMaj distinctSwing() {
        Vector3 likeScale = Vector3.ZERO;
        double squares = TINY;
        for (List<Motion> group : groups) {
            for (Motion motion : group) {
                if (!motion.lever.isEmpty()) {
                    likeScale = likeScale.plus(new Vector3(
                            motion.lever.get(0).dot(motion.a),
                            motion.lever.get(1).dot(motion.a),
                            motion.lever.get(2).dot(motion.a)));
                    squares += motion.a.dot(motion.a);
                }
            }
        }
        DMatrixRMaj distinct = swing.copy();
        addSquare(distinct, 0, likeScale, -1 / squares / motions);
        for (Vector3 axis : principalAxes(swing, 0)) {
            if (along(swing, 0, axis) < LEAST_SWING * LEAST_SWING) {
                addSquare(distinct, 0, axis.cross(likeScale), -1 / squares / motions);
            }
        }
        return distinct;
    }

    /** Starts from the turn and scale that fit best without an offset. */
    private void guess() {
        List<Vector3> source = new ArrayList<>();
        List<Vector3> target = new ArrayList<>();
        double squares = TINY;
        for (Motion motion : groups.get(0)) {
            squares += motion.a.dot(motion.a) / groups.get(0).size();
        }
        scale = Math.sqrt(size(groups.get(0)) / squares);
        for (List<Motion> group : groups) {
            boolean moves = !group.get(0).lever.isEmpty();
            double weight = moves ? 1 / Math.sqrt(size(group)) : 1;
            for (Motion motion : group) {
                // With each vector's opposite, the fit has no translation.
                for (int sign = -1; sign <= 1; sign += 2) {
                    source.add(motion.b.times(sign * weight));
                    target.add(motion.a.times(sign * weight * (moves ? scale : 1)));
                }
            }
        }
        turn = Umeyama.spatial(source, target).rigid().rotation();
    }

    private void solve() {
        for (int step = 0; step < effort.steps; step++) {
            DMatrixRMaj normal = new DMatrixRMaj(UNKNOWNS, UNKNOWNS);
            DMatrixRMaj gradient = new DMatrixRMaj(UNKNOWNS, 1);
            for (List<Motion> group : groups) {
                double noise = noise(group);
                for (Motion motion : group) {
                    accumulate(motion, noise, normal, gradient);
                }
            }
            for (int i = 0; i < UNKNOWNS; i++) {
                normal.add(i, i, DAMPING * (normal.get(i, i) + 1));
            }
            pin(normal, SHIFT, openShifts);
            pin(normal, TURN, openTurns);
            DMatrixRMaj change = new DMatrixRMaj(UNKNOWNS, 1);
            CommonOps_DDRM.invert(normal, covariance);
            CommonOps_DDRM.mult(covariance, gradient, change);
            Vector3 moved = new Vector3(change.get(SHIFT), change.get(SHIFT + 1), change.get(SHIFT + 2));
            Vector3 turned = new Vector3(change.get(TURN), change.get(TURN + 1), change.get(TURN + 2));
            if (!Double.isFinite(moved.length() + turned.length())) {
                return;
            }
            shift = shift.plus(moved);
            turn = Turns.ofVector(turned).times(turn);
            scale += change.get(SCALE);
            if (moved.length() + turned.length() < effort.settled) {
                return;
            }
        }
    }

    private void accumulate(Motion motion, double noise, DMatrixRMaj normal, DMatrixRMaj gradient) {
        Vector3 turned = turn.apply(motion.b);
        Vector3 residual = residual(motion);
        // Cauchy's weight, so that a jump of the estimate counts little. A usual residual gets two over its variance.
        double weight = 4 / (noise + residual.dot(residual));
        boolean moves = !motion.lever.isEmpty();
        Vector3[] slopes = new Vector3[UNKNOWNS];
        for (int k = 0; k < 3; k++) {
            slopes[SHIFT + k] = moves ? motion.lever.get(k) : Vector3.ZERO;
            slopes[TURN + k] = turned.cross(AXES.get(k));
        }
        slopes[SCALE] = moves ? motion.a : Vector3.ZERO;
        for (int row = moves ? 0 : TURN; row < UNKNOWNS; row++) {
            gradient.data[row] += weight * slopes[row].dot(residual);
            for (int column = moves ? 0 : TURN; column < UNKNOWNS; column++) {
                normal.data[UNKNOWNS * row + column] += weight * slopes[row].dot(slopes[column]);
            }
        }
    }

    private Vector3 residual(Motion motion) {
        List<Vector3> lever = motion.lever;
        return turn.apply(motion.b)
                .minus(
                        lever.isEmpty()
                                ? motion.a
                                : motion.a
                                        .times(scale)
                                        .plus(lever.get(0).times(shift.x()))
                                        .plus(lever.get(1).times(shift.y()))
                                        .plus(lever.get(2).times(shift.z())));
    }

    /** The mean squared residual. */
    private double noise(List<Motion> group) {
        double squares = 0;
        for (Motion motion : group) {
            Vector3 residual = residual(motion);
            squares += residual.dot(residual);
        }
        return squares / group.size() + LEAST_NOISE * size(group);
    }

    /** The mean squared size of the second body's motions. */
    private static double size(List<Motion> group) {
        double squares = 0;
        for (Motion motion : group) {
            squares += motion.b.dot(motion.b);
        }
        return squares / group.size() + TINY;
    }

    /** Makes any step along these directions so costly that none is taken. */
    private static void pin(DMatrixRMaj normal, int part, List<Vector3> directions) {
        double cost = PINNING
                * (normal.get(part, part) + normal.get(part + 1, part + 1) + normal.get(part + 2, part + 2) + 1);
        for (Vector3 direction : directions) {
            addSquare(normal, part, direction, cost);
        }
    }

    /** Adds factor·u·uᵀ to the 3×3 block that starts at this row and column. */
    private static void addSquare(DMatrixRMaj matrix, int start, Vector3 u, double factor) {
        for (int i = 0; i < 9; i++) {
            matrix.add(start + i / 3, start + i % 3, factor * u.dot(AXES.get(i / 3)) * u.dot(AXES.get(i % 3)));
        }
    }

    /** The eigenvectors of the symmetric 3×3 block that starts at this row and column. */
    private static List<Vector3> principalAxes(DMatrixRMaj matrix, int start) {
        var svd = new SvdImplicitQrDecompose_DDRM(true, false, true, false);
        svd.decompose(CommonOps_DDRM.extract(matrix, start, start + 3, start, start + 3));
        DMatrixRMaj v = svd.getV(null, false);
        List<Vector3> axes = new ArrayList<>();
        for (int k = 0; k < 3; k++) {
            axes.add(new Vector3(v.get(0, k), v.get(1, k), v.get(2, k)));
        }
        return axes;
    }

    /** uᵀ·block·u. */
    private static double along(DMatrixRMaj matrix, int start, Vector3 u) {
        double sum = 0;
        for (int i = 0; i < 9; i++) {
            sum += u.dot(AXES.get(i / 3)) * matrix.get(start + i / 3, start + i % 3) * u.dot(AXES.get(i % 3));
        }
        return sum;
    }

    /** The columns of one matrix less those of another. */
    private static List<Vector3> difference(Rotation one, Rotation other) {
        Vector3[] columns = new Vector3[3];
        for (int k = 0; k < 3; k++) {
            columns[k] = one.apply(AXES.get(k)).minus(other.apply(AXES.get(k)));
        }
        return List.of(columns);
    }
}
