package io.github.navlab.trajectory;

import io.github.navlab.geometry.Pose;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The one test of a {@link Hypothesis}: it is scored on a small sample, confirmed on the whole run, and accepted only if
 * it removes most of the error. A sound run costs only the samples.
 */
final class Judge {
    /** A mistake explains most of an error if less than this share remains without it. */
    static final double MOST = 0.5;
    /** The same on a sample, which is less sure. */
    static final double PROMISING = 0.7;
    /** An error up to this many times another is no worse. */
    static final double NO_WORSE = 1.2;

    static final double NEGLIGIBLE_ERROR = 1e-9;

    /** Metres and radians within which two trajectories start at the same pose. */
    private static final double SAME_START = 0.05;

    final Trials trials;

    private final MatchOptions options;
    private final Map<Alignment, Double> sampleErrors = new EnumMap<>(Alignment.class);

    Judge(Trials trials) {
        this.trials = trials;
        options = trials.pairing.options();
    }

    /** The suspect, if the hypothesis explains most of the error; else null. */
    @Nullable
    Suspect confirm(Hypothesis hypothesis) {
        Suspect best = null;
        for (Alignment alignment : promising(hypothesis)) {
            Hypothesis tried = aligned(hypothesis, alignment);
            double before = alignment == options.alignment()
                    ? trials.error
                    : Math.min(trials.error, trials.onWhole(options.withAlignment(alignment), trials.relation));
            double remaining = trials.onWhole(tried.options(), trials.relation);
            best = remaining < MOST * before ? better(best, suspect(tried, remaining)) : best;
        }
        return best;
    }

    /** For a hypothesis that is known to hold. */
    Suspect bestAligned(Hypothesis hypothesis) {
        Suspect best = null;
        for (Alignment alignment : alignments(hypothesis.cause())) {
            Hypothesis tried = aligned(hypothesis, alignment);
            best = better(best, suspect(tried, trials.onWhole(tried.options(), trials.relation)));
        }
        return Objects.requireNonNull(best);
    }

    /** The alignments with which the hypothesis does well on the sample. An alignment's own gain does not count. */
    private List<Alignment> promising(Hypothesis hypothesis) {
        List<Alignment> good = new ArrayList<>();
        Alignment free = options.alignment().scales() ? Alignment.SIMILARITY : Alignment.RIGID;
        double alignedGain =
                trials.onSample(aligned(hypothesis, free).options()) / (sampleError(free) + NEGLIGIBLE_ERROR);
        // A fix that gains nothing once both paths are aligned may only have been lucky with their two world frames.
        boolean holds = alignedGain < PROMISING;
        if (!holds
                && !(trials.dependsOnAlignment()
                        && options.alignment() != free
                        && hypothesis.cause() != Suspect.Cause.SCALE
                        && alignedGain < NO_WORSE)) {
            return good;
        }
        double ceiling = holds || hypothesis.cause() == Suspect.Cause.BODY_FRAME
                ? Double.POSITIVE_INFINITY
                : sampleError(free) / MOST;
        for (Alignment alignment : alignments(hypothesis.cause())) {
            double before = Math.min(sampleError(options.alignment()), sampleError(alignment));
            if (trials.onSample(aligned(hypothesis, alignment).options()) < Math.min(ceiling, PROMISING * before)) {
                good.add(alignment);
            }
        }
        return good;
    }

    /** The hypothesis with this alignment, to which a wrong scale adds its fit. */
    Hypothesis aligned(Hypothesis hypothesis, Alignment base) {
        Alignment alignment = hypothesis.cause() != Suspect.Cause.SCALE
                ? base
                : base == Alignment.NONE
                        ? Alignment.SCALE
                        : base == Alignment.ORIGIN ? Alignment.SCALE_AND_ORIGIN : Alignment.SIMILARITY;
        return alignment == options.alignment()
                ? hypothesis
                : hypothesis.and(hypothesis.options().withAlignment(alignment), setting(alignment));
    }

    double sampleError(Alignment alignment) {
        Double known = sampleErrors.get(alignment);
        double error = known != null ? known : trials.onSample(options.withAlignment(alignment));
        sampleErrors.put(alignment, error);
        return error;
    }

    /** The simpler of two explanations, unless the other removes most of what that one leaves. */
    static @Nullable Suspect better(@Nullable Suspect simpler, @Nullable Suspect other) {
        return simpler == null
                        || (other != null
                                && other.rmse().orElse(Double.NaN)
                                        < MOST * simpler.rmse().orElse(Double.NaN) - NEGLIGIBLE_ERROR)
                ? other
                : simpler;
    }

    Suspect suspect(Hypothesis hypothesis, double remaining) {
        // Without words between them, so that a command's flags can be pasted.
        String settings = String.join(" ", hypothesis.settings()) + replacedAlignment(hypothesis);
        String advice = settings.isEmpty()
                ? ""
                : Double.isNaN(remaining)
                        ? " Use " + settings + " to fix this."
                        : " Using " + settings + " would leave "
                                + (trials.kind == Trials.Kind.DRIFT ? "a drift" : "an RMSE") + " of "
                                + trials.unit.text(remaining) + ".";
        return new Suspect(
                hypothesis.cause(),
                remaining,
                hypothesis.settings(),
                hypothesis.options(),
                hypothesis.diagnosis() + advice);
    }

    /** Names the user's alignment if the hypothesis has one that cannot be added to it. */
    private String replacedAlignment(Hypothesis hypothesis) {
        boolean wasOther = List.of(Alignment.ORIGIN, Alignment.SCALE_AND_ORIGIN, Alignment.YAW)
                .contains(options.alignment());
        boolean isFree = List.of(Alignment.RIGID, Alignment.SIMILARITY)
                .contains(hypothesis.options().alignment());
        return wasOther && isFree ? " in place of " + setting(options.alignment()) : "";
    }

    private String setting(Alignment alignment) {
        return trials.kind == Trials.Kind.DRIFT ? "DriftOptions.Fit.SIMILARITY" : "Alignment." + alignment;
    }

    /** The alignments to try a hypothesis with: the user's, and then another if the frames may differ as well. */
    List<Alignment> alignments(Suspect.Cause cause) {
        Alignment given = options.alignment();
        List<Alignment> all = new ArrayList<>();
        if (given != Alignment.YAW || cause != Suspect.Cause.SCALE) {
            all.add(given);
        }
        if (given == Alignment.NONE && trials.dependsOnAlignment()) {
            // Odometry starts at the identity, so another body frame means another world frame.
            if (cause == Suspect.Cause.BODY_FRAME && startTogether()) {
                all.add(Alignment.ORIGIN);
            }
            all.add(Alignment.RIGID);
        }
        return all.isEmpty() ? List.of(Alignment.RIGID) : all;
    }

    private boolean startTogether() {
        Pose apart = trials.pairing
                .pairs()
                .estimate()
                .pose(0)
                .inverse()
                .times(trials.pairing.pairs().reference().pose(0));
        return apart.position().length() < SAME_START && apart.rotation().angle() < SAME_START;
    }
}
