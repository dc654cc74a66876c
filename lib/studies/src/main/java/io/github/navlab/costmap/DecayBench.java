package io.github.navlab.costmap;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.Progress;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Whether and when one layer forgets an obstacle. The layer runs alone, with the robot still at the origin. For 6 s
 * each of its sources that has any key set gets a level patch of 25 points round (0.6, 0, 0.10) m, from a camera at
 * (0.05, 0, 0.10) m. Then the sensor falls silent, and the layer is watched for 20 s or well past its decay. Immutable.
 */
public final class DecayBench extends Result {
    static final Pose SENSOR = new Pose(DepthCamera.OPTICAL, new Vector3(0.05, 0, 0.1));
    static final List<Vector3> PATCH = IntStream.range(0, 25)
            .mapToObj(p -> new Vector3((56 + p / 5 * 2) / 100.0, (p % 5 * 2 - 4) / 100.0, 0.1))
            .toList();

    private static final double PRESENT_SECONDS = 6;
    private static final double LEAST_WATCH = 20;
    private static final String TOO_LONG = "Lower voxel_decay, observation_persistence or update_frequency.";

    private enum Afterwards {
        SILENCE,
        EMPTY_CLOUDS
    }

    private final CostmapSettings settings;
    private final String layer;
    private final Afterwards afterwards;
    private final double frequency;
    private final int lastCloud;
    private final int[] lethal;

    /** Run when first asked for, since the text, the chart and the JSON each need it. */
    private volatile @Nullable DecayBench withEmptyClouds;

    private DecayBench(CostmapSettings settings, String layer, Afterwards afterwards) {
        this.settings = settings;
        this.layer = layer;
        this.afterwards = afterwards;
        frequency = Playback.frequency(settings);
        lastCloud = Playback.ticks(PRESENT_SECONDS, frequency, "costmap updates", TOO_LONG) - 1;
        lethal = new int[Playback.ticks(lastCloud / frequency + watch(), frequency, "costmap updates", TOO_LONG)];
        Costmap costmap = Costmap.of(settings);
        Progress progress = new Progress("Running the bench", lethal.length);
        CostGrid counted = null;
        List<String> sources = settings.sources(layer);
        for (int k = 0; k < lethal.length; k++) {
            progress.reached(k);
            if (k <= lastCloud || afterwards == Afterwards.EMPTY_CLOUDS) {
                SensorCloud cloud = SensorCloud.of(k / frequency, SENSOR, k <= lastCloud ? PATCH : List.of());
                sources.forEach(source -> costmap.observe(layer, source, cloud));
            }
            costmap.update(k / frequency, PlanarPose.ORIGIN);
            lethal[k] = costmap.costs().equals(counted)
                    ? lethal[k - 1]
                    : costmap.costs().count(CostGrid.LETHAL);
            counted = costmap.costs();
        }
    }

    /** Runs the layer that {@link #layerOf} picks. */
    public static DecayBench of(CostmapSettings settings) {
        return of(settings, StudiedLayer.choose(settings));
    }

    /** Runs a named STVL, VoxelLayer or ObstacleLayer. */
    public static DecayBench of(CostmapSettings settings, String layer) {
        return new DecayBench(StudiedLayer.alone(settings, layer), layer, Afterwards.SILENCE);
    }

    /** A costmap's 3-D layer: its first STVL, or else its first VoxelLayer. An enabled one is preferred. */
    public static Optional<String> layerOf(CostmapSettings settings) {
        return StudiedLayer.find(settings);
    }

    /** The same bench with a sensor that goes on sending empty clouds, which displace the last one from its buffer. */
    public DecayBench withEmptyClouds() {
        DecayBench other = fellSilent() ? withEmptyClouds : this;
        if (other == null) {
            other = new DecayBench(settings, layer, Afterwards.EMPTY_CLOUDS);
            withEmptyClouds = other;
        }
        return other;
    }

    public String layer() {
        return layer;
    }

    public DecayOutcome outcome() {
        if (cellsWhilePresent() == 0) {
            return DecayOutcome.NEVER_MARKS;
        }
        return lethal[lethal.length - 1] > 0 ? DecayOutcome.NEVER_CLEARS : DecayOutcome.CLEARS;
    }

    /** The most lethal cells that the target made. */
    public int cellsWhilePresent() {
        return Arrays.stream(lethal).max().orElseThrow();
    }

    /** The seconds from the target's last cloud to the first update without its mark; empty unless it clears. */
    public OptionalDouble clearedAfterSeconds() {
        return IntStream.range(lastCloud + 1, outcome() == DecayOutcome.CLEARS ? lethal.length : 0)
                .filter(k -> lethal[k] == 0)
                .mapToDouble(k -> (k - lastCloud) / frequency)
                .findFirst();
    }

    /** The time of the target's last cloud, in seconds. */
    public double lastSeenAt() {
        return lastCloud / frequency;
    }

    /** How long the layer was watched after that, in seconds. */
    public double watchedSeconds() {
        return (lethal.length - 1 - lastCloud) / frequency;
    }

    /** The time of each update, in seconds. */
    public double[] times() {
        return IntStream.range(0, lethal.length).mapToDouble(k -> k / frequency).toArray();
    }

    /** The lethal cells after each update. */
    public int[] lethalCells() {
        return lethal.clone();
    }

    /** Why the mark never appeared or never went, and what to change: a sentence or two a cause. Empty if it clears. */
    public List<String> causes() {
        BenchCauses causes = new BenchCauses(settings.block(layer));
        return switch (outcome()) {
            case CLEARS -> List.of();
            case NEVER_MARKS -> causes.ofNoMark();
            case NEVER_CLEARS -> causes.ofLastingMark(afterwards == Afterwards.SILENCE);
        };
    }

    /**
     * Whether the sensor fell silent, rather than sending empty clouds.
     *
     * @hidden
     */
    public boolean fellSilent() {
        return afterwards == Afterwards.SILENCE;
    }

    @Override
    public List<Path> inputs() {
        return settings.inputs();
    }

    @Override
    public Summary summary() {
        Summary summary = new Summary(finding()).row("lethal cells while present", cellsWhilePresent());
        if (fellSilent()) {
            summary.row("then a silent sensor", fate());
        }
        summary.row("then empty clouds", withEmptyClouds().fate());
        return summary.lines(causes())
                .line("Bench: this layer alone, the robot still, a 0.1 m patch 0.6 m ahead and 0.1 m up for 6 s.");
    }

    @Override
    public String finding() {
        String when = fellSilent() ? "" : ", with the sensor sending empty clouds";
        return Text.quote(layer)
                + switch (outcome()) {
                    case CLEARS ->
                        " forgets an obstacle "
                                + Text.number(clearedAfterSeconds().orElseThrow()) + " s after last seeing it" + when
                                + ".";
                    case NEVER_CLEARS ->
                        " never forgets an obstacle" + (fellSilent() ? " once its sensor falls silent" : when) + ".";
                    case NEVER_MARKS -> " never marks the obstacle.";
                };
    }

    private String fate() {
        return switch (outcome()) {
            case CLEARS -> "clear after " + Text.number(clearedAfterSeconds().orElseThrow()) + " s";
            case NEVER_CLEARS ->
                "still " + lethal[lethal.length - 1] + " after " + Text.number(watchedSeconds()) + " s";
            case NEVER_MARKS -> "nothing to clear";
        };
    }

    private double watch() {
        Block keys = settings.block(layer);
        boolean decays = settings.kind(layer) == LayerKind.STVL && keys.integer("decay_model") == 0;
        double decay = decays && Double.isFinite(keys.number("voxel_decay")) ? keys.number("voxel_decay") : 0;
        double persistence = keys.sources().stream()
                .mapToDouble(source -> source.number("observation_persistence"))
                .filter(Double::isFinite)
                .reduce(0, Math::max);
        return Math.max(LEAST_WATCH, 1.5 * (Math.max(0, decay) + persistence) + 3 / frequency);
    }
}
