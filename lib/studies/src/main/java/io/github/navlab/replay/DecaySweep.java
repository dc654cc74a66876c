package io.github.navlab.replay;

import io.github.navlab.costmap.Block;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The trade-off of {@code voxel_decay} on a recording. A long decay keeps ghosts. A short decay forgets obstacles that
 * are out of view, and those losses are counted against the longest decay of the sweep. Immutable.
 */
public final class DecaySweep extends Result {
    private static final double[] USUAL = {0.5, 1, 2, 3, 5, 7.5, 10, 15, 20, 30};
    private static final int MOST_DECAYS = 50;

    /** One decay in seconds, with its ghosts, their cell-seconds, and the marks that it loses. */
    public record Step(double decay, int ghosts, double ghostTime, MarksLost lost) {}

    private final Replay replay;
    private final String layer;
    private final List<Step> steps;

    private DecaySweep(Replay replay, String layer, List<Step> steps) {
        this.replay = replay;
        this.layer = layer;
        this.steps = steps;
    }

    static DecaySweep of(Replay replay, double... asked) {
        String layer = Block.enabledSources(replay.settings()).stream()
                .filter(source -> source.kind() == LayerKind.STVL)
                .map(Block::layer)
                .findFirst()
                .orElseThrow(() -> new InputException("Only STVL has a voxel_decay, and this costmap has no STVL."));
        double[] decays = Arrays.stream(asked.length == 0 ? USUAL : asked)
                .map(decay -> Limits.nonNegative(decay, "A decay"))
                .sorted()
                .distinct()
                .toArray();
        if (decays.length < 2 || decays.length > MOST_DECAYS) {
            throw new InputException("A sweep needs from 2 to " + MOST_DECAYS + " different decays.");
        }
        Trial linear = replay.trial.with(layer + ".decay_model", 0).with(layer + ".mapping_mode", false);
        List<Trial> trials = Arrays.stream(decays)
                .mapToObj(decay -> linear.with(layer + ".voxel_decay", decay))
                .toList();
        int last = decays.length - 1;
        List<ReplayComparison> shorter = replay.compare(trials.get(last), trials.subList(0, last));
        List<Step> steps = new ArrayList<>();
        for (int i = 0; i <= last; i++) {
            Replay run = i < last ? shorter.get(i).after() : shorter.get(0).before();
            MarksLost lost = i < last ? shorter.get(i).lost().orElseThrow() : MarksLost.NONE;
            steps.add(new Step(decays[i], run.ghostCount(), run.ghostTime(), lost));
        }
        return new DecaySweep(replay, layer, List.copyOf(steps));
    }

    public String layer() {
        return layer;
    }

    /** The layer's own {@code voxel_decay}. */
    public double decay() {
        return replay.settings().number(layer + ".voxel_decay");
    }

    /** From the shortest decay to the longest, all with the linear model. */
    public List<Step> steps() {
        return steps;
    }

    /** The shortest decay that loses no mark of a real obstacle; see {@link MarksLost}. */
    public Step shortestSafe() {
        int index = steps.size() - 1;
        while (index > 0 && steps.get(index - 1).lost.realCells() == 0) {
            index--;
        }
        return steps.get(index);
    }

    @Override
    public Summary summary() {
        Step safe = shortestSafe();
        String decay = Text.given(safe.decay) + " s";
        String ghosts = Text.measured(safe.ghostTime) + " cell-seconds of ghosts";
        String finding;
        if (steps.stream().allMatch(step -> step.ghosts == 0)) {
            finding = "No voxel_decay that was tried leaves a ghost, so this recording gives no reason to shorten it.";
        } else if (safe.equals(steps.get(steps.size() - 1))) {
            finding = "Every voxel_decay below " + decay + " loses marks of real obstacles. " + decay + " leaves "
                    + ghosts + ".";
        } else {
            finding = "A change of voxel_decay alone leaves " + ghosts + " at " + decay
                    + ", the shortest value tried that loses no real obstacle.";
        }
        Summary summary = new Summary(finding);
        if (safe.lost.unseenCells() > 0 && steps.get(steps.size() - 1).ghosts > 0) {
            summary.line(
                    "It forgets " + Text.count(safe.lost.unseenCells(), "cell")
                            + " that no sensor looked at again. The recording cannot show whether an obstacle was still there.");
        }
        summary.thenDetails().row("voxel_decay (s)", "ghosts", "ghost time", "real marks lost", "unseen marks lost");
        steps.forEach(step -> summary.row(
                Text.given(step.decay),
                step.ghosts,
                Text.measured(step.ghostTime),
                Text.measured(step.lost.realCellSeconds()),
                Text.measured(step.lost.unseenCellSeconds())));
        return summary.line("The last three columns are cell-seconds. Losses are counted against the longest decay.");
    }

    @Override
    public List<Path> inputs() {
        return replay.inputs();
    }
}
