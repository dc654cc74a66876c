package io.github.navlab.costmap;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoublePredicate;
import java.util.stream.DoubleStream;

/**
 * The window of {@code voxel_decay} that meets two needs: long enough that a low obstacle is not forgotten while the
 * robot drives round it, and short enough that a passer-by does not block the way for long. Both are simulated on the
 * layer's own settings. The window's ends are whole numbers of update periods, in seconds. Immutable.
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

    private DecayTradeOff(CostmapSettings settings, String layer, DecayAssumptions assumed) {
        this.settings = settings;
        this.layer = layer;
        this.assumed = assumed;
        passerBy = new PasserBy(settings, layer, assumed.camera());
        goAround = new GoAround(settings, layer, assumed);
        double frequency = Playback.frequency(settings);
        searched = Math.max(LEAST_SEARCH, 2 * Math.ceil(Math.max(goAround.seconds(), assumed.patience())));
        int most = Playback.ticks(searched, frequency, "costmap updates", "Lower update_frequency or the patience.");
        int keeping = fewestPeriods(most, frequency, goAround::keeps);
        int blocking = fewestPeriods(
                most,
                frequency,
                decay -> Double.isInfinite(
                        passerBy.blockage(decay, assumed.patience()).seconds()));
        shortest = keeping > most ? OptionalDouble.empty() : OptionalDouble.of(keeping / frequency);
        longest = blocking == 1 || !passerBy.blocks(searched)
                ? OptionalDouble.empty()
                : OptionalDouble.of(blocking > most ? Double.POSITIVE_INFINITY : (blocking - 1) / frequency);
    }

    /** Studies the layer that {@link DecayBench#layerOf} picks, which must be an STVL. */
    public static DecayTradeOff of(CostmapSettings settings, DecayAssumptions assumptions) {
        return of(settings, StudiedLayer.choose(settings), assumptions);
    }

    /** Studies a named STVL. The camera feeds each of its PointCloud2 sources. */
    public static DecayTradeOff of(CostmapSettings settings, String layer, DecayAssumptions assumptions) {
        if (settings.kind(layer) != LayerKind.STVL) {
            throw new InputException(Text.quote(layer) + " has no decay to choose: only STVL forgets by the clock.");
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

    /** The seconds from the camera's last sight of the obstacle until the robot is round it. */
    public double blindSeconds() {
        return goAround.blindSeconds();
    }

    /** Simulates both manoeuvres with one decay, in seconds. */
    public DecayTrial at(double decay) {
        double watched = 2 * Limits.nonNegative(decay, "The decay") + searched;
        return new DecayTrial(decay, goAround.keeps(decay), passerBy.blockage(decay, watched), inputs());
    }

    /** Simulates some usual decays, the window's ends and the layer's own decay, in rising order. */
    public List<DecayTrial> trials() {
        DoubleStream marked = DoubleStream.of(decay(), shortest.orElse(0), longest.orElse(0));
        return DoubleStream.concat(DoubleStream.of(USUAL_DECAYS), marked.filter(d -> d > 0 && d <= searched))
                .sorted()
                .distinct()
                .mapToObj(this::at)
                .toList();
    }

    /** The go-around with one decay, to plot or animate. */
    public ScenarioRun goAround(double decay) {
        return goAround.scenario(decay).run(shown(decay));
    }

    /** The passer-by with one decay, to plot or animate. */
    public ScenarioRun passerBy(double decay) {
        return passerBy.scenario(decay).run(shown(decay));
    }

    @Override
    public List<Path> inputs() {
        return settings.inputs();
    }

    @Override
    public Summary summary() {
        Summary summary = new Summary(finding()).line(verdict());
        List<Block> sources = settings.block(layer).sources();
        if (sources.stream().anyMatch(source -> source.flag("clearing") && source.integer("model_type") == 1)) {
            summary.line(
                    "A source clears as a 3-D lidar, but the simulated sensor is a camera, so its effect here is not the robot's.");
        }
        if (sources.stream().anyMatch(source -> source.flag("marking") && !source.flag("clear_after_reading"))) {
            summary.line("Without clear_after_reading, a mark decays only while the camera keeps sending.");
        }
        if (goAround.marks(searched)) {
            summary.row("decay", "low obstacle", "passer-by blocks for", "area blocked", "with inflation");
            trials().forEach(trial -> summary.row(
                    Text.number(trial.decay()) + " s" + (trial.decay() == decay() ? " (set)" : ""),
                    trial.fate(),
                    trial.blockedFor(),
                    Text.format("%.2f m²", trial.blockedArea()),
                    Text.format("%.2f m²", trial.inflatedArea())));
        }
        return assumed.rows(summary.line("Assumed, since no parameter file holds them:"))
                .line(goAround.toString())
                .line(passerBy.toString())
                .line("A real planner drives otherwise: confirm the decay with a go-around on the real robot.");
    }

    @Override
    public String finding() {
        if (shortest.isEmpty()) {
            return "No decay meets both needs: "
                    + (goAround.marks(searched)
                            ? "even " + Text.number(searched) + " s loses the low obstacle during the go-around."
                            : "the low obstacle is never marked.");
        }
        String least = Text.number(shortest.getAsDouble()) + " s";
        if (!passerBy.blocks(searched)) {
            return "A decay of " + least
                    + " or more keeps a low obstacle, but the passer-by is never marked in the way.";
        }
        if (longest.isEmpty()) {
            return "No decay meets both needs: with any, a passer-by blocks the way for more than "
                    + Text.number(assumed.patience()) + " s.";
        }
        if (Double.isInfinite(longest.getAsDouble())) {
            return "Any decay from " + least + " to at least " + Text.number(searched) + " s meets both needs.";
        }
        String most = Text.number(longest.getAsDouble()) + " s";
        return hasWindow()
                ? "A decay from " + least + " to " + most + " keeps a low obstacle and lets a passer-by go."
                : "No decay meets both needs: the go-around takes " + least + " or more, the passer-by " + most
                        + " or less.";
    }

    private String verdict() {
        if (!goAround.marks(searched)) {
            return "Check the layer's heights, ranges and PointCloud2 sources against the camera and obstacle assumed below.";
        }
        if (settings.number(layer + ".decay_model") != 0) {
            return layer + ".decay_model is not 0, so time alone removes no mark.";
        }
        if (shortest.isEmpty()) {
            return "Check whether a clearing source's frustum covers places that the camera cannot see.";
        }
        if (!passerBy.blocks(searched)) {
            return "No ceiling can be given. Check the costmap's width and the layer's ranges against the passer-by below.";
        }
        double own = Math.max(0, Math.min(decay(), searched));
        boolean tooLong =
                Double.isInfinite(passerBy.blockage(own, assumed.patience()).seconds());
        String fit = goAround.keeps(own)
                ? (tooLong ? "is too long" : "meets both")
                : (tooLong ? "fails both" : "is too short");
        return Text.format(
                "The layer's %s s %s. The camera loses the obstacle %.1f s before the robot is round it.",
                Text.number(decay()), fit, blindSeconds());
    }

    private CostmapSettings shown(double decay) {
        return StudiedLayer.withInflation(settings, layer).with(layer + ".voxel_decay", decay);
    }
}
