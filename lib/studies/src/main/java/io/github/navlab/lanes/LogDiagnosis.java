package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ForkJoinTask;

/**
 * A whole log explained: who was lost, when, where and why; what only a retry saved; and which lane distance to use.
 *
 * <p>Shares are of travel, not of time. A robot's poses within 0.25 m of where a stay began share one unit of weight, so
 * an hour on the charger counts as much as 0.25 m of driving, and still no pose counts for nothing.
 */
public final class LogDiagnosis extends Result {
    private static final int HOTSPOTS = 10;
    private static final double OUTLIER_SHARE = 0.01;

    private final JudgedLog judged;
    private final PlacedLog placed;
    private final MergeSweep sweep;
    private final List<OffGraphStretch> incidents;
    private final List<OffGraphStretch> retried;
    private final List<Hotspot> hotspots;
    private final LaneDistanceAdvice advice;

    private LogDiagnosis(JudgedLog judged) {
        this.judged = judged;
        placed = judged.placed;
        // Each of these is a pass over the whole log, so one goes to another core.
        ForkJoinTask<List<Hotspot>> worst =
                ForkJoinTask.adapt(() -> Hotspot.worst(judged, HOTSPOTS)).fork();
        sweep = new MergeSweep(judged);
        incidents = OffGraphStretch.incidents(judged);
        retried = OffGraphStretch.where(judged, pose -> judged.is(pose, JudgedLog.RETRIED));
        advice = new LaneDistanceAdvice(judged, sweep, OUTLIER_SHARE);
        hotspots = worst.join();
    }

    private LogDiagnosis(LogDiagnosis same, double outlierShare) {
        judged = same.judged;
        placed = same.placed;
        sweep = same.sweep;
        incidents = same.incidents;
        retried = same.retried;
        hotspots = same.hotspots;
        advice = new LaneDistanceAdvice(judged, sweep, outlierShare);
    }

    /** Judges poses that are in the graph's frame. A log that names no level is on the graph's only one. */
    public static LogDiagnosis of(NavGraph graph, PoseLog log, MergeSettings settings) {
        return of(graph, log, FleetConfig.defaults().withSettings(ignored -> settings));
    }

    /**
     * Judges each robot by its own settings, after the fleet's transform if the log is in the robot's frame. Lines that an
     * older adapter logged are judged by {@link MergeSettings#olderAdapters}, unless the config is such an adapter's.
     */
    public static LogDiagnosis of(NavGraph graph, PoseLog log, FleetConfig fleet) {
        return new LogDiagnosis(new JudgedLog(new PlacedLog(graph, log, fleet)));
    }

    /** The same, with {@link #advice} that may leave this share of the travel as outliers, from 0 to below 1. It is 0.01 at first. */
    public LogDiagnosis withOutlierShare(double share) {
        return share == advice.outlierShare() ? this : new LogDiagnosis(this, share);
    }

    /** The stretches in which the adapter places a robot nowhere, even by a retry; longest first. */
    public List<OffGraphStretch> incidents() {
        return incidents;
    }

    /** The stretches in which only a retry places a robot, so that Open-RMF logs nothing; longest first. */
    public List<OffGraphStretch> savedByRetry() {
        return retried;
    }

    /** The one lane distance to use. */
    public LaneDistanceAdvice advice() {
        return advice;
    }

    /**
     * The verdict: {@code frame_mismatch} if poses are in another frame, else that of {@link #shares}.
     *
     * @throws InputException if the log gives no position
     */
    public PoseCause cause() {
        return frames().stream().anyMatch(FrameFit::isMismatch) ? PoseCause.FRAME_MISMATCH : shares().cause();
    }

    /** The cause of one pose of {@link #log}, counted from 0. */
    public PoseCause cause(int index) {
        return judged.cause(existing(index));
    }

    /** Whether this pose belongs to an incident. */
    public boolean isLost(int index) {
        return judged.is(existing(index), JudgedLog.LOST);
    }

    /** Whether, with no command running, only a retry at a wider distance places this pose. */
    public boolean placedByRetry(int index) {
        return judged.is(existing(index), JudgedLog.RETRIED);
    }

    /** A pose's position in Open-RMF's frame. */
    public Point position(int index) {
        return placed.position(existing(index));
    }

    /** The level that a pose is judged on. */
    public String level(int index) {
        return placed.context(existing(index)).levelName();
    }

    /** What one {@code compute_plan_starts} returns for a pose. */
    public List<PlanStart> starts(int index) {
        return placed.graph.planStarts(
                level(index), position(index), placed.context(index).settings());
    }

    /** One pose explained in full. */
    public PoseDiagnosis explain(int index) {
        return placed.graph.locate(
                level(index), position(index), placed.context(index).settings());
    }

    public NavGraph graph() {
        return placed.graph;
    }

    /** The poses judged: the log given, without the robots of other fleets. */
    public PoseLog log() {
        return placed.log;
    }

    /** The fleet's settings; a robot may have its own. */
    public MergeSettings settings() {
        return placed.settings;
    }

    public LogShares shares() {
        return judged.shares;
    }

    /** The shares of each robot on each level, in order of appearance. */
    public List<LogShares> sharesByRobot() {
        return judged.parts.stream().distinct().toList();
    }

    public MergeSweep sweep() {
        return sweep;
    }

    /** Up to ten places with the most faults, worst first. */
    public List<Hotspot> hotspots() {
        return hotspots;
    }

    /** The check of the frame on each known level of the log, mismatches first. */
    public List<FrameFit> frames() {
        return judged.frames;
    }

    @Override
    public List<String> warnings() {
        return List.copyOf(placed.warnings);
    }

    private int existing(int index) {
        if (index < 0 || index >= placed.log.size()) {
            throw new InputException("The index " + index + " is no pose of this log, which has "
                    + Text.count(placed.log.size(), "pose") + ", counted from 0.");
        }
        return index;
    }

    /** The longest incident, or else what comes nearest to one. */
    @Override
    public String finding() {
        return new LogWording(this, judged).finding();
    }

    @Override
    public List<Path> inputs() {
        return placed.inputs();
    }

    @Override
    public Summary summary() {
        return new LogWording(this, judged).summary();
    }
}
