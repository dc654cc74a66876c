package io.github.navlab.core;

import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.geometry.Vector3;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.SingularOps_DDRM;
import org.ejml.dense.row.decomposition.svd.SvdImplicitQrDecompose_DDRM;

/**
 * The scale c, rotation R and translation t that minimise Σ |yᵢ − (c·R·xᵢ + t)|², for source points x and their
 * targets y (Umeyama, 1991).
 *
 * <pre>
 *   1. μx, μy                                    the centroids
 *   2. C = mean of (yᵢ − μy)(xᵢ − μx)ᵀ           the covariance; σ² = mean of |xᵢ − μx|²
 *   3. C = U·D·Vᵀ                                its singular value decomposition
 *   4. R = U·S·Vᵀ                                S flips the weakest axis if U·Vᵀ would mirror
 *   5. c = trace(Rᵀ·C) / σ²                      or 1, for a rigid fit
 *   6. t = μy − c·R·μx
 * </pre>
 *
 * Points on a line fit too: of all the rotations that are equally good, the smallest is taken.
 */
public final class UmeyamaSteps {
    /** A singular value this far below the largest is rounding noise, not an extent of the points. */
    private static final double NEGLIGIBLE = 1e-13;

    /** Two unit vectors whose sum is shorter than this point in opposite directions. */
    private static final double OPPOSITE = 1e-8;

    private final Vector3 sourceCentroid;
    private final Vector3 targetCentroid;
    private final double[] covariance = new double[9];
    private final double sourceVariance;
    private final DMatrixRMaj u;
    private final DMatrixRMaj d;
    private final DMatrixRMaj v;

    private UmeyamaSteps(List<Vector3> source, List<Vector3> target) {
        int count = Arguments.pairs(source, target, "source and target");
        sourceCentroid = centroid(source);
        targetCentroid = centroid(target);

        double squares = 0;
        for (int i = 0; i < count; i++) {
            Vector3 x = source.get(i).minus(sourceCentroid);
            Vector3 y = target.get(i);
            squares += x.dot(x);
            addToRow(0, y.x() - targetCentroid.x(), x);
            addToRow(1, y.y() - targetCentroid.y(), x);
            addToRow(2, y.z() - targetCentroid.z(), x);
        }
        for (int i = 0; i < covariance.length; i++) {
            covariance[i] /= count;
        }
        sourceVariance = squares / count;
        if (!Double.isFinite(sourceVariance + trace(Rotation.IDENTITY))) {
            throw new IllegalArgumentException("source and target need finite coordinates of an ordinary size.");
        }

        var svd = new SvdImplicitQrDecompose_DDRM(true, true, true, false);
        svd.decompose(new DMatrixRMaj(3, 3, true, covariance));
        u = svd.getU(null, false);
        d = svd.getW(null);
        v = svd.getV(null, false);
        SingularOps_DDRM.descendingOrder(u, false, d, v, false);
    }

    /** Does steps 1 to 3. The lists have equal sizes. */
    public static UmeyamaSteps of(List<Vector3> source, List<Vector3> target) {
        return new UmeyamaSteps(source, target);
    }

    /** Steps 4 and 6: the best rotation and translation. */
    public Similarity rigid() {
        return transform(1, rotation());
    }

    /** Steps 4 to 6: the best scale, rotation and translation. */
    public Similarity similarity() {
        Rotation rotation = rotation();
        return transform(scale(rotation), rotation);
    }

    /** Step 1: μx. */
    public Vector3 sourceCentroid() {
        return sourceCentroid;
    }

    /** Step 1: μy. */
    public Vector3 targetCentroid() {
        return targetCentroid;
    }

    /** Step 2: C, row by row. */
    public double[] covariance() {
        return covariance.clone();
    }

    /** Step 3: the diagonal of D, largest first. */
    public double[] singularValues() {
        return new double[] {d.get(0, 0), d.get(1, 1), d.get(2, 2)};
    }

    /** The dimensions that the pairs span: 0 for one place, 1 for a line, about which no turn shows, 2 or 3. */
    public int rank() {
        int rank = 0;
        while (rank < 3 && d.get(rank, rank) > NEGLIGIBLE * d.get(0, 0)) {
            rank++;
        }
        return rank;
    }

    /** Step 4. */
    public Rotation rotation() {
        return switch (rank()) {
            case 0 -> Rotation.IDENTITY;
            case 1 -> shortestTurn(column(v, 0), column(u, 0));
            default -> rightHanded(u).times(rightHanded(v).inverse());
        };
    }

    /** Step 4 for a system that knows where gravity points: the best rotation about z. */
    public Rotation yaw() {
        return Rotation.aboutZ(Math.atan2(covariance[3] - covariance[1], covariance[0] + covariance[4]));
    }

    /** Step 5. Points that show no scale, as when they coincide, give 1. */
    public double scale(Rotation rotation) {
        double scale = trace(rotation) / sourceVariance;
        return scale > 0 && Double.isFinite(scale) ? scale : 1;
    }

    /** Step 6: adds the translation that puts one centroid on the other. */
    public Similarity transform(double scale, Rotation rotation) {
        return new Similarity(
                scale,
                rotation,
                targetCentroid.minus(rotation.apply(sourceCentroid).times(scale)));
    }

    /** Summed as offsets from the first point, which keeps the digits of UTM-sized coordinates. */
    private static Vector3 centroid(List<Vector3> points) {
        Vector3 first = points.get(0);
        double x = 0;
        double y = 0;
        double z = 0;
        for (Vector3 point : points) {
            x += point.x() - first.x();
            y += point.y() - first.y();
            z += point.z() - first.z();
        }
        return first.plus(new Vector3(x, y, z).times(1.0 / points.size()));
    }

    private void addToRow(int row, double weight, Vector3 x) {
        covariance[3 * row] += weight * x.x();
        covariance[3 * row + 1] += weight * x.y();
        covariance[3 * row + 2] += weight * x.z();
    }

    /** trace(Rᵀ·C). */
    private double trace(Rotation rotation) {
        double trace = 0;
        for (int i = 0; i < 9; i++) {
            trace += rotation.get(i / 3, i % 3) * covariance[i];
        }
        return trace;
    }

    /** Does the work of S: the weakest axis is rebuilt from the other two, so the result never mirrors. */
    private static Rotation rightHanded(DMatrixRMaj axes) {
        Vector3 a = column(axes, 0);
        Vector3 b = column(axes, 1);
        Vector3 c = a.cross(b);
        return Rotation.ofMatrix(a.x(), b.x(), c.x(), a.y(), b.y(), c.y(), a.z(), b.z(), c.z());
    }

    private static Rotation shortestTurn(Vector3 from, Vector3 to) {
        Vector3 halfway = from.plus(to);
        if (halfway.length() < OPPOSITE) {
            // Any perpendicular axis serves. A robot most likely turned about the vertical, unless it moved along it.
            halfway = (Math.abs(from.z()) < 0.9 ? new Vector3(0, 0, 1) : new Vector3(1, 0, 0)).cross(from);
        }
        Vector3 axis = from.cross(halfway);
        return Rotation.ofQuaternion(axis.x(), axis.y(), axis.z(), from.dot(halfway));
    }

    private static Vector3 column(DMatrixRMaj matrix, int index) {
        return new Vector3(matrix.get(0, index), matrix.get(1, index), matrix.get(2, index));
    }
}
