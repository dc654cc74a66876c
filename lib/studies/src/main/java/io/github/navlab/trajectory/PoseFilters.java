package io.github.navlab.trajectory;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Chooses which poses of a trajectory to keep, by index. */
final class PoseFilters {
    /** This many evenly spaced poses show the shape of a path. */
    static final int SAMPLE = 200;

    private PoseFilters() {}

    static int[] between(Trajectory path, double start, double end) {
        path.requireTimes("A time range");
        int[] kept = IntStream.range(0, path.size())
                .filter(i -> path.time(i) >= start && path.time(i) <= end)
                .toArray();
        if (kept.length == 0) {
            throw new InputException(Text.format(
                    "%s has no pose in the time range asked for. It spans %s; give times on that clock, start first.",
                    path.name(), Stamps.span(path)));
        }
        return kept;
    }

    static int[] evenly(int size, int count) {
        if (count < 1) {
            throw new InputException("Downsampling must keep at least one pose, not " + count + ".");
        }
        int kept = Math.min(size, count);
        double step = (size - 1.0) / Math.max(1, kept - 1);
        int[] indices = new int[kept];
        for (int k = 1; k < kept; k++) {
            indices[k] = k == kept - 1 ? size - 1 : (int) (k * step);
        }
        return indices;
    }

    static int[] moved(Trajectory path, double metres, double radians) {
        Limits.nonNegative(metres, "The motion filter's distance");
        Limits.nonNegative(radians, "The motion filter's angle");
        double[] distances = path.distances();
        int[] kept = new int[path.size()];
        int count = 1;
        for (int i = 1; i < path.size(); i++) {
            int last = kept[count - 1];
            if (distances[i] - distances[last] >= metres || path.angle(last, i) >= radians) {
                kept[count++] = i;
            }
        }
        return Arrays.copyOf(kept, count);
    }
}
