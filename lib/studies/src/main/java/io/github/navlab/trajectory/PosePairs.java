package io.github.navlab.trajectory;

import io.github.navlab.io.Limits;
import io.github.navlab.io.Progress;
import java.util.Arrays;

/** The pairs of poses that a {@link Delta} picks along a trajectory, by evo's rules. */
final class PosePairs {
    int[] from;
    int[] to;
    int size;

    private final Trajectory path;
    private final Delta delta;

    PosePairs(Trajectory path, Delta delta) {
        this.path = path;
        this.delta = delta;
        from = new int[path.size()];
        to = new int[path.size()];
        switch (delta.unit) {
            case FRAMES -> byFrames((int) delta.amount);
            case METRES -> {
                if (delta.allPairs) {
                    byNearest(path.distances());
                } else {
                    // evo's first pair in metres starts at the first mark, not at the first pose.
                    bySums(-1, delta.amount);
                }
            }
            case SECONDS -> {
                path.requireTimes("A delta in seconds");
                byNearest(path.times);
            }
            case RADIANS, DEGREES -> {
                path.requireOrientations("A delta of turn");
                double angle = delta.unit == Delta.Unit.DEGREES ? Math.toRadians(delta.amount) : delta.amount;
                if (delta.allPairs) {
                    byDirectAngle(angle);
                } else {
                    bySums(0, angle);
                }
            }
        }
    }

    private void byFrames(int frames) {
        for (int i = 0; i < path.size() - frames; i += delta.allPairs ? 1 : frames) {
            add(i, i + frames);
        }
    }

    private void bySums(int firstMark, double amount) {
        int mark = firstMark;
        double sum = 0;
        for (int i = 1; i < path.size(); i++) {
            sum += delta.unit == Delta.Unit.METRES ? path.distance(i - 1, i) : path.angle(i - 1, i);
            if (sum >= amount) {
                if (mark >= 0) {
                    add(mark, i);
                }
                mark = i;
                sum = 0;
            }
        }
    }

    /** The end of a pair only ever moves forward, so one sweep finds the first pose nearest to the delta for all. */
    private void byNearest(double[] along) {
        int beyond = 1;
        for (int i = 0; i < along.length - 1; ) {
            beyond = Math.max(beyond, i + 1);
            while (beyond < along.length - 1 && along[beyond] - along[i] < delta.amount) {
                beyond++;
            }
            int end = beyond > i + 1 && miss(along, i, beyond - 1) <= miss(along, i, beyond) ? beyond - 1 : beyond;
            end = along[end - 1] == along[end] ? Stamps.firstFrom(along, i + 1, along[end]) : end;
            boolean close = miss(along, i, end) <= delta.amount * delta.tolerance;
            if (close) {
                add(i, end);
            }
            i = close && !delta.allPairs ? end : i + 1;
        }
    }

    private double miss(double[] along, int start, int end) {
        return Math.abs(along[end] - along[start] - delta.amount);
    }

    /** A direct angle changes no faster than the path turns, so poses that cannot yet be in range are skipped. */
    private void byDirectAngle(double angle) {
        int n = path.size();
        Limits.require(
                n, Limits.POSES_PAIRED_BY_ANGLE, "poses to pair by angle", "Downsample, or use consecutive pairs.");
        double[][] quaternions = new double[n][];
        double[] turned = new double[n];
        for (int i = 0; i < n; i++) {
            quaternions[i] = path.rotation(i).quaternion();
            turned[i] = i == 0 ? 0 : turned[i - 1] + angle(chord(quaternions[i - 1], quaternions[i]));
        }
        double slack = angle * delta.tolerance;
        // A chord that is plainly in range needs no arcsine, which is most of a pair's cost.
        double shortest = 2 * Math.sin((angle - slack) / 4) + 1e-9;
        double longest = 2 * Math.sin(Math.min(Math.PI, angle + slack) / 4) - 1e-9;
        Progress progress = new Progress("Pairing poses", n);
        for (int i = 0; i < n; i++) {
            progress.reached(i);
            for (int j = i + 1; j < n; ) {
                double chord = chord(quaternions[i], quaternions[j]);
                double direct = chord > shortest && chord < longest ? angle : angle(chord);
                double outside = Math.max(angle - slack - direct, direct - (angle + slack));
                if (outside <= 0) {
                    add(i, j++);
                } else {
                    j = Stamps.firstFrom(turned, j + 1, turned[j] + outside - 1e-6);
                }
            }
        }
    }

    /** The distance between two unit quaternions, of whichever signs bring them nearest. */
    private static double chord(double[] p, double[] q) {
        double sign = p[0] * q[0] + p[1] * q[1] + p[2] * q[2] + p[3] * q[3] < 0 ? -1 : 1;
        double squares = 0;
        for (int k = 0; k < 4; k++) {
            squares += (p[k] - sign * q[k]) * (p[k] - sign * q[k]);
        }
        return Math.sqrt(squares);
    }

    private static double angle(double chord) {
        return 4 * Math.asin(chord / 2);
    }

    private void add(int start, int end) {
        if (size == from.length) {
            Limits.require(size + 1.0, Limits.POSE_PAIRS, "pose pairs", "Downsample, or lower the delta's tolerance.");
            from = Arrays.copyOf(from, Math.min(2 * size, Limits.POSE_PAIRS));
            to = Arrays.copyOf(to, from.length);
        }
        from[size] = start;
        to[size++] = end;
    }
}
