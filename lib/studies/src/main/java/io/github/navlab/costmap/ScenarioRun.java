package io.github.navlab.costmap;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;

/**
 * The timeline of a {@link Scenario} on one costmap, with one entry for each update. A <em>ghost</em> is a lethal cell
 * with nothing there. Snapshots are not stored, but simulated again when asked for. Immutable.
 */
public final class ScenarioRun extends Result {
    private final Scenario scenario;
    private final CostmapSettings settings;
    private final List<String> warnings;
    private final DoubleArrayList times = new DoubleArrayList();
    private final IntArrayList lethal = new IntArrayList();
    private final IntArrayList ghosts = new IntArrayList();
    private final DoubleArrayList blocked = new DoubleArrayList();

    ScenarioRun(Scenario scenario, CostmapSettings settings) {
        this.scenario = scenario;
        this.settings = settings;
        Costmap costmap = scenario.costmap(settings);
        warnings = costmap.warnings();
        scenario.play(costmap, moment -> {
            CostGrid costs = costmap.costs();
            times.add(moment.time());
            lethal.add(costs.count(CostGrid.LETHAL));
            ghosts.add(ScenarioSnapshot.ghosts(costs, settings, scenario.scene(), moment.time())
                    .size());
            blocked.add(costs.blockedArea());
            return true;
        });
    }

    /** The time of each update, in seconds. */
    public double[] times() {
        return times.toDoubleArray();
    }

    public int[] lethalCells() {
        return lethal.toIntArray();
    }

    public int[] ghostCells() {
        return ghosts.toIntArray();
    }

    /** The square metres from which the robot's centre is barred. */
    public double[] blockedAreas() {
        return blocked.toDoubleArray();
    }

    /** The time of the update that removed the last ghost; empty if there never was one, or one remains. */
    public OptionalDouble ghostsGoneAt() {
        int last = ghosts.size() - 1;
        while (last >= 0 && ghosts.getInt(last) == 0) {
            last--;
        }
        return last < 0 || last == ghosts.size() - 1
                ? OptionalDouble.empty()
                : OptionalDouble.of(times.getDouble(last + 1));
    }

    /** The layers that were not simulated. */
    @Override
    public List<String> warnings() {
        return warnings;
    }

    /** The state after the last update at or before a time, which must lie within the scenario. */
    public ScenarioSnapshot at(double time) {
        return snapshots(time).get(0);
    }

    /** The same for several times, in the order given, at the cost of one run. */
    public List<ScenarioSnapshot> snapshots(double... wanted) {
        int[] updates = Arrays.stream(wanted).mapToInt(this::update).toArray();
        int last = Arrays.stream(updates).max().orElse(0);
        ScenarioSnapshot[] found = new ScenarioSnapshot[wanted.length];
        Costmap costmap = scenario.costmap(settings);
        scenario.play(costmap, moment -> {
            for (int i = 0; i < updates.length; i++) {
                if (moment.time() == times.getDouble(updates[i])) {
                    found[i] = new ScenarioSnapshot(scenario, costmap, moment);
                }
            }
            return moment.time() < times.getDouble(last);
        });
        return List.of(found);
    }

    @Override
    public List<Path> inputs() {
        return settings.inputs();
    }

    @Override
    public Summary summary() {
        return new Summary(outcome())
                .row("most lethal cells", lethal.intStream().max().orElseThrow())
                .row("most ghost cells", ghosts.intStream().max().orElseThrow())
                .row(
                        "most area blocked",
                        Text.measured(blocked.doubleStream().max().orElseThrow()) + " m²")
                .row("updates", times.size());
    }

    private String outcome() {
        String end = Text.number(times.topDouble()) + " s";
        if (ghosts.topInt() > 0) {
            return "After " + end + " the costmap still has " + Text.count(ghosts.topInt(), "ghost cell")
                    + ": lethal, with nothing there.";
        }
        if (ghostsGoneAt().isPresent()) {
            return "The last ghost is cleared at " + Text.number(ghostsGoneAt().getAsDouble()) + " s.";
        }
        return lethal.intStream().anyMatch(count -> count > 0)
                ? "There is no ghost in " + end + ": every lethal cell has an obstacle in it."
                : "Nothing is marked in " + end + ".";
    }

    private int update(double time) {
        if (!(time >= 0 && time <= scenario.duration() + Costmap.CLOCK_TICK)) {
            throw new InputException("The scenario runs from 0 to " + Text.number(scenario.duration())
                    + " s, so it has no snapshot at " + Text.number(time) + " s.");
        }
        return (int) Math.min(times.size() - 1, (time + Costmap.CLOCK_TICK) * Playback.frequency(settings));
    }
}
