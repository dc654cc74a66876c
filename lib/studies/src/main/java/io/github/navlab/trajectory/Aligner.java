package io.github.navlab.trajectory;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.geometry.Umeyama;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import java.util.List;

/** Finds the transform that an {@link Alignment} asks for, and says what the path leaves undetermined. */
final class Aligner {
    private static final int FEWEST_PAIRS = 3;
    /** A path that strays less than this share of its extent from a line counts as straight. */
    private static final double STRAIGHT = 0.002;

    private Aligner() {}

    static Similarity fit(Association pairs, MatchOptions options, List<String> warnings) {
        Alignment alignment = options.alignment();
        Similarity fitted = alignment == Alignment.NONE || alignment == Alignment.ORIGIN
                ? Similarity.IDENTITY
                : leastSquares(pairs, options, warnings);
        if (alignment == Alignment.RIGID || alignment == Alignment.SIMILARITY || alignment == Alignment.YAW) {
            return fitted;
        }
        Similarity scaled = new Similarity(fitted.scale(), Rotation.IDENTITY, Vector3.ZERO);
        if (alignment == Alignment.NONE || alignment == Alignment.SCALE) {
            return scaled;
        }
        Pose target = pairs.reference().pose(0);
        Pose start = scaled.apply(pairs.estimate().pose(0));
        if (!pairs.reference().hasOrientations() || !pairs.estimate().hasOrientations()) {
            warnings.add("Without orientations, origin alignment only shifts the estimate and does not turn it.");
            return new Similarity(
                    scaled.scale(), Rotation.IDENTITY, target.position().minus(start.position()));
        }
        Pose move = target.times(start.inverse());
        return new Similarity(scaled.scale(), move.rotation(), move.position());
    }

    private static Similarity leastSquares(Association pairs, MatchOptions options, List<String> warnings) {
        int count = Math.min(pairs.estimate().size(), options.alignedPoses().orElse(Integer.MAX_VALUE));
        if (count < FEWEST_PAIRS) {
            throw new InputException(Text.format(
                    "Too few poses to align %s to %s: %s, where %d are needed. Give more poses, or use Alignment.ORIGIN.",
                    pairs.estimate().name(), pairs.reference().name(), Text.count(count, "pair"), FEWEST_PAIRS));
        }
        List<Vector3> source = first(pairs.estimate(), count);
        List<Vector3> target = first(pairs.reference(), count);
        Alignment alignment = options.alignment();
        Umeyama fit = alignment == Alignment.YAW ? Umeyama.yawOnly(source, target) : Umeyama.spatial(source, target);
        if (fit.rank() == 0 && alignment.scales()) {
            throw new InputException("A trajectory stays in one place, so it shows no scale. Align without scale.");
        }
        Similarity best = alignment.scales() ? fit.similarity() : fit.rigid();
        boolean turns = alignment == Alignment.RIGID || alignment == Alignment.SIMILARITY;
        if (fit.rank() == 0) {
            warnings.add("A trajectory stays in one place, so the alignment's rotation is undetermined.");
        } else if (turns && (fit.rank() == 1 || isStraight(target, STRAIGHT))) {
            warnings.add("The path is a straight line, so rotation about it is undetermined. Position errors hold;"
                    + " for orientation errors use Alignment.ORIGIN.");
        } else if (turns && fit.rank() == 2 && best.rotation().get(2, 2) < -0.999999) {
            warnings.add("The alignment turned the floor upside down, which hides a mirrored axis or a z that points"
                    + " down. Yaw-only alignment (Alignment.YAW) would show it.");
        }
        return best;
    }

    private static List<Vector3> first(Trajectory path, int count) {
        return count == path.size() ? path.positions() : path.positions().subList(0, count);
    }

    /** Whether the points stray from a line by less than this share of their extent. */
    static boolean isStraight(List<Vector3> points, double share) {
        int[] sample = PoseFilters.evenly(points.size(), PoseFilters.SAMPLE);
        Vector3 first = points.get(0);
        Vector3 axis = Vector3.ZERO;
        for (int i : sample) {
            Vector3 offset = points.get(i).minus(first);
            axis = offset.length() > axis.length() ? offset : axis;
        }
        for (int i : sample) {
            Vector3 offset = points.get(i).minus(first);
            if (offset.distanceTo(axis.times(offset.dot(axis) / axis.dot(axis))) > share * axis.length()) {
                return false;
            }
        }
        return true;
    }
}
