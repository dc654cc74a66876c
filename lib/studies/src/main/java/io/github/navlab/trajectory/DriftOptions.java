package io.github.navlab.trajectory;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The segments of a {@link SegmentDrift}. The defaults are KITTI's: 100 to 800 m, from every tenth frame, unaligned. */
public final class DriftOptions {
    /** The alignments of the KITTI odometry toolbox. Of each, only the scale changes the segments' errors. */
    public enum Fit {
        NONE,
        /** Its {@code 6dof}: rotation and translation. */
        RIGID,
        /** Its {@code 7dof}: rotation, translation and scale. */
        SIMILARITY,
        /** Its {@code scale}: the factor that fits best without any turn or shift. */
        SCALE,
        /** Its {@code scale_7dof}: only the scale of {@link #SIMILARITY}. */
        SIMILARITY_SCALE;

        boolean scales() {
            return this != NONE && this != RIGID;
        }
    }

    final double[] lengths;
    final int step;
    final Fit fit;
    final MatchOptions matching;

    private DriftOptions(double[] lengths, int step, Fit fit, MatchOptions matching) {
        this.lengths = lengths;
        this.step = step;
        this.fit = fit;
        this.matching = matching;
    }

    public static DriftOptions defaults() {
        return new DriftOptions(
                new double[] {100, 200, 300, 400, 500, 600, 700, 800}, 10, Fit.NONE, MatchOptions.defaults());
    }

    /** One or more lengths of path, in metres; indoors, a few metres each. */
    public DriftOptions withLengths(double... metres) {
        if (metres.length == 0) {
            throw new InputException("Give at least one segment length.");
        }
        double[] sorted = Arrays.stream(metres)
                .map(length -> Limits.positive(length, "A segment's length"))
                .sorted()
                .distinct()
                .toArray();
        return new DriftOptions(sorted, step, fit, matching);
    }

    /** Starts segments at every {@code frames}-th frame. */
    public DriftOptions withStep(int frames) {
        Limits.positive(frames, "The step between segments");
        return new DriftOptions(lengths, frames, fit, matching);
    }

    public DriftOptions withFit(Fit newFit) {
        return new DriftOptions(lengths, step, newFit, matching);
    }

    /** How the poses are converted, paired and moved to one body. Its alignment and plane are not used. */
    public DriftOptions withMatching(MatchOptions newMatching) {
        return new DriftOptions(lengths, step, fit, newMatching);
    }

    @Override
    public String toString() {
        return "Segments of " + Arrays.toString(lengths) + " m from every " + step + " frames, fit " + fit;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DriftOptions that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    private List<@Nullable Object> values() {
        return Arrays.asList(Arrays.stream(lengths).boxed().toList(), step, fit, matching);
    }
}
