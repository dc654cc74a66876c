package io.github.navlab.costmap;

import io.github.navlab.core.DecayLaw;
import io.github.navlab.costmap.decay.AssumedSensors;
import io.github.navlab.costmap.decay.GoAround;
import io.github.navlab.costmap.decay.PasserBy;
import io.github.navlab.costmap.decay.StudiedLayer;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoublePredicate;
import java.util.stream.DoubleStream;

/**
 * The range of {@code voxel_decay} that meets two needs: long enough that a low obstacle is not forgotten while the
 * robot drives round it, and short enough that a passer-by does not block the way for long. Both are simulated on the
 * layer's own settings. The range's ends are whole numbers of update periods, in seconds. Immutable.
 */
public final class DecayTradeOff extends Result {
    private static final double[] USUAL_DECAYS = {0.5, 1, 2, 3, 5, 7.5, 10, 15};
    private static final double LEAST_SEARCH = 120;

    private final CostmapSettings settings;
    private final String layer;
    private final DecayAssumptions assumed;
    private final GoAround goAround;
    private final PasserBy passerBy;
    private final double searched;
    private final OptionalDouble shortest;
    private final OptionalDouble longest;
    private final boolean marksObstacle;
    private final boolean marksPasserBy;

    /** What the range means for the layer's own decay; empty if an end of the range is unknown. */
    private final String verdict;

    private final Optional<String> advice;

    private DecayTradeOff(CostmapSettings settings, String layer, DecayAssumptions assumed) {
        this.settings = settings;
        this.layer = layer;
        this.assumed = assumed;
        passerBy = new PasserBy(settings, layer, assumed.sensor());
        goAround = new GoAround(settings, layer, assumed);
        double frequency = Playback.frequency(settings);
        searched = Math.max(LEAST_SEARCH, 2 * Math.ceil(Math.max(goAround.seconds(), assumed.patience())));
        int most = Playback.ticks(searched, frequency, "costmap updates", "Lower update_frequency or the patience.");
        int keeping = fewestPeriods(most, frequency, goAround::keeps);
        int blocking = fewestPeriods(most, frequency, this::isTooLong);
        shortest = keeping > most ? OptionalDouble.empty() : OptionalDouble.of(keeping / frequency);
        marksObstacle = goAround.marks(searched);
        marksPasserBy = passerBy.blocks(searched);
        longest = blocking == 1 || !marksPasserBy
                ? OptionalDouble.empty()
                : OptionalDouble.of(blocking > most ? Double.POSITIVE_INFINITY : (blocking - 1) / frequency);
        verdict = verdict();
        advice = marksObstacle && shortest.isEmpty() ? smallerFrustum() : betterDecay(frequency);
    }

    /** Studies the costmap's first STVL. */
    public static DecayTradeOff of(CostmapSettings settings, DecayAssumptions assumptions) {
        return of(
                settings,
                StudiedLayer.ranked(settings, LayerKind.STVL).stream()
                        .findFirst()
                        .orElseGet(() -> StudiedLayer.choose(settings)),
                assumptions);
    }

    /** Studies a named STVL. The assumed sensor feeds each of its sources of that sensor's type. */
    public static DecayTradeOff of(CostmapSettings settings, String layer, DecayAssumptions assumptions) {
        if (settings.kind(layer) != LayerKind.STVL) {
            throw new InputException(
                    Text.quote(layer) + " has no decay to choose: only STVL clears marks by their age.");
        }
        return new DecayTradeOff(settings, layer, assumptions);
    }

    /** Bisects for the least count from 1 to {@code most} whose time passes a test; one more if none does. */
    private static int fewestPeriods(int most, double frequency, DoublePredicate passes) {
        int fails = 0;
        int holds = most + 1;
        while (holds - fails > 1) {
            int middle = (fails + holds) / 2;
            if (passes.test(middle / frequency)) {
                holds = middle;
            } else {
                fails = middle;
            }
        }
        return holds;
    }

    /** The same study under other assumptions. */
    public DecayTradeOff withAssumptions(DecayAssumptions others) {
        return new DecayTradeOff(settings, layer, others);
    }

    public DecayAssumptions assumptions() {
        return assumed;
    }

    /** The layer's own {@code voxel_decay}. */
    public double decay() {
        return settings.number(layer + ".voxel_decay");
    }

    /** The shortest decay that keeps the low obstacle; empty if none up to two minutes, or twice the manoeuvre, does. */
    public OptionalDouble shortestDecay() {
        return shortest;
    }

    /**
     * The longest decay within the patience; infinite if every decay searched is. Empty if none is, or if the passer-by is
     * never marked, so that nothing can be said.
     */
    public OptionalDouble longestDecay() {
        return longest;
    }

    /** Whether any decay meets both needs. */
    public boolean hasWindow() {
        return shortest.isPresent() && longest.isPresent() && shortest.getAsDouble() <= longest.getAsDouble();
    }

    /** The seconds from the sensor's last sight of the obstacle until the robot is round it. */
    public double blindSeconds() {
        return goAround.blindSeconds();
    }

    /** Simulates both manoeuvres with one decay, in seconds. */
    public DecayTrial at(double decay) {
        double watched = 2 * Limits.nonNegative(decay, "The decay") + searched;
        return new DecayTrial(decay, goAround.keeps(decay), passerBy.blockage(decay, watched), inputs());
    }

    /** Simulates some usual decays, the range's ends and the layer's own decay, in rising order. */
    public List<DecayTrial> trials() {
        DoubleStream marked = DoubleStream.of(decay(), shortest.orElse(0), longest.orElse(0));
        return DoubleStream.concat(DoubleStream.of(USUAL_DECAYS), marked.filter(d -> d > 0 && d <= searched))
                .sorted()
                .distinct()
                .mapToObj(this::at)
                .toList();
    }

    /** The {@link #trials} as a table. */
    public Result trialTable() {
        Summary table = new Summary("Both manoeuvres were simulated with these decays:")
                .row("decay", "low obstacle", "passer-by blocks for", "area blocked", "with inflation");
        trials().forEach(trial -> table.row(
                Text.number(trial.decay()) + " s" + (trial.decay() == decay() ? " (set)" : ""),
                trial.keptOrLost(),
                trial.blockedFor(),
                Text.measured(trial.blockedArea()) + " m²",
                Text.measured(trial.inflatedArea()) + " m²"));
        return Result.of(table, inputs());
    }

    /** The go-around with one decay, to plot or animate. */
    public ScenarioRun goAround(double decay) {
        return goAround.scenario(Limits.nonNegative(decay, "The decay")).run(shown(decay));
    }

    /** The passer-by with one decay, to plot or animate. */
    public ScenarioRun passerBy(double decay) {
        return passerBy.scenario(Limits.nonNegative(decay, "The decay")).run(shown(decay));
    }

    @Override
    public List<Path> inputs() {
        return settings.inputs();
    }

    @Override
    public Summary summary() {
        Summary summary = new Summary(range() + " " + verdict)
                .lines(explanation().stream().toList());
        advice.ifPresent(summary::advise);
        Ranging sensor = Ranging.of(assumed.sensor());
        summary.line(Text.format(
                "Simulated: %s m/s, an obstacle %s m high, and a %s at a height of %s m that sees from %s to %s m.",
                Text.measured(assumed.speed()),
                Text.given(assumed.obstacleHeight()),
                AssumedSensors.name(assumed.sensor()),
                Text.measured(sensor.mount().z()),
                Text.measured(sensor.near()),
                Text.measured(sensor.far())));
        List<Block> sources = settings.block(layer).sources();
        if (assumed.sensor() instanceof DepthCamera
                && sources.stream().anyMatch(source -> source.flag("clearing") && source.integer("model_type") == 1)) {
            summary.line(
                    "A source clears as a 3-D lidar, but the simulated sensor is a camera. The real robot will differ.");
        }
        summary.line("A real planner drives differently. Confirm the decay with a go-around on the real robot.")
                .thenDetails();
        if (sources.stream().anyMatch(source -> source.flag("marking") && !source.flag("clear_after_reading"))) {
            summary.line("Without clear_after_reading, a mark decays only while the sensor keeps sending.");
        }
        return summary.include(assumed.summary()).line(goAround.toString()).line(passerBy.toString());
    }

    @Override
    public List<String> warnings() {
        return settings.warnings();
    }

    private String range() {
        if (shortest.isEmpty()) {
            return marksObstacle
                    ? "No decay keeps a low obstacle while the robot drives round it."
                    : "No decay can be chosen, because the low obstacle is never marked.";
        }
        String least = Text.atLeast(shortest.getAsDouble()) + " s";
        if (!marksPasserBy) {
            return "A decay of " + least
                    + " or more keeps a low obstacle, but the passer-by is never marked in the way.";
        }
        if (longest.isEmpty()) {
            return "With any decay, a passer-by blocks the way for more than " + Text.given(assumed.patience()) + " s.";
        }
        String most = Text.atMost(longest.getAsDouble()) + " s";
        if (!hasWindow()) {
            return "No decay suits this robot: a low obstacle needs " + least + " or more, and a passer-by " + most
                    + " or less.";
        }
        return "A decay "
                + (Double.isInfinite(longest.getAsDouble())
                        ? "of " + least + " or more"
                        : "from " + least + " to " + most)
                + " keeps a low obstacle until the robot has passed it, and clears a passer-by within "
                + Text.given(assumed.patience()) + " s.";
    }

    private Optional<String> explanation() {
        if (!marksObstacle) {
            return Optional.of(
                    "The simulated sensor or obstacle is outside the heights and ranges that the layer marks.");
        }
        if (!isLinear()) {
            return Optional.of(layer + ".decay_model is not 0, so age alone removes no mark.");
        }
        if (shortest.isEmpty()) {
            return Optional.of("The obstacle is lost even with " + Text.number(searched)
                    + " s, because a clearing frustum covers places that the simulated sensor cannot see.");
        }
        if (!marksPasserBy) {
            return Optional.of(
                    "So the longest decay is unknown. The passer-by is outside the costmap, or outside the layer's ranges.");
        }
        return Optional.of("After it last sees the obstacle, the robot needs about "
                        + Text.format("%.0f", Math.max(1, blindSeconds())) + " s to pass it.")
                .filter(sentence -> blindSeconds() > 1 / assumed.sensor().rate());
    }

    private boolean isLinear() {
        return settings.decayLaw(layer).model() == DecayLaw.Model.LINEAR;
    }

    private String verdict() {
        if (!isLinear() || shortest.isEmpty() || !marksPasserBy) {
            return "";
        }
        double own = Math.max(0, Math.min(decay(), searched));
        String fit = goAround.keeps(own)
                ? (isTooLong(own) ? "is too long" : "does both")
                : (isTooLong(own) ? "fails at both" : "is too short");
        return "The layer's " + Text.given(decay()) + " s " + fit + ".";
    }

    private boolean isTooLong(double decay) {
        return passerBy.blocksLongerThan(assumed.patience(), decay);
    }

    /** A decay well inside the range, if the layer's own is outside it. */
    private Optional<String> betterDecay(double frequency) {
        if (!hasWindow() || (decay() >= shortest.getAsDouble() && decay() <= longest.getAsDouble())) {
            return Optional.empty();
        }
        double middle = (shortest.getAsDouble()
                        + Math.min(longest.getAsDouble(), 2 * shortest.getAsDouble() + assumed.patience()))
                / 2;
        return DoubleStream.of(Math.rint(middle), Math.rint(middle * frequency) / frequency)
                .filter(decay -> goAround.keeps(decay) && !isTooLong(decay))
                .mapToObj(decay ->
                        "If your robot is like the simulated one, set " + layer + ".voxel_decay to " + decay + ".")
                .findFirst();
    }

    /** The frusta cut back to what the camera sees, if that keeps the obstacle. */
    private Optional<String> smallerFrustum() {
        if (!(assumed.sensor() instanceof DepthCamera camera)) {
            return Optional.empty();
        }
        CostmapSettings smaller = settings;
        List<String> changes = new ArrayList<>();
        for (Block source : settings.block(layer).sources("clearing")) {
            double wide = Math.min(source.number("horizontal_fov_angle"), camera.horizontalFieldOfView());
            double high = Math.min(source.number("vertical_fov_angle"), camera.verticalFieldOfView());
            // STVL shortens min_z by both cosines, and a voxel's centre may be nearer than its point.
            double near = (camera.minRange() + settings.number(layer + ".voxel_size"))
                    / Math.cos(wide / 2)
                    / Math.cos(high / 2);
            Map<String, Double> values = new LinkedHashMap<>();
            values.put("min_z", Math.max(source.number("min_z"), Math.ceil(100 * near) / 100));
            values.put("horizontal_fov_angle", Double.valueOf(Text.atMost(wide)));
            values.put("vertical_fov_angle", Double.valueOf(Text.atMost(high)));
            for (Map.Entry<String, Double> value : values.entrySet()) {
                if (value.getValue() != source.number(value.getKey())) {
                    smaller = smaller.with(source.key(value.getKey()), value.getValue());
                    changes.add(source.name() + "." + value.getKey() + " to " + value.getValue());
                }
            }
        }
        return !changes.isEmpty() && new GoAround(smaller, layer, assumed).keeps(searched)
                ? Optional.of("If your camera is like the simulated one, make the frustum smaller: set "
                        + String.join(", ", changes) + ".")
                : Optional.empty();
    }

    private CostmapSettings shown(double decay) {
        return StudiedLayer.withInflation(settings, layer).with(layer + ".voxel_decay", decay);
    }
}
