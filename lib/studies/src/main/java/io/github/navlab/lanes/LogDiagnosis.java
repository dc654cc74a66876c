package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.Progress;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A whole log explained: each pose's cause, one verdict, where the faults are, and which lane distance would be safe.
 *
 * <p>Shares are of travel, not of time. A robot's poses within 0.25 m of where a stay began share one unit of weight, so
 * an hour on the charger counts as much as 0.25 m of driving, and still no pose counts for nothing.
 */
public final class LogDiagnosis extends Result {
    /** What becomes of a pose when no command is running. */
    enum Fate {
        PLACED,
        RETRIED,
        LOST
    }

    private static final PoseCause[] CAUSES = PoseCause.values();
    private static final Fate[] FATES = Fate.values();
    private static final int BATCH = 1 << 18;
    private static final int SLICE = 1 << 13;
    private static final int HOTSPOTS = 10;
    private static final int ROWS_SHOWN = 20;

    private final PlacedLog placed;
    private final byte[] causes;
    private final byte[] fates;
    private final MergeSweep sweep;
    private final LogShares shares = new LogShares("", "");
    private final List<LogShares> parts;
    private final List<Hotspot> hotspots;
    private final List<FrameFit> frames;

    private LogDiagnosis(PlacedLog placed) {
        this.placed = placed;
        int size = placed.log.size();
        causes = new byte[size];
        fates = new byte[size];
        sweep = measure();
        parts = placed.contexts.stream()
                .map(one -> new LogShares(one.robot(), one.levelName()))
                .toList();
        for (int i = 0; i < size; i++) {
            shares.add(cause(i), FATES[fates[i]], placed.weights[i]);
            parts.get(placed.log.track(i)).add(cause(i), FATES[fates[i]], placed.weights[i]);
        }
        hotspots = Hotspot.worst(this, placed, HOTSPOTS);
        frames = placed.contexts.stream()
                .flatMap(one -> Stream.ofNullable(one.level()))
                .distinct()
                .map(level -> FrameFit.of(level, placed))
                .sorted(Comparator.comparing(fit -> !fit.isMismatch()))
                .toList();
    }

    /** Judges poses that are in the graph's frame. A log that names no level is on the graph's only one. */
    public static LogDiagnosis of(NavGraph graph, PoseLog log, MergeSettings settings) {
        return of(graph, log, FleetConfig.defaults().withSettings(ignored -> settings));
    }

    /** Judges each robot by its own settings, after the fleet's transform if the log is in the robot's frame. */
    public static LogDiagnosis of(NavGraph graph, PoseLog log, FleetConfig fleet) {
        return new LogDiagnosis(new PlacedLog(graph, log, fleet));
    }

    @SuppressWarnings("EnumOrdinal") // A byte for each pose, never stored elsewhere.
    private MergeSweep measure() {
        int size = causes.length;
        double[] placedAbove = new double[size];
        double[] ambiguousAbove = new double[size];
        double horizon = placed.contexts.stream()
                .mapToDouble(one -> MergeSweep.horizon(one.settings()))
                .max()
                .orElseThrow();
        Progress progress = new Progress("Placing poses", size);
        for (int batch = 0; batch < size; batch += BATCH) {
            progress.reached(batch);
            IntStream.range(batch / SLICE, (Math.min(size, batch + BATCH) + SLICE - 1) / SLICE)
                    .parallel()
                    .forEach(slice -> {
                        Probe[] probes = new Probe[placed.contexts.size()];
                        for (int i = slice * SLICE; i < Math.min(size, (slice + 1) * SLICE); i++) {
                            PlacedLog.Context context = placed.context(i);
                            Point position = placed.position(i);
                            int track = placed.log.track(i);
                            if (probes[track] == null) {
                                probes[track] = new Probe(context.level(), context.settings(), horizon);
                            }
                            Probe probe = probes[track];
                            causes[i] = (byte)
                                    probe.measure(position.x(), position.y()).ordinal();
                            fates[i] = (byte)
                                    fate(context, position, probe.placedAbove).ordinal();
                            placedAbove[i] = probe.placedAbove;
                            ambiguousAbove[i] = probe.ambiguousAbove;
                        }
                    });
        }
        return new MergeSweep(placed, placedAbove, ambiguousAbove, horizon);
    }

    private Fate fate(PlacedLog.Context context, Point position, double placedAbove) {
        if (placedAbove < context.settings().laneDistance()) {
            return Fate.PLACED;
        }
        boolean retried = Double.isFinite(placedAbove)
                && new LocationSearch(placed.graph, context.levelName(), position, context.settings())
                        .fallback()
                        .placedByRetry();
        return retried ? Fate.RETRIED : Fate.LOST;
    }

    /** The verdict: {@code frame_mismatch} if a level's poses are in another frame, else that of {@link #shares}. */
    public PoseCause cause() {
        return frames.stream().anyMatch(FrameFit::isMismatch) ? PoseCause.FRAME_MISMATCH : shares.cause();
    }

    /** The cause of one pose of {@link #log}, counted from 0. */
    public PoseCause cause(int index) {
        return CAUSES[causes[index]];
    }

    /** Whether, with no command running, only a retry at a wider distance places this pose. */
    public boolean placedByRetry(int index) {
        return FATES[fates[index]] == Fate.RETRIED;
    }

    /** A pose's position in Open-RMF's frame. */
    public Point position(int index) {
        return placed.position(index);
    }

    /** The level that a pose is judged on. */
    public String level(int index) {
        return placed.context(index).levelName();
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
        return placed.fleet.settings(placed.graph);
    }

    public LogShares shares() {
        return shares;
    }

    /** The shares of each robot on each level, in order of appearance. */
    public List<LogShares> sharesByRobot() {
        return parts;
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
        return frames;
    }

    @Override
    public List<String> warnings() {
        return List.copyOf(placed.warnings);
    }

    /** The verdict in one sentence. */
    @Override
    public String finding() {
        return cause() + ": " + shares
                + (cause() == PoseCause.FRAME_MISMATCH
                        ? ", because the poses are in another frame than the graph."
                        : " at a lane distance of " + Words.metres(settings().laneDistance()) + ".");
    }

    @Override
    public List<Path> inputs() {
        return placed.inputs();
    }

    @Override
    public Summary summary() {
        Summary summary = new Summary(finding());
        frames.stream().filter(FrameFit::posesMiss).forEach(frame -> summary.lines(frame.sentences()));
        parts.stream()
                .map(LogShares::level)
                .distinct()
                .filter(level -> placed.graph.findLevel(level).isEmpty())
                .limit(3)
                .forEach(level -> summary.line(unknownLevel(level)));
        if (shares.placedByRetry() > 0) {
            summary.line(Words.percent(shares.placedByRetry())
                    + " is placed only by a retry at a wider distance, so Open-RMF reports no fault there.");
        }
        summary.row("cause", "poses", "share of travel");
        Arrays.stream(CAUSES)
                .filter(cause -> shares.poses(cause) > 0)
                .forEach(cause -> summary.row(cause, shares.poses(cause), Words.percent(shares.share(cause))));
        if (cause() != PoseCause.FRAME_MISMATCH && cause() != PoseCause.UNKNOWN_MAP) {
            if (shares.poses(PoseCause.BEYOND_ENDPOINT) > 0) {
                summary.line(
                        "Lost means that one compute_plan_starts gives no start. A pose just past a lane's end still gets one.");
            }
            summary.line(sweep.finding()).lines(sweep.proof());
            if (!hotspots.isEmpty()) {
                summary.line("Where the faults are:")
                        .row("level", "around", "nearest name", "cause", "poses", "share of travel");
                hotspots.stream()
                        .limit(5)
                        .forEach(spot -> summary.row(
                                spot.level(),
                                Words.place(spot.centre()),
                                spot.landmark(),
                                spot.cause(),
                                spot.poses(),
                                Words.percent(spot.share())));
            }
        }
        if (parts.size() > 1) {
            summary.line("Each robot and level"
                            + (parts.size() > ROWS_SHOWN
                                    ? ", the worst " + ROWS_SHOWN + " of " + parts.size() + ":"
                                    : ":"))
                    .row("robot", "level", "poses", "cause", "lost", "ambiguous", "by retry");
            parts.stream()
                    .sorted(Comparator.comparingDouble(part -> -part.lost() - part.share(PoseCause.AMBIGUOUS)))
                    .limit(ROWS_SHOWN)
                    .forEach(part -> summary.row(
                            part.robot(),
                            part.level(),
                            part.poses(),
                            part.cause(),
                            Words.percent(part.lost()),
                            Words.percent(part.share(PoseCause.AMBIGUOUS)),
                            Words.percent(part.placedByRetry())));
        }
        return summary;
    }

    private String unknownLevel(String name) {
        List<Point> points = placed.sample(name, 100);
        MergeSettings settings = settings();
        List<String> fitting = placed.graph.levels().stream()
                .filter(level -> points.stream()
                                .filter(point -> !level.planStarts(placed.asIfOn(level.name(), point), settings)
                                        .isEmpty())
                                .count()
                        > 0.8 * points.size())
                .map(level -> Text.quote(level.name()))
                .toList();
        return placed.graph.noSuchLevel(name)
                + (fitting.isEmpty()
                        ? ""
                        : " The same poses are on the graph on " + Words.list(fitting)
                                + ", so only the name is wrong.");
    }
}
