package io.github.navlab.trajectory;

import io.github.navlab.core.TrajectoryError;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The usual mistakes, each put to the {@link Judge} for one measure. */
final class Suspects {
    /** Two paths have the same shape if the best similarity leaves less than this share of their size. */
    static final double SAME_SHAPE = 0.5;

    private static final int FEWEST_PAIRS = 5;

    /** An alignment removes some of any drift. It shows two world frames if it leaves less than this share. */
    private static final double OTHER_WORLD = 0.1;

    /** Paths that are apart by less than this share of their size may only have a bias. */
    private static final double FAR_APART = 0.25;

    private static final double ODD_SCALE = 0.05;
    /** A size that is a power of ten, and at least this many, comes from a unit such as millimetres. */
    private static final double POWERS_OF_A_UNIT = 1.5;

    /** Orientations that agree within this many degrees, once aligned, are in the same convention. */
    private static final double SOUND_DEGREES = 5;
    /** Orientations that the measure does not use are checked if they differ by more than this, in degrees. */
    private static final double ODD_DEGREES = 20;

    final List<String> notes = new ArrayList<>();

    private final Trials trials;
    private final Judge judge;
    private final MatchOptions options;
    private final Association pairs;
    private final Association sample;
    private final List<Suspect> found = new ArrayList<>();
    private final List<String> otherWarnings = new ArrayList<>();

    Suspects(Trials trials) {
        this.trials = trials;
        judge = new Judge(trials);
        options = trials.pairing.options();
        pairs = trials.pairing.pairs();
        sample = pairs.sample(Trials.SAMPLE);
        boolean realReference = Placeholders.areReal(pairs.reference(), pairs.estimate());
        boolean realEstimate = Placeholders.areReal(pairs.estimate(), pairs.reference());
        boolean measurable = pairs.size() >= FEWEST_PAIRS && trials.error > Judge.NEGLIGIBLE_ERROR;
        double turnError = realReference && realEstimate && pairs.size() >= FEWEST_PAIRS
                ? meanDegrees(options.withAlignment(Alignment.RIGID))
                : Double.NaN;
        Hypothesis degrees = measurable
                ? DegreesCheck.of(sample, options, trials.kind != Trials.Kind.DRIFT)
                        .orElse(null)
                : null;
        if (degrees != null) {
            found.add(judge.bestAligned(degrees));
        } else if (measurable) {
            tryScale();
            if (!(turnError < SOUND_DEGREES)) {
                tryConventions(realReference, realEstimate, PoseConvention.INVERSE);
                if (realReference && realEstimate && trials.usesOrientations() && !isPlainStraightRun()) {
                    tryConventions(true, true, PoseConvention.QW_FIRST, PoseConvention.QW_LAST);
                }
            }
            if ((realReference && realEstimate) || (!trials.usesOrientations() && (realReference || realEstimate))) {
                keep(new BodyFrameCheck(judge, otherWarnings).find());
            }
            rank();
            checkWorldFrames();
        }
        if (!realReference || !realEstimate) {
            checkPlaceholders(realReference, realEstimate, degrees == null);
        } else if (!trials.usesOrientations() && found.isEmpty() && turnError > ODD_DEGREES) {
            checkUnusedOrientations(turnError);
        }
    }

    /** The likeliest first. */
    List<Suspect> found() {
        return List.copyOf(found);
    }

    /** A sentence for each suspect, and for what else the search met. */
    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        for (Suspect suspect : found) {
            warnings.add(suspect.toString());
        }
        warnings.addAll(otherWarnings);
        return warnings;
    }

    /** What the best similarity leaves, as a share of the reference's size. */
    static double shapeMisfit(Association pairs) {
        return misfit(new Association(
                pairs.reference(), pairs.estimate().transformed(pairs.fit().similarity())));
    }

    /** The error without an alignment, as a share of the reference's size. */
    private static double misfit(Association pairs) {
        List<Vector3> reference = pairs.reference().positions();
        Vector3 sum = Vector3.ZERO;
        for (Vector3 position : reference) {
            sum = sum.plus(position);
        }
        return TrajectoryError.rmse(
                        TrajectoryError.ate(reference, pairs.estimate().positions()))
                / TrajectoryError.rmse(TrajectoryError.ate(
                        reference, Collections.nCopies(reference.size(), sum.times(1.0 / reference.size()))));
    }

    /** Two world frames are no mistake in a file, so they get only a note. */
    private void checkWorldFrames() {
        if (found.isEmpty()
                && options.alignment() == Alignment.NONE
                && trials.dependsOnAlignment()
                && misfit(sample) > FAR_APART
                && judge.sampleError(Alignment.RIGID) < OTHER_WORLD * judge.sampleError(Alignment.NONE)) {
            double remaining = trials.onWhole(options.withAlignment(Alignment.RIGID), trials.relation);
            if (remaining < OTHER_WORLD * trials.error) {
                notes.add(pairs.reference().name() + " and " + pairs.estimate().name()
                        + " are likely in different world frames. Using Alignment.RIGID would leave an RMSE of "
                        + trials.unit.text(remaining) + ".");
            }
        }
    }

    /** There another quaternion order can win by luck, if it turns a drift of the heading into a roll. */
    private boolean isPlainStraightRun() {
        return Aligner.isStraight(sample.reference().positions(), Placeholders.BEND)
                && Placeholders.setOffAlike(sample.reference(), sample.estimate());
    }

    private void tryScale() {
        double size = 1 / sample.fit().similarity().scale();
        if (options.alignment().scales() || Math.abs(size - 1) <= ODD_SCALE || !(shapeMisfit(sample) < SAME_SHAPE)) {
            return;
        }
        double powers = Math.log10(size);
        boolean units = Math.abs(powers) > POWERS_OF_A_UNIT && Math.abs(Math.IEEEremainder(powers, 1)) < ODD_SCALE;
        String diagnosis = pairs.estimate().name() + " is " + Text.measured(size) + " times the size of "
                + pairs.reference().name() + ", so its scale is likely wrong. "
                + (units ? "Check that both are in metres." : "A monocular system cannot know its scale.");
        keep(judge.confirm(new Hypothesis(Suspect.Cause.SCALE, diagnosis, options, List.of())));
    }

    /** The estimate is the likelier culprit, so the reference is blamed only if that explains far more. */
    private void tryConventions(boolean reference, boolean estimate, PoseConvention... conventions) {
        Suspect best = null;
        for (Hypothesis hypothesis : conventions(reference, estimate, options, conventions)) {
            best = Judge.better(best, judge.confirm(hypothesis));
        }
        keep(best);
    }

    private List<Hypothesis> conventions(
            boolean reference, boolean estimate, MatchOptions base, PoseConvention... conventions) {
        List<Hypothesis> all = new ArrayList<>();
        for (boolean ofReference : new boolean[] {false, true}) {
            for (PoseConvention convention : conventions) {
                if (ofReference ? reference : estimate) {
                    all.add(Hypothesis.of(pairs, ofReference, convention, base));
                }
            }
        }
        return all;
    }

    private void checkPlaceholders(boolean realReference, boolean realEstimate, boolean inMetres) {
        boolean fakeReference = !realReference && pairs.reference().hasOrientations();
        boolean fakeEstimate = !realEstimate && pairs.estimate().hasOrientations();
        Alignment given = options.alignment();
        boolean fromOrigin = (given == Alignment.ORIGIN || given == Alignment.SCALE_AND_ORIGIN)
                && trials.dependsOnAlignment()
                && pairs.reference().hasOrientations()
                && pairs.estimate().hasOrientations();
        boolean inOffset = options.bodyOffset != null && !realReference && !realEstimate;
        if (!(fakeReference || fakeEstimate) || !(trials.usesOrientations() || fromOrigin || inOffset)) {
            return;
        }
        String names = fakeReference && fakeEstimate
                ? pairs.reference().name() + " and " + pairs.estimate().name()
                : (fakeReference ? pairs.reference() : pairs.estimate()).name();
        Hypothesis without = new Hypothesis(
                Suspect.Cause.PLACEHOLDER_ORIENTATIONS,
                "The orientations of " + names
                        + " are placeholders: they never change, although the robot turns. This error uses them, so it means little.",
                options,
                List.of());
        if (inOffset || trials.kind == Trials.Kind.DRIFT || trials.relation.unit != ErrorUnit.METRES) {
            found.add(judge.suspect(
                    without.saying(
                            inOffset
                                    ? "A body offset needs real orientations."
                                    : "Use a measure of positions: ATE, or RPE with PoseRelation.DISPLACEMENT."),
                    Double.NaN));
            return;
        }
        PoseRelation relation = trials.usesOrientations() ? PoseRelation.DISPLACEMENT : trials.relation;
        without = relation == trials.relation ? without : without.and(options, "PoseRelation.DISPLACEMENT");
        without = given == Alignment.YAW
                ? without
                : judge.aligned(without, given.scales() ? Alignment.SIMILARITY : Alignment.RIGID);
        found.add(judge.suspect(without, inMetres ? trials.onWhole(without.options(), relation) : Double.NaN));
    }

    /** A wrong quaternion order does not change a position error, but it will spoil the next measure. */
    private void checkUnusedOrientations(double given) {
        MatchOptions rigid = options.withAlignment(Alignment.RIGID);

        double best = Judge.MOST * Judge.MOST * given;
        String warning = "";
        for (Hypothesis guess : conventions(
                pairs.reference().orientations.areQuaternions(),
                pairs.estimate().orientations.areQuaternions(),
                rigid,
                PoseConvention.QW_FIRST,
                PoseConvention.QW_LAST)) {
            double degrees = meanDegrees(guess.options());
            if (degrees < best - Judge.NEGLIGIBLE_ERROR) {
                best = Judge.MOST * degrees;
                warning = guess.diagnosis()
                        + Text.format(" The orientations differ by %.0f°, but by %.1f° using ", given, degrees)
                        + guess.settings().get(0) + ". This error does not use them.";
            }
        }
        if (!warning.isEmpty()) {
            otherWarnings.add(warning);
        }
    }

    private double meanDegrees(MatchOptions tried) {
        return Ate.of(Trials.match(sample, tried), PoseRelation.ANGLE_DEGREES)
                .statistics()
                .mean();
    }

    /** Sorts by the error that remains, and drops what leaves far more than the best. */
    private void rank() {
        if (found.size() > 1) {
            // A body offset has six numbers to fit, so it wins only by a margin.
            found.sort(Comparator.comparingDouble(suspect ->
                    suspect.rmse().orElseThrow() * (suspect.cause() == Suspect.Cause.BODY_FRAME ? Judge.NO_WORSE : 1)));
            double best = found.get(0).rmse().orElseThrow();
            found.removeIf(suspect -> Judge.MOST * suspect.rmse().orElseThrow() > best + Judge.NEGLIGIBLE_ERROR);
        }
    }

    private void keep(@Nullable Suspect suspect) {
        if (suspect != null) {
            found.add(suspect);
        }
    }
}
