package io.github.navlab.geometry;

import java.util.List;
import java.util.function.IntFunction;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.SingularOps_DDRM;
import org.ejml.dense.row.decomposition.svd.SvdImplicitQrDecompose_DDRM;

/**
 * The least-squares transform that puts source points on their targets (Umeyama, 1991).
 *
 * <p>With C the covariance of the centred targets and sources and C = U·D·Vᵀ, the best rotation is U·S·Vᵀ, where S
 * flips the weakest axis if U·Vᵀ would mirror. The scale is trace(Rᵀ·C) over the sources' variance, and the translation
 * matches the centroids. Points on a line fit too: of all the rotations that are equally good, the smallest is taken.
 */
public final class Umeyama {
    /** A singular value this far below the largest is rounding noise, not an extent of the points. */
    private static final double NEGLIGIBLE = 1e-13;

    private final Vector3 sourceMean;
    private final Vector3 targetMean;
    private final double[] covariance = new double[9];
    private final double sourceVariance;
    private final Rotation rotation;
    private final int rank;

    private enum Freedom {
        ANY_AXIS,
        YAW
    }

    private Umeyama(int count, IntFunction<Vector3> source, IntFunction<Vector3> target, Freedom freedom) {
        if (count < 1) {
            throw new IllegalArgumentException("A fit needs at least one pair of points.");
        }
        sourceMean = mean(count, source);
        targetMean = mean(count, target);
        double squares = 0;
        for (int i = 0; i < count; i++) {
            Vector3 p = source.apply(i).minus(sourceMean);
            Vector3 q = target.apply(i);
            squares += p.dot(p);
            addToRow(0, q.x() - targetMean.x(), p);
            addToRow(3, q.y() - targetMean.y(), p);
            addToRow(6, q.z() - targetMean.z(), p);
        }
        for (int i = 0; i < covariance.length; i++) {
            covariance[i] /= count;
        }
        sourceVariance = squares / count;
        if (!Double.isFinite(sourceVariance + fitAlong(Rotation.IDENTITY))) {
            throw new IllegalArgumentException("A fit needs finite coordinates of an ordinary size.");
        }
        var svd = new SvdImplicitQrDecompose_DDRM(true, true, true, false);
        svd.decompose(new DMatrixRMaj(3, 3, true, covariance));
        DMatrixRMaj u = svd.getU(null, false);
        DMatrixRMaj d = svd.getW(null);
        DMatrixRMaj v = svd.getV(null, false);
        SingularOps_DDRM.descendingOrder(u, false, d, v, false);
        int extents = 0;
        while (extents < 3 && d.get(extents, extents) > NEGLIGIBLE * d.get(0, 0)) {
            extents++;
        }
        rank = extents;
        if (freedom == Freedom.YAW) {
            rotation = Rotation.aboutZ(Math.atan2(covariance[3] - covariance[1], covariance[0] + covariance[4]));
        } else if (rank >= 2) {
            rotation = rightHanded(u).times(rightHanded(v).inverse());
        } else {
            rotation = rank == 0 ? Rotation.IDENTITY : shortestTurn(column(v, 0), column(u, 0));
        }
    }

    /** Fits in space; the lists have equal sizes. */
    public static Umeyama spatial(List<Vector3> source, List<Vector3> target) {
        return new Umeyama(pairs(source, target), source::get, target::get, Freedom.ANY_AXIS);
    }

    /** Fits in space, turning only about z, for systems that observe gravity. */
    public static Umeyama yawOnly(List<Vector3> source, List<Vector3> target) {
        return new Umeyama(pairs(source, target), source::get, target::get, Freedom.YAW);
    }

    /** Fits in the plane. Unlike a spatial fit, it cannot mend a mirrored set by turning the floor over. */
    public static Umeyama planar(List<Point> source, List<Point> target) {
        return new Umeyama(pairs(source, target), i -> lift(source.get(i)), i -> lift(target.get(i)), Freedom.YAW);
    }

    /** The best rotation and translation. */
    public Similarity rigid() {
        return withScale(1);
    }

    /** The best scale, rotation and translation. Points that show no scale, as when they coincide, give scale 1. */
    public Similarity similarity() {
        double scale = fitAlong(rotation) / sourceVariance;
        return withScale(scale > 0 && Double.isFinite(scale) ? scale : 1);
    }

    /** The dimensions that the pairs span: 0 for one place, 1 for a line, about which no turn is observable, 2 or 3. */
    public int rank() {
        return rank;
    }

    @Override
    public String toString() {
        return "Rigid fit: " + rigid() + "\nSimilarity fit: " + similarity();
    }

    private Similarity withScale(double scale) {
        return new Similarity(
                scale, rotation, targetMean.minus(rotation.apply(sourceMean).times(scale)));
    }

    private double fitAlong(Rotation turn) {
        double trace = 0;
        for (int i = 0; i < 9; i++) {
            trace += turn.get(i / 3, i % 3) * covariance[i];
        }
        return trace;
    }

    private void addToRow(int start, double weight, Vector3 p) {
        covariance[start] += weight * p.x();
        covariance[start + 1] += weight * p.y();
        covariance[start + 2] += weight * p.z();
    }

    /** The reflection guard: the weakest axis is rebuilt from the other two. */
    private static Rotation rightHanded(DMatrixRMaj axes) {
        Vector3 a = column(axes, 0);
        Vector3 b = column(axes, 1);
        Vector3 c = cross(a, b);
        return Rotation.ofMatrix(a.x(), b.x(), c.x(), a.y(), b.y(), c.y(), a.z(), b.z(), c.z());
    }

    private static Rotation shortestTurn(Vector3 from, Vector3 to) {
        Vector3 halfway = from.plus(to);
        if (halfway.length() < 1e-8) {
            // Opposite directions: any perpendicular axis serves, and a robot most likely turned about the vertical.
            halfway = cross(Math.abs(from.z()) < 0.9 ? new Vector3(0, 0, 1) : new Vector3(1, 0, 0), from);
        }
        Vector3 axis = cross(from, halfway);
        return Rotation.ofQuaternion(axis.x(), axis.y(), axis.z(), from.dot(halfway));
    }

    private static Vector3 cross(Vector3 a, Vector3 b) {
        return new Vector3(a.y() * b.z() - a.z() * b.y(), a.z() * b.x() - a.x() * b.z(), a.x() * b.y() - a.y() * b.x());
    }

    private static Vector3 column(DMatrixRMaj matrix, int index) {
        return new Vector3(matrix.get(0, index), matrix.get(1, index), matrix.get(2, index));
    }

    /** Summed as offsets from the first point, which keeps the digits of UTM-sized coordinates. */
    private static Vector3 mean(int count, IntFunction<Vector3> points) {
        Vector3 first = points.apply(0);
        double x = 0;
        double y = 0;
        double z = 0;
        for (int i = 1; i < count; i++) {
            Vector3 point = points.apply(i);
            x += point.x() - first.x();
            y += point.y() - first.y();
            z += point.z() - first.z();
        }
        return first.plus(new Vector3(x, y, z).times(1.0 / count));
    }

    private static Vector3 lift(Point point) {
        return new Vector3(point.x(), point.y(), 0);
    }

    private static int pairs(List<?> source, List<?> target) {
        if (source.size() != target.size()) {
            throw new IllegalArgumentException(
                    "A fit needs one target for each source, not " + target.size() + " for " + source.size() + ".");
        }
        return source.size();
    }
}
