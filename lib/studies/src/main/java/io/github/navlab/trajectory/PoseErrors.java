package io.github.navlab.trajectory;

import io.github.navlab.io.Text;
import io.github.navlab.result.Summary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What {@link Ate} and {@link Rpe} share: one or more errors in time order, in {@link #unit}, and their statistics. */
public abstract sealed class PoseErrors permits Ate, Rpe {
    private static final int STRETCHES = 3;
    private static final int STRETCHES_IN_A_RUN = 20;

    final double[] errors;
    private final MatchedPoses matched;
    private final PoseRelation relation;
    private final ErrorUnit unit;
    private final ErrorStatistics statistics;

    PoseErrors(MatchedPoses matched, PoseRelation relation, ErrorUnit unit, double[] errors) {
        this.matched = matched;
        this.relation = relation;
        this.unit = unit;
        this.errors = errors;
        statistics = new ErrorStatistics(errors);
    }

    /** The same errors in another unit of the same kind. */
    public abstract PoseErrors in(ErrorUnit newUnit);

    /** The matched pose at which an error is measured; for RPE, the later pose of its pair. */
    public abstract int poseIndex(int errorIndex);

    public final MatchedPoses matched() {
        return matched;
    }

    public final PoseRelation relation() {
        return relation;
    }

    public final ErrorUnit unit() {
        return unit;
    }

    /** The number of errors. */
    public final int size() {
        return errors.length;
    }

    /** A copy of the errors. */
    public final double[] errors() {
        return errors.clone();
    }

    public final ErrorStatistics statistics() {
        return statistics;
    }

    public final double rmse() {
        return statistics.rmse();
    }

    /** Up to three stretches that do not overlap, each a twentieth of the errors, the worst first. */
    public final List<ErrorStretch> worstStretches() {
        int width = Math.max(1, size() / STRETCHES_IN_A_RUN);
        double[] sums = new double[size() - width + 1];
        double sum = 0;
        for (int i = 0; i < size(); i++) {
            sum += errors[i] * errors[i] - (i < width ? 0 : errors[i - width] * errors[i - width]);
            sums[Math.max(0, i - width + 1)] = Math.max(0, sum);
        }
        List<ErrorStretch> stretches = new ArrayList<>();
        Trajectory reference = matched.reference();
        for (int start = largest(sums); stretches.size() < STRETCHES && sums[start] >= 0; start = largest(sums)) {
            double from = reference.time(poseIndex(start));
            double to = reference.time(poseIndex(start + width - 1));
            stretches.add(new ErrorStretch(
                    Math.min(from, to),
                    Math.max(from, to),
                    reference.position(poseIndex(start + width / 2)),
                    Math.sqrt(sums[start] / width)));
            Arrays.fill(sums, Math.max(0, start - width + 1), Math.min(sums.length, start + width), -1);
        }
        return List.copyOf(stretches);
    }

    /** Sentences on how many poses matched, where the error is worst, and where the estimate jumps. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>(List.of(matched.finding()));
        ErrorStretch worst = worstStretches().get(0);
        notes.add(Text.format(
                "The worst stretch is from %s to %s, near (%.2f, %.2f, %.2f), with an RMSE of %s.",
                moment(worst.start()),
                moment(worst.end()),
                worst.place().x(),
                worst.place().y(),
                worst.place().z(),
                amount(worst.rmse())));
        if (!matched.jumps().isEmpty()) {
            PoseJump largest = matched.jumps().get(0);
            for (PoseJump jump : matched.jumps()) {
                largest = jump.metres() > largest.metres() ? jump : largest;
            }
            notes.add(Text.format(
                    "The estimate makes %s that the reference does not; the largest is %.3f m, at %s.",
                    Text.count(matched.jumps().size(), "jump"), largest.metres(), moment(largest.time())));
        }
        return List.copyOf(notes);
    }

    public final List<String> warnings() {
        return matched.warnings();
    }

    final String summary(String finding) {
        Summary summary = new Summary(finding).row("relation", relation.description() + " (" + unit.symbol() + ")");
        statistics.asMap().forEach(summary::row);
        return summary.lines(notes()).lines(warnings()).toString();
    }

    final String amount(double value) {
        return Text.significant(value, 3) + (unit == ErrorUnit.NONE ? "" : " " + unit.symbol());
    }

    final double[] errorsIn(ErrorUnit newUnit) {
        double factor = unit.factorTo(newUnit);
        return Arrays.stream(errors).map(error -> error * factor).toArray();
    }

    private String moment(double time) {
        return Text.format(matched.reference().hasTimes() ? "%.2f s" : "frame %.0f", time);
    }

    private static int largest(double[] values) {
        int best = 0;
        for (int i = 1; i < values.length; i++) {
            best = values[i] > values[best] ? i : best;
        }
        return best;
    }
}
