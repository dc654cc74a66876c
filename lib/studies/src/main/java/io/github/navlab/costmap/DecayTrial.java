package io.github.navlab.costmap;

import io.github.navlab.costmap.decay.PasserBy;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.List;

/** How one {@code voxel_decay} fares in both manoeuvres of the {@link DecayTradeOff}. Immutable. */
public final class DecayTrial extends Result {
    private final double decay;
    private final boolean keepsObstacle;
    private final PasserBy.Blockage blockage;
    private final List<Path> inputs;

    DecayTrial(double decay, boolean keepsObstacle, PasserBy.Blockage blockage, List<Path> inputs) {
        this.inputs = inputs;
        this.decay = decay;
        this.keepsObstacle = keepsObstacle;
        this.blockage = blockage;
    }

    /** The {@code voxel_decay} tried, in seconds. */
    public double decay() {
        return decay;
    }

    /** Whether the low obstacle stays marked until the robot is round it. */
    public boolean keepsObstacle() {
        return keepsObstacle;
    }

    /** How long the passer-by blocks the way ahead; infinite if it is still blocked long after the decay. */
    public double blockedSeconds() {
        return blockage.seconds();
    }

    /** The most square metres from which the passer-by's marks bar the robot's centre. */
    public double blockedArea() {
        return blockage.blockedArea();
    }

    /** The most square metres to which they give any cost, inflation included. */
    public double inflatedArea() {
        return blockage.inflatedArea();
    }

    @Override
    public List<Path> inputs() {
        return inputs;
    }

    @Override
    public Summary summary() {
        return new Summary("With a decay of " + Text.number(decay) + " s the low obstacle is "
                        + keptOrLost() + ", and a passer-by blocks the way for "
                        + blockedFor() + ".")
                .row("area blocked", Text.measured(blockedArea()) + " m²")
                .row("area with inflation", Text.measured(inflatedArea()) + " m²");
    }

    String keptOrLost() {
        return keepsObstacle ? "kept" : "lost";
    }

    String blockedFor() {
        return Double.isInfinite(blockedSeconds()) ? "ever" : Text.measured(blockedSeconds()) + " s";
    }
}
