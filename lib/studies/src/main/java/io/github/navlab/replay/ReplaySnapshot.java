package io.github.navlab.replay;

import io.github.navlab.costmap.CostGrid;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.List;

/** A replay after one update. Positions are in the global frame. Immutable. */
public final class ReplaySnapshot extends Result {
    record Moment(double time, CostGrid costs, PlanarPose robot, List<Point> footprint, List<Point> returns) {}

    private final Moment moment;
    private final List<Point> ghostCells;
    private final List<Path> inputs;

    ReplaySnapshot(Moment moment, List<Ghost> ghosts, List<Path> inputs) {
        this.moment = moment;
        this.inputs = inputs;
        ghostCells = ghosts.stream()
                .flatMap(ghost -> ghost.members().stream())
                .filter(cell -> cell.from() <= moment.time + Run.TICK && moment.time <= cell.to() + Run.TICK)
                .map(Ghost.Cell::centre)
                .filter(centre -> moment.costs.cost(centre) == CostGrid.LETHAL)
                .distinct()
                .toList();
    }

    /** The update's time, in seconds from the start. */
    public double time() {
        return moment.time;
    }

    public CostGrid costs() {
        return moment.costs;
    }

    public PlanarPose robot() {
        return moment.robot;
    }

    /** The corners of the padded footprint. */
    public List<Point> footprint() {
        return moment.footprint;
    }

    /** The points of each topic's newest message, seen from above. A cloud is thinned, and its floor is left out. */
    public List<Point> returns() {
        return moment.returns;
    }

    /** The centres of the lethal cells that are part of a ghost. */
    public List<Point> ghostCells() {
        return ghostCells;
    }

    @Override
    public Summary summary() {
        return new Summary(Text.format(
                        "At %s s the costmap has %s, %,d of them with nothing there.",
                        Text.number(time()),
                        Text.count(costs().count(CostGrid.LETHAL), "lethal cell"),
                        ghostCells.size()))
                .row("robot", Text.position(robot().x(), robot().y()));
    }

    @Override
    public List<Path> inputs() {
        return inputs;
    }
}
