package io.github.navlab.trajectory;

import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What {@link Ate} and {@link Rpe} share: one or more errors in time order, in {@link #unit}, and their statistics. */
public abstract sealed class PoseErrors extends Result permits Ate, Rpe {
    private static final int STRETCHES = 3;
    private static final int STRETCHES_IN_A_RUN = 20;
    private static final double ROUNDING = 1e-8;

    final double[] errors;
    private final MatchedPoses matched;
    private final PoseRelation relation;
    private final ErrorUnit unit;
    private final ErrorStatistics statistics;
    private @Nullable Suspects suspects;

    PoseErrors(MatchedPoses matched, PoseRelation relation, ErrorUnit unit, double[] errors) {
        this.matched = matched;
        this.relation = relation;
        this.unit = unit;
        this.errors = errors;
        statistics = new ErrorStatistics(errors, matched.inputs());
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

    /** The usual mistakes that would explain most of this error, the likeliest first; empty for a sound run. */
    public final List<Suspect> suspects() {
        return search().found();
    }

    /** Sentences on how many poses matched, what was fitted, where the error is worst, and where the estimate jumps. */
    public List<String> notes() {
        Trajectory reference = matched.reference();
        List<String> notes = new ArrayList<>(List.of(matched.finding()));
        notes.addAll(matched.notes());
        notes.addAll(search().notes);
        notes.add(worstStretchNote());
        if (!matched.jumps().isEmpty()) {
            PoseJump largest = matched.jumps().get(0);
            for (PoseJump jump : matched.jumps()) {
                largest = jump.metres() > largest.metres() ? jump : largest;
            }
            notes.add("The estimate makes " + Text.count(matched.jumps().size(), "jump")
                    + " that the reference does not make. The largest is " + Text.measured(largest.metres()) + " m, at "
                    + Wording.moment(reference, largest.time()) + ".");
        }
        return List.copyOf(notes);
    }

    /** What looked wrong in reading, pairing and aligning, and a sentence for each of the {@link #suspects}. */
    @Override
    public final List<String> warnings() {
        Set<String> warnings = new LinkedHashSet<>(matched.pairingWarnings());
        for (Suspect suspect : suspects()) {
            if (suspect.cause() == Suspect.Cause.DEGREES) {
                // Beside altitudes in metres, a path in degrees only looks like a line.
                warnings.removeAll(matched.alignmentWarnings);
            }
        }
        warnings.addAll(search().warnings());
        return List.copyOf(warnings);
    }

    @Override
    public final List<Path> inputs() {
        return matched.inputs();
    }

    @Override
    public Summary summary() {
        Summary summary = new Summary(headline()).row("relation", relation.description() + " (" + unit.symbol() + ")");
        statistics.asMap().forEach((name, value) -> summary.row(name, Double.valueOf(Text.measured(value))));
        return summary.lines(notes());
    }

    abstract String headline();

    /** "slam.tum against truth.tum". Two files of one name are told apart by their roles. */
    final String subject() {
        String estimate = matched.estimate().name();
        String reference = matched.reference().name();
        return estimate.equals(reference)
                ? "the estimate " + estimate + " against the reference " + reference
                : estimate + " against " + reference;
    }

    /** Tries the usual mistakes on this measure. */
    abstract Suspects findSuspects();

    private String worstStretchNote() {
        if (statistics.max() < ROUNDING) {
            return "Every error is zero, apart from rounding.";
        }
        ErrorStretch worst = worstStretches().get(0);
        String start = Wording.moment(matched.reference(), worst.start());
        String end = Wording.moment(matched.reference(), worst.end());
        return "The worst stretch is " + (worst.start() == worst.end() ? "at " + start : "from " + start + " to " + end)
                + ", near " + Wording.position(worst.place()) + ", with an RMSE of " + unit.text(worst.rmse()) + ".";
    }

    private Suspects search() {
        if (suspects == null) {
            suspects = findSuspects();
        }
        return suspects;
    }

    final double[] errorsIn(ErrorUnit newUnit) {
        double factor = unit.factorTo(newUnit);
        return Arrays.stream(errors).map(error -> error * factor).toArray();
    }

    private static int largest(double[] values) {
        int best = 0;
        for (int i = 1; i < values.length; i++) {
            best = values[i] > values[best] ? i : best;
        }
        return best;
    }
}
