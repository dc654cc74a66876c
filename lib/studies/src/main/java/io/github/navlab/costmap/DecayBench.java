package io.github.navlab.costmap;

import io.github.navlab.costmap.decay.AssumedSensors;
import io.github.navlab.costmap.decay.BenchTarget;
import io.github.navlab.costmap.decay.Remedies;
import io.github.navlab.costmap.decay.StudiedLayer;
import io.github.navlab.costmap.decay.Suspects;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * Whether and when one layer clears an obstacle if its sensor then falls silent; {@link LiveBench} has the sensors go on
 * working. The layer runs alone, with the robot still at the origin. For 6 s each of its sources that has any key set
 * gets a level patch of 25 points round (0.6, 0, 0.10) m, from a sensor at (0.05, 0, 0.10) m. If the layer cannot mark
 * that, the patch moves into its heights and ranges. The layer is then watched for 20 s or well past its decay. Immutable.
 */
public final class DecayBench extends Result {
    private static final double PRESENT_SECONDS = 6;

    /** One run: the lethal cells after each update. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Run(BenchTarget target, int[] lethal) {
        DecayOutcome outcome() {
            if (Arrays.stream(lethal).allMatch(cells -> cells == 0)) {
                return DecayOutcome.NEVER_MARKS;
            }
            return lethal[lethal.length - 1] > 0 ? DecayOutcome.NEVER_CLEARS : DecayOutcome.CLEARS;
        }
    }

    private final CostmapSettings settings;
    private final String layer;
    private final boolean silent;
    private final double frequency;
    private final int lastCloud;
    private final Run run;
    private final List<String> causes;
    private final DecayBench withEmptyClouds;

    private DecayBench(CostmapSettings settings, String layer, boolean silent) {
        this.settings = settings;
        this.layer = layer;
        this.silent = silent;
        frequency = Playback.frequency(settings);
        lastCloud = Playback.ticks(PRESENT_SECONDS, frequency, "costmap updates", "Lower update_frequency.") - 1;
        run = run(settings);
        causes = run.outcome() == DecayOutcome.CLEARS ? List.of() : findCauses();
        withEmptyClouds = silent ? new DecayBench(settings, layer, false) : this;
    }

    /** Runs the layer that {@link #layerOf} picks, or else the first ObstacleLayer. */
    public static DecayBench of(CostmapSettings settings) {
        return of(settings, StudiedLayer.choose(settings));
    }

    /** Runs a named STVL, VoxelLayer or ObstacleLayer. */
    public static DecayBench of(CostmapSettings settings, String layer) {
        return new DecayBench(StudiedLayer.withRealSources(settings, layer), layer, true);
    }

    /** A costmap's 3-D layer: its first STVL, or else its first VoxelLayer. One that can mark is preferred. */
    public static Optional<String> layerOf(CostmapSettings settings) {
        return StudiedLayer.ranked(settings, LayerKind.STVL, LayerKind.VOXEL).stream()
                .findFirst();
    }

    /** The same bench with a sensor that goes on sending empty clouds, which displace the last one from its buffer. */
    public DecayBench withEmptyClouds() {
        return withEmptyClouds;
    }

    public String layer() {
        return layer;
    }

    /** The centre of the patch, in the robot's frame. */
    public Vector3 obstacle() {
        return new Vector3(run.target.ahead(), 0, run.target.height());
    }

    public DecayOutcome outcome() {
        return run.outcome();
    }

    /** The most lethal cells that the patch made. */
    public int cellsWhilePresent() {
        return Arrays.stream(run.lethal).max().orElseThrow();
    }

    /** The seconds from the patch's last cloud to the first update without its mark; empty unless it clears. */
    public OptionalDouble clearedAfterSeconds() {
        return IntStream.range(lastCloud + 1, outcome() == DecayOutcome.CLEARS ? run.lethal.length : 0)
                .filter(k -> run.lethal[k] == 0)
                .mapToDouble(k -> (k - lastCloud) / frequency)
                .findFirst();
    }

    /** The time of the patch's last cloud, in seconds. */
    public double lastSeenAt() {
        return lastCloud / frequency;
    }

    /** How long the layer was watched after that, in seconds. */
    public double watchedSeconds() {
        return (run.lethal.length - 1 - lastCloud) / frequency;
    }

    /** The time of each update, in seconds. */
    public double[] times() {
        return IntStream.range(0, run.lethal.length)
                .mapToDouble(k -> k / frequency)
                .toArray();
    }

    /** The lethal cells after each update. */
    public int[] lethalCells() {
        return run.lethal.clone();
    }

    /**
     * Why the mark never appeared or never went, in a sentence or two for each cause. Each change that these advise has
     * been tried on this bench. Empty if the mark clears.
     */
    public List<String> causes() {
        return causes;
    }

    /**
     * Whether the sensor fell silent, rather than sending empty clouds.
     *
     * @hidden
     */
    public boolean fellSilent() {
        return silent;
    }

    @Override
    public Summary summary() {
        String when = silent ? "If its sensor falls silent, " : "If its sensor sends only empty clouds, ";
        Summary summary = new Summary(when
                + Text.quote(layer)
                + switch (outcome()) {
                    case CLEARS ->
                        " clears an obstacle after "
                                + Text.measured(clearedAfterSeconds().orElseThrow()) + " s.";
                    case NEVER_CLEARS -> " never clears an obstacle.";
                    case NEVER_MARKS -> " has nothing to clear: it never marks the obstacle.";
                });
        causes.forEach(summary::advise);
        summary.row("lethal cells with the obstacle there", cellsWhilePresent());
        if (silent) {
            summary.row("then a silent sensor", whatFollows());
        }
        return summary.row("then empty clouds", withEmptyClouds.whatFollows())
                .line("The obstacle was a patch of points " + run.target + ", for " + Text.given(PRESENT_SECONDS)
                        + " s.");
    }

    @Override
    public List<Path> inputs() {
        return settings.inputs();
    }

    @Override
    public List<String> warnings() {
        return settings.warnings();
    }

    private String whatFollows() {
        return outcome() == DecayOutcome.NEVER_CLEARS
                ? "still " + run.lethal[run.lethal.length - 1] + " after " + Text.measured(watchedSeconds()) + " s"
                : new Clearing(outcome(), clearedAfterSeconds()).toString();
    }

    private Run run(CostmapSettings tried) {
        Run usual = run(tried, BenchTarget.USUAL, BenchTarget.USUAL.patch());
        if (usual.outcome() != DecayOutcome.NEVER_MARKS) {
            return usual;
        }
        BenchTarget moved = BenchTarget.within(tried.block(layer), Map.of());
        return run(tried, moved, moved.patchFor(tried.block(layer)));
    }

    private Run run(CostmapSettings tried, BenchTarget target, List<Vector3> patch) {
        Costmap costmap = Costmap.of(StudiedLayer.alone(tried, layer, target.ahead() + 1));
        Block keys = costmap.settings().block(layer);
        double seconds = lastSeenAt() + StudiedLayer.watchSeconds(keys);
        List<Playback.Feed> feeds = new ArrayList<>();
        for (Block source : keys.sources()) {
            RangeSensor sensor = AssumedSensors.of(source, target);
            Pose pose = new Pose(
                    sensor instanceof DepthCamera ? DepthCamera.OPTICAL : Rotation.IDENTITY,
                    new Vector3(target.sensorAhead(), 0, target.height()));
            feeds.add(new Playback.Feed(frequency, silent ? lastSeenAt() : seconds, k -> {
                SensorCloud cloud = SensorCloud.of(k / frequency, pose, k <= lastCloud ? patch : List.of());
                Playback.send(costmap, source, sensor, cloud, cloud.time());
            }));
        }
        IntArrayList lethal = new IntArrayList();
        CostGrid[] counted = {costmap.costs()};
        new Playback(feeds, PlanarMotion.still(PlanarPose.ORIGIN), seconds).play(costmap, time -> {
            // An update that changes nothing leaves the same grid, which need not be counted again.
            boolean same = !lethal.isEmpty() && costmap.costs().equals(counted[0]);
            counted[0] = costmap.costs();
            return lethal.add(same ? lethal.topInt() : counted[0].count(CostGrid.LETHAL));
        });
        return new Run(target, lethal.toIntArray());
    }

    private List<String> findCauses() {
        List<String> tried = Remedies.find(
                        settings, Suspects.ofSilence(settings, layer), faults(run), fixed -> faults(run(fixed)))
                .advice();
        if (!tried.isEmpty()) {
            return tried;
        }
        if (settings.sources(layer).isEmpty()) {
            return List.of("No source marks: " + layer + ".observation_sources names no block of the layer.");
        }
        return List.of(
                outcome() == DecayOutcome.NEVER_CLEARS && settings.kind(layer) != LayerKind.STVL
                        ? "This layer clears only along a ray to a later point. Silence and empty clouds cast no ray."
                        : "None of the settings that navlab tried explains this.");
    }

    private static int faults(Run run) {
        return switch (run.outcome()) {
            case CLEARS -> 0;
            case NEVER_CLEARS -> 1;
            case NEVER_MARKS -> 2;
        };
    }
}
