package io.github.navlab.health;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Pose;
import io.github.navlab.recording.TfChain;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tries a wrong stamp as the cause of the offsets. A scan that is stamped late fits the map where the robot was a moment
 * before, which looks like a localisation error that grows with the speed.
 *
 * @param seconds what to add to the scans' stamps
 * @param before the RMS size of the offsets, in metres
 * @param after the same against the poses at the corrected stamps
 */
record ScanDelay(double seconds, double before, double after) {
    private static final int LONGEST_MILLISECONDS = 500;
    private static final int STEP_MILLISECONDS = 5;
    private static final int MOST_SCANS = 200;
    private static final int FEWEST_SCANS = 20;
    /** Offsets below this, in metres, need no explanation. */
    private static final double SMALL = 0.02;
    /** A delay is reported if it leaves at most this share of the offsets' size: less than half of their square. */
    private static final double MOST_LEFT = 0.7;

    /** {@code applied} is the time offset with which these scans were placed. */
    static Optional<ScanDelay> find(List<ScanFit> scans, TfChain robot, double applied) {
        double margin = LONGEST_MILLISECONDS / 1e3 + Math.abs(applied);
        List<ScanFit> usable = scans.stream()
                .filter(scan -> scan.offset().isPresent())
                .filter(scan ->
                        nanos(scan.time() - margin) > robot.first() && nanos(scan.time() + margin) < robot.last())
                .toList();
        if (usable.size() < FEWEST_SCANS) {
            return Optional.empty();
        }
        int every = usable.size() / MOST_SCANS + 1;
        List<ScanFit> sample = IntStream.range(0, usable.size() / every)
                .mapToObj(i -> usable.get(i * every))
                .toList();
        double before = rms(sample, scan -> scan.offset().orElseThrow());
        ScanDelay best = new ScanDelay(applied, before, before);
        double least = Double.POSITIVE_INFINITY;
        for (int millis = -LONGEST_MILLISECONDS; millis <= LONGEST_MILLISECONDS; millis += STEP_MILLISECONDS) {
            double seconds = Math.rint(applied * 1e3 + millis) / 1e3;
            List<PlanarPose> left = sample.stream()
                    .map(scan -> offsetAt(scan, robot.at(nanos(scan.time() + seconds))))
                    .toList();
            // Squares would let a stretch of real error pull the best time away.
            double sum = left.stream().mapToDouble(ScanFit::size).sum();
            best = sum < least ? new ScanDelay(seconds, before, rms(left, offset -> offset)) : best;
            least = Math.min(least, sum);
        }
        // At a steady speed, a constant error of the pose or of the laser's mount would look the same.
        double withoutConstant = Math.min(
                spread(sample, scan -> scan.offset().orElseThrow()),
                spread(
                        sample,
                        scan -> new PlanarPose(0, 0, -scan.pose().yaw())
                                .times(scan.offset().orElseThrow())
                                .times(new PlanarPose(0, 0, scan.pose().yaw()))));
        return Optional.of(best)
                .filter(delay -> before > SMALL && delay.after < MOST_LEFT * before && delay.after < withoutConstant);
    }

    private static PlanarPose offsetAt(ScanFit scan, @Nullable Pose reported) {
        PlanarPose offset = scan.offset().orElseThrow();
        return reported == null
                ? offset
                : ScanFit.difference(offset, ScanFit.difference(reported.toPlanar(), scan.pose()));
    }

    /** The RMS size of the offsets once their mean is taken away. */
    private static double spread(List<ScanFit> scans, Function<ScanFit, PlanarPose> offset) {
        List<PlanarPose> all = scans.stream().map(offset).toList();
        PlanarPose mean = new PlanarPose(
                all.stream().mapToDouble(PlanarPose::x).sum() / all.size(),
                all.stream().mapToDouble(PlanarPose::y).sum() / all.size(),
                all.stream().mapToDouble(PlanarPose::yaw).sum() / all.size());
        return rms(scans, scan -> ScanFit.difference(offset.apply(scan), mean));
    }

    private static <T> double rms(List<T> scans, Function<T, PlanarPose> offset) {
        return Math.sqrt(scans.stream()
                        .map(offset)
                        .mapToDouble(each -> Math.pow(ScanFit.size(each), 2))
                        .sum()
                / scans.size());
    }

    private static long nanos(double seconds) {
        return Math.round(seconds * 1e9);
    }
}
