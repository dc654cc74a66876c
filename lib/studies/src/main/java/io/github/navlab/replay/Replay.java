package io.github.navlab.replay;

import io.github.navlab.costmap.Block;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.nav2.EffectiveParameters;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A recording, played through a costmap: its ghosts with their causes, and the fixes that a second replay has tried.
 * Times are seconds from the first stamp of any source. Methods that say so read the recording again; use those from
 * one thread at a time.
 *
 * <pre>{@code
 * var replay = Replay.of(Nav2Parameters.read("nav2_params.yaml").effective("local"), "run.mcap");
 * replay.ghosts().get(0).cause();
 * replay.with("obstacle_layer.scan.inf_is_valid", true).after().ghostTime();
 * }</pre>
 */
public final class Replay extends Result {
    /** Runs share a pass only while their grids have this many cells together. */
    private static final int CELLS_PER_PASS = 16_000_000;

    /** What one run found. */
    record Findings(
            List<Ghost> ghosts,
            int ghostCount,
            double ghostTime,
            List<FalseMark> falseMarks,
            List<ReplayedSource> sources,
            List<Block> mostlyOverdue,
            List<ReplaySnapshot> snapshots,
            Timeline timeline,
            List<String> warnings) {}

    /** The clock, the size of the grid, and two counts for each update. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and copied for callers.
    record Timeline(long start, double period, int skipped, int gridCells, int[] lethal, int[] ghosts) {}

    final Player player;
    final Trial trial;
    private final Map<String, BitSet> bodies;
    private final Findings found;
    private final Fixes fixes;

    private Replay(Player player, Trial trial, Map<String, BitSet> bodies, Findings found, Fixes fixes) {
        this.player = player;
        this.trial = trial;
        this.bodies = bodies;
        this.found = found;
        this.fixes = fixes;
    }

    /** Replays a ROS 1 bag or a ROS 2 recording through one costmap of a parameter file, and tries fixes. */
    public static Replay of(EffectiveParameters costmap, Path recording) {
        return of(costmap, recording, ReplayOptions.defaults());
    }

    public static Replay of(EffectiveParameters costmap, String recording) {
        return of(costmap, InputFiles.path(recording));
    }

    public static Replay of(EffectiveParameters costmap, Path recording, ReplayOptions options) {
        return of(costmap.settings(), recording, options.withCostmapNode(costmap.costmap()));
    }

    /** The same for settings from anywhere. Relative topics are found by {@link ReplayOptions#withCostmapNode}. */
    public static Replay of(CostmapSettings settings, Path recording, ReplayOptions options) {
        String someTopic = Block.enabledSources(settings).stream()
                .flatMap(
                        source -> SourceTopics.candidates(source.topic(), options.costmapNode, options.remaps).stream())
                .findFirst()
                .orElse("");
        Replay replay = alone(new Player(recording, options, someTopic), new Trial(settings, options.missesAsInf));
        return options.advice ? replay.withFixes() : replay;
    }

    public CostmapSettings settings() {
        return trial.settings();
    }

    /** The ghosts, with the most cells × seconds first. Of more than 1,000, only the worst are kept. */
    public List<Ghost> ghosts() {
        return found.ghosts;
    }

    /** The number of all ghosts, kept or not. */
    public int ghostCount() {
        return found.ghostCount;
    }

    /** The seconds for which each cell was part of a ghost, added up: cell-seconds. */
    public double ghostTime() {
        return found.ghostTime;
    }

    /** The marks of the floor and of the robot's own body. */
    public List<FalseMark> falseMarks() {
        return found.falseMarks;
    }

    public List<ReplayedSource> sources() {
        return found.sources;
    }

    /** The sources that kept their layer from clearing for most of the time. */
    List<Block> mostlyOverdue() {
        return found.mostlyOverdue;
    }

    /** The changes that helped when they were replayed, the most useful first. Empty if none was tried. */
    public List<ReplayComparison> fixes() {
        return fixes.advised();
    }

    /** The changes that were replayed and are not advised. */
    public List<ReplayComparison> rejectedFixes() {
        return fixes.rejected();
    }

    /** This replay with fixes tried, for one that was made without. It reads the recording again if there is any to try. */
    public Replay withFixes() {
        return new Replay(player, trial, bodies, found, Fixes.tryFor(this));
    }

    /** The first stamp of any source, in nanoseconds. */
    public long startStamp() {
        return found.timeline.start;
    }

    /** The time of the last update. */
    public double duration() {
        return (found.timeline.lethal.length - 1) * found.timeline.period;
    }

    /** The time of each update. */
    public double[] times() {
        return IntStream.range(0, found.timeline.lethal.length)
                .mapToDouble(update -> update * found.timeline.period)
                .toArray();
    }

    /** The updates at which TF had no pose of the robot, and nothing changed. */
    public int skippedUpdates() {
        return found.timeline.skipped;
    }

    /** For each update, the lethal cells that sensors have marked; the map's are not counted. */
    public int[] lethalCells() {
        return found.timeline.lethal.clone();
    }

    /** For each update, those of them that are part of a ghost. */
    public int[] ghostCells() {
        return found.timeline.ghosts.clone();
    }

    /** The costmap at the times of {@link ReplayOptions#withSnapshots}. */
    public List<ReplaySnapshot> snapshots() {
        return found.snapshots;
    }

    /** The costmap after the last update at or before each of these times. It reads the recording again. */
    public List<ReplaySnapshot> snapshotsAt(double... seconds) {
        Run run = newRun(trial);
        run.lastUpdate = Arrays.stream(seconds)
                .mapToLong(time -> updateAt(run, time))
                .max()
                .orElse(0);
        SnapshotTaker taker =
                new SnapshotTaker(run, Arrays.stream(seconds).boxed().toList());
        player.play(List.of(run));
        return taker.snapshots(ghosts(), inputs());
    }

    /** The same for one time. */
    public ReplaySnapshot at(double seconds) {
        return snapshotsAt(seconds).get(0);
    }

    /** Which message marked the cell under a point, and how near a clearing ray came. It reads the recording again. */
    public CellHistory explain(Point point, double seconds) {
        Run run = newRun(trial);
        run.lastUpdate = updateAt(run, seconds);
        CellWatcher watcher = new CellWatcher(run, point);
        player.play(List.of(run));
        return watcher.history(inputs());
    }

    /** The same for the middle of a ghost, up to two seconds after its object was seen to be gone. */
    public CellHistory explain(Ghost ghost) {
        Ghost.Cell cell = ghost.middle();
        return explain(cell.centre(), Math.min(cell.from() + 2, cell.to() - found.timeline.period));
    }

    /** Compares this replay with one in which a dotted key has another value. It reads the recording again. */
    public ReplayComparison with(String key, Object value) {
        return comparedWith(settings().with(key, value));
    }

    /** Compares this replay with one of other settings. It reads the recording again. */
    public ReplayComparison comparedWith(CostmapSettings changed) {
        Trial other = new Trial(changed, trial.missesAsInf());
        return changed.text("global_frame").equals(settings().text("global_frame"))
                ? compare(List.of(other)).get(0)
                : new ReplayComparison(this, alone(player, other), null);
    }

    /** Replays the first STVL with each {@code voxel_decay}, or ten from 0.5 to 30 s, in one more pass. */
    public DecaySweep sweepDecay(double... decays) {
        return DecaySweep.of(this, decays);
    }

    @Override
    public Summary summary() {
        return ReplayText.summary(this, fixes.wereTried());
    }

    @Override
    public List<Path> inputs() {
        return inputs(player, settings());
    }

    @Override
    public List<String> warnings() {
        return Stream.concat(player.recording.warnings().stream(), found.warnings.stream())
                .toList();
    }

    List<ReplayComparison> compare(List<Trial> others) {
        return compare(trial, others);
    }

    /** Plays the others beside a reference, in as few passes as memory allows. */
    List<ReplayComparison> compare(Trial reference, List<Trial> others) {
        List<ReplayComparison> comparisons = new ArrayList<>();
        int batch = Math.max(1, CELLS_PER_PASS / found.timeline.gridCells - 1);
        for (int from = 0; from < others.size(); from += batch) {
            List<Trial> trials = new ArrayList<>(List.of(reference));
            trials.addAll(others.subList(from, Math.min(others.size(), from + batch)));
            List<Run> runs = trials.stream().map(this::newRun).toList();
            LostMarks lost = runs.get(0).tracker.lost;
            runs.stream().skip(1).forEach(lost::addRival);
            List<Replay> replays = play(player, runs, bodies);
            for (int r = 1; r < runs.size(); r++) {
                Replay before = reference.equals(trial) ? this : replays.get(0);
                comparisons.add(new ReplayComparison(before, replays.get(r), lost.of(r - 1)));
            }
        }
        return comparisons;
    }

    /** The robot's body is known only at the end, and its marks would pass for ghosts, so a run that finds it is repeated. */
    private static Replay alone(Player player, Trial trial) {
        Map<String, BitSet> bodies = new HashMap<>();
        Run run = new Run(player, trial.settings(), trial.missesAsInf(), Map.of());
        Replay replay = play(player, List.of(run), Map.of()).get(0);
        run.feeds.forEach(feed -> bodies.put(feed.keys.key(""), feed.body.find()));
        return bodies.values().stream().allMatch(BitSet::isEmpty)
                ? replay
                : play(player, List.of(new Run(player, trial.settings(), trial.missesAsInf(), bodies)), bodies)
                        .get(0);
    }

    private static List<Replay> play(Player player, List<Run> runs, Map<String, BitSet> bodies) {
        List<SnapshotTaker> takers = runs.stream()
                .map(run -> new SnapshotTaker(run, player.options.snapshots))
                .toList();
        player.play(runs);
        List<Replay> replays = new ArrayList<>();
        for (int r = 0; r < runs.size(); r++) {
            Run run = runs.get(r);
            GhostGroups groups = run.tracker.groups;
            Findings found = new Findings(
                    groups.ghosts(),
                    groups.count,
                    groups.cellSeconds,
                    run.tracker.falseMarks.list(),
                    run.feeds.stream().map(Feed::summary).toList(),
                    run.feeds.stream()
                            .filter(feed -> feed.stoppedClearing(run.updates / 2.0))
                            .map(feed -> feed.keys)
                            .toList(),
                    takers.get(r).snapshots(groups.ghosts(), inputs(player, run.settings)),
                    new Timeline(
                            run.start,
                            run.period,
                            run.skippedUpdates,
                            run.probe.cells(),
                            run.tracker.lethalCells.toIntArray(),
                            groups.timeline()),
                    ReplayText.warnings(run, player.options));
            replays.add(new Replay(player, new Trial(run.settings, run.missesAsInf), bodies, found, Fixes.NOT_TRIED));
        }
        return replays;
    }

    private static List<Path> inputs(Player player, CostmapSettings settings) {
        List<Path> ofMap = player.options.map == null ? List.of() : player.options.map.inputs();
        return Stream.of(settings.inputs(), player.recording.files(), ofMap)
                .flatMap(List::stream)
                .toList();
    }

    private Run newRun(Trial of) {
        return new Run(player, of.settings(), of.missesAsInf(), bodies);
    }

    private long updateAt(Run run, double seconds) {
        long update = run.updateAt(Limits.nonNegative(seconds, "The time"));
        if (update >= found.timeline.lethal.length) {
            throw afterTheEnd(seconds, duration());
        }
        return update;
    }

    static InputException afterTheEnd(double seconds, double duration) {
        return new InputException("The replay ends " + Text.number(duration) + " s after its start, so there is no"
                + " costmap at " + Text.given(seconds) + " s. Give a time in seconds from the start.");
    }
}
