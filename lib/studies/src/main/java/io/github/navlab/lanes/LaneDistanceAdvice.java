package io.github.navlab.lanes;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One lane distance for a log: it places all but a small share of the travel at the first try. The rest are outliers,
 * which a wider distance would only hide. Distances are in metres, and shares from 0 to 1.
 */
public final class LaneDistanceAdvice extends Result {
    private static final int STEPS_A_METRE = 1000;

    /** Metres. No distance beyond this is looked at, even where a fleet uses one. */
    private static final double WIDEST = 100;

    private final JudgedLog log;
    private final double outlierShare;
    private final double widest;
    private final boolean wrongFrame;

    /** Whether the settings in use place every pose that an adapter logged as a failure. */
    private final boolean disputed;

    private final double least;
    private final double advised;
    private final boolean change;
    private final @Nullable ParallelLanes overlap;
    private final List<OffGraphStretch> outliers;
    private final double outlierTravel;
    private final double ambiguousTravel;

    LaneDistanceAdvice(JudgedLog log, MergeSweep sweep, double outlierShare) {
        if (!(outlierShare >= 0 && outlierShare < 1)) {
            throw new InputException("The outlier share must be from 0 to below 1, such as 0.01 for 1%, not "
                    + Text.given(outlierShare) + ".");
        }
        this.log = log;
        this.outlierShare = outlierShare;
        double inUse = log.placed.laneDistance();
        widest = Math.min(WIDEST, Math.max(ChangeFinder.TOO_FAR, inUse));
        wrongFrame = log.frames.stream().anyMatch(fit -> fit.isMismatch() && !fit.restsOnOnePose());
        disputed = log.shares.poses() > 0 && log.disputed() == log.shares.poses();
        least = wrongFrame || disputed || log.shares.poses() == 0 ? Double.NaN : leastEnough();
        double lanesApart = ParallelLanes.narrowest(log.placed.graph, Math.min(inUse, widest))
                .map(ParallelLanes::ambiguousAbove)
                .orElse(inUse);
        double clear = Math.max(least, Words.roundedDown(Math.min(lanesApart, sweep.unambiguousUpTo())));
        boolean widen = !isAllowed(log.shares.lost());
        boolean narrow = !widen
                && clear < inUse
                && !isAllowed(log.shares.share(PoseCause.AMBIGUOUS))
                && sweep.ambiguousShare(clear) < log.shares.share(PoseCause.AMBIGUOUS)
                && losesNoMore(clear);
        change = !Double.isNaN(least) && (widen || narrow);
        advised = Double.isNaN(least) || widen ? least : narrow ? clear : inUse;
        overlap = Double.isNaN(advised) && !disputed
                ? null
                : ParallelLanes.narrowest(log.placed.graph, disputed ? inUse : advised)
                        .orElse(null);
        IntPredicate missed = Double.isNaN(advised)
                ? pose -> !wrongFrame && !disputed && needs(pose) >= widest
                : change ? pose -> needs(pose) >= advised : pose -> log.is(pose, JudgedLog.MISSED);
        outliers = OffGraphStretch.where(log, missed);
        outlierTravel = log.placed.share(IntStream.range(0, log.distances.length)
                .filter(missed)
                .mapToDouble(pose -> log.placed.weights[pose])
                .sum());
        ambiguousTravel = change ? sweep.ambiguousShare(Math.min(advised, sweep.horizon())) : 0;
    }

    private boolean isAllowed(double share) {
        return share <= outlierShare * (1 + 1e-9);
    }

    /** Whether every pose that the adapter places now is still placed at this distance, at least by a retry. */
    private boolean losesNoMore(double distance) {
        double[] reach = log.placed.contexts.stream()
                .mapToDouble(one -> one.settings().withLaneDistance(distance).widestTry())
                .toArray();
        return IntStream.range(0, log.distances.length)
                .allMatch(pose -> log.is(pose, JudgedLog.LOST)
                        || log.placedAbove[pose] < reach[log.placed.log.poses.track(pose)]);
    }

    /** Whether a robot that is lost far from its lane would be placed by a retry at the advised distance. */
    private boolean wouldHide(OffGraphStretch outlier) {
        int pose = outlier.farthestPose().orElseThrow();
        PlacedLog.Context context = log.placed.context(pose);
        MergeSettings wider = context.settings().withLaneDistance(advised);
        return log.is(pose, JudgedLog.LOST)
                && outlier.isTooFar()
                && log.placed
                                .graph
                                .update(context.levelName(), log.placed.position(pose), wider, NavCommand.idle())
                                .status()
                        == LocationUpdate.Status.LOCATED;
    }

    /** A wider distance is no answer to a closed lane or a wrong frame. */
    private double needs(int pose) {
        boolean hopeless = (log.cause(pose) == PoseCause.CLOSED_LANE && log.is(pose, JudgedLog.MISSED))
                || (!log.mistakes.isEmpty() && log.mistakes.containsKey(log.placed.log.poses.track(pose)));
        return hopeless ? StartRule.NEVER : log.placedAbove[pose];
    }

    /** In whole millimetres, so one pass does without a sort; NaN if none up to the widest is enough. */
    private double leastEnough() {
        int beyond = (int) Math.round(widest * STEPS_A_METRE) + 1;
        double[] placedFrom = new double[beyond + 1];
        for (int pose = 0; pose < log.distances.length; pose++) {
            double needs = Math.max(0, needs(pose));
            int step = (int) Math.min(beyond, Math.rint(needs * STEPS_A_METRE));
            // Open-RMF compares with <, so the distance must be above what the pose needs.
            placedFrom[Math.min(beyond, (double) step / STEPS_A_METRE > needs ? step : step + 1)] +=
                    log.placed.weights[pose];
        }
        int step = beyond;
        for (double left = placedFrom[step]; step > 1 && isAllowed(log.placed.share(left)); left += placedFrom[step]) {
            step--;
        }
        return step == beyond ? Double.NaN : Text.decimal(Text.atLeast((double) step / STEPS_A_METRE));
    }

    /**
     * The distance to use: the one in use if that is enough, and else the least that is. Where the one in use makes poses
     * ambiguous, it is the widest that is enough and keeps the poses and the graph's parallel lanes apart, unless
     * that would lose a robot. Empty if the frame is wrong, if it would take over 2 m, or if the settings in use
     * already place all the poses that an adapter logged.
     */
    public OptionalDouble laneDistance() {
        return Words.known(advised);
    }

    /** The least distance that places all but the outlier share, rounded up. */
    public OptionalDouble leastLaneDistance() {
        return Words.known(least);
    }

    /** Whether a setting should change. */
    public boolean isChange() {
        return change;
    }

    /** The share of the travel that may be outliers. */
    public double outlierShare() {
        return outlierShare;
    }

    /** The stretches that are still missed at the first try, longest first. */
    public List<OffGraphStretch> outliers() {
        return outliers;
    }

    /** The distance above which two parallel lanes of the graph are ambiguous, if the advised one is above it. */
    public OptionalDouble graphAmbiguousAbove() {
        return overlap == null ? OptionalDouble.empty() : OptionalDouble.of(overlap.ambiguousAbove());
    }

    /** What to paste into the fleet config; nothing if there is no change, or if the adapter reads no such setting. */
    public List<String> configLines() {
        FleetConfig fleet = log.placed.fleet;
        FleetConfig.Adapter adapter = fleet.content.adapter();
        boolean reads = adapter == FleetConfig.Adapter.EASY_FULL_CONTROL
                ? log.placed.contexts.stream().allMatch(one -> one.settings().retries())
                : adapter != FleetConfig.Adapter.OLDER;
        if (!change || !reads) {
            return List.of();
        }
        String setting = adapter.laneKey + ": " + Text.given(advised);
        List<String> logged = log.placed.log.robots();
        List<String> own = fleet.robots().stream()
                .filter(name -> adapter == FleetConfig.Adapter.EASY_FULL_CONTROL
                        && fleet.robot(name).orElseThrow().ownLaneDistance())
                .filter(name -> logged.stream()
                        .anyMatch(robot -> robot.isEmpty() || robot.equals(name) || robot.endsWith("/" + name)))
                .toList();
        List<String> lines = new ArrayList<>(List.of(adapter.section + ":"));
        // The fleet's value stays as it is where no robot of the log uses it.
        if (own.isEmpty()
                || !logged.stream()
                        .allMatch(robot -> fleet.robot(robot)
                                .filter(FleetConfig.Robot::ownLaneDistance)
                                .isPresent())) {
            lines.add("  " + setting);
        }
        if (!own.isEmpty()) {
            lines.add("  robots:");
            own.forEach(name -> lines.addAll(List.of("    " + Words.yamlKey(name) + ":", "      " + setting)));
        }
        return List.copyOf(lines);
    }

    @Override
    public String finding() {
        String wanted = Text.given(Math.rint(1e8 * (1 - outlierShare)) / 1e6) + "% of the "
                + (log.placed.holdsOnlyFailures() ? "logged poses" : "travel");
        if (log.shares.poses() == 0) {
            return LogWording.NO_POSITION;
        } else if (wrongFrame) {
            return "No lane distance is advised until the frame is fixed.";
        } else if (disputed) {
            return "Do not change the lane distance yet. Check which graph, closed lanes and distances the adapter runs with.";
        } else if (Double.isNaN(advised)) {
            return "A wider lane distance is not the fix: even " + Words.given(widest) + " does not place " + wanted
                    + ".";
        } else if (!change) {
            return "Keep "
                    + (log.placed.laneDistances.length == 1
                            ? "the lane distance of " + Words.given(advised)
                            : "each robot's lane distance")
                    + (least < advised ? ". Even " + Words.given(least) + " would place " : ". It places ")
                    + wanted + " at the first try.";
        }
        return "Use a lane distance of " + Words.given(advised)
                + (advised > least
                        ? ". No pose is then on two lanes, and it still places "
                        : ". That is the smallest value that places ")
                + wanted + " at the first try.";
    }

    /** Adds what to do with the number, and its risks. */
    Summary addAdvice(Summary summary) {
        outliers.stream()
                .filter(outlier -> change && wouldHide(outlier))
                .limit(1)
                .forEach(hidden -> summary.advise("But first fix the fault at "
                        + Words.place(hidden.place().orElseThrow())
                        + ". Retries reach ten times the lane distance, so with " + Words.given(advised)
                        + " Open-RMF would accept the robot there, and log nothing."));
        if (!configLines().isEmpty()) {
            summary.advise("Put this in the fleet config:", configLines());
        } else if (change) {
            summary.advise(
                    "Set it in the adapter's code: pass " + FleetConfig.LANE_DISTANCE + "=" + Text.given(advised)
                            + " to compute_plan_starts, which places a robot at start-up, and to update_position (in Python, update_lost_position).");
        }
        if (overlap != null) {
            summary.advise(overlap.caution());
        }
        if (ambiguousTravel > 0) {
            summary.advise("At " + Words.given(advised) + ", " + Words.percent(ambiguousTravel)
                    + " of this log is on two lanes.");
        }
        return summary;
    }

    /** Whether the adapter logged only poses that the settings in use do place. */
    boolean isDisputed() {
        return disputed;
    }

    /** For the table of {@link #outliers}. */
    String outlierHeading() {
        return "Outliers, which " + Words.given(Double.isNaN(advised) ? widest : advised)
                + " still misses at the first try (" + Words.percent(outlierTravel) + " of the travel)";
    }

    @Override
    public List<Path> inputs() {
        return log.placed.inputs();
    }

    @Override
    public Summary summary() {
        return LogWording.table(
                addAdvice(new Summary(finding())), outlierHeading(), outliers, LogWording.ROWS_IN_DETAILS);
    }
}
