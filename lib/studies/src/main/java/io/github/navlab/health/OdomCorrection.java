package io.github.navlab.health;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Pose;
import io.github.navlab.io.Progress;
import io.github.navlab.recording.Recording;
import io.github.navlab.recording.TfChain;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * A change of {@code map} → {@code odom} from one transform to the next, measured where the robot is. The link's own
 * translation would mislead: far from the origin of {@code odom}, a tiny turn changes it by metres.
 *
 * @param time the stamp of the new transform, in seconds
 * @param from the robot's pose in the map by the old transform
 * @param to the same by the new transform
 */
public record OdomCorrection(double time, PlanarPose from, PlanarPose to) {
    /** How far the robot's pose moved, in metres. */
    public double distance() {
        return to.position().distanceTo(from.position());
    }

    /** How far it turned, in radians anticlockwise. */
    public double turn() {
        return PlanarPose.wrap(to.yaw() - from.yaw());
    }

    double size() {
        return ScanFit.size(ScanFit.difference(to, from));
    }

    /** Every change of the localiser's link, however small. */
    static List<OdomCorrection> all(TfChain localiser, TfChain odometry) {
        List<OdomCorrection> changes = new ArrayList<>();
        long[] stamps = localiser.stamps();
        Pose before = null;
        for (long stamp : stamps) {
            Progress.checkInterrupt();
            Pose after = Objects.requireNonNull(localiser.at(stamp));
            // AMCL dates its transforms ahead, so the last of them are later than all odometry.
            Pose robot = odometry.at(Math.max(odometry.first(), Math.min(odometry.last(), stamp)));
            if (before != null && robot != null && !after.equals(before)) {
                changes.add(new OdomCorrection(
                        Recording.seconds(stamp),
                        before.times(robot).toPlanar(),
                        after.times(robot).toPlanar()));
            }
            before = after;
        }
        return changes;
    }
}
