package io.github.navlab.costmap;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.Text;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.List;

/** One moment of a {@link ScenarioRun}: what is there, what the sensors see and what the costmap holds. Immutable. */
public final class ScenarioSnapshot extends Result {
    private final Scenario scenario;
    private final CostmapSettings settings;
    private final Scenario.Moment moment;
    private final CostGrid costs;
    private final List<Vector3> voxels;

    ScenarioSnapshot(Scenario scenario, Costmap costmap, Scenario.Moment moment) {
        this.scenario = scenario;
        this.moment = moment;
        settings = costmap.settings();
        costs = costmap.costs();
        voxels = costmap.voxels();
    }

    /** The time of the update, in seconds. */
    public double time() {
        return moment.time();
    }

    public PlanarPose robot() {
        return scenario.robot().poseAt(time());
    }

    public Scene scene() {
        return scenario.scene();
    }

    public CostGrid costs() {
        return costs;
    }

    /** The centres of the marked voxels. STVL's newest are not yet in the costs. */
    public List<Vector3> voxels() {
        return voxels;
    }

    /** The newest message of each sensor that has not fallen silent. */
    public List<SensorCloud> clouds() {
        return moment.clouds();
    }

    /** The centres of the lethal cells with no object or wall there, to within the size of a cell and a voxel. */
    public List<Point> ghostCells() {
        return ghosts(costs, settings, scene(), time());
    }

    /** The corners of the robot's padded footprint. */
    public List<Point> footprint() {
        return Footprint.of(settings).at(robot());
    }

    /**
     * The width (x) and height (y) at which to draw a voxel: those of the first layer that has any.
     *
     * @hidden
     */
    public Point voxelSize() {
        for (String layer : settings.layers()) {
            Block keys = settings.block(layer);
            if (settings.kind(layer) == LayerKind.STVL) {
                return new Point(keys.number("voxel_size"), keys.number("voxel_size"));
            } else if (settings.kind(layer) == LayerKind.VOXEL) {
                return new Point(costs.resolution(), keys.number("z_resolution"));
            }
        }
        return new Point(0, 0);
    }

    @Override
    public List<Path> inputs() {
        return settings.inputs();
    }

    @Override
    public Summary summary() {
        int lethal = costs.count(CostGrid.LETHAL);
        int ghosts = ghostCells().size();
        return new Summary("At " + Text.number(time()) + " s the costmap has " + Text.count(lethal, "lethal cell")
                        + (ghosts == 0
                                ? "."
                                : ", of which " + ghosts + (ghosts == 1 ? " is a ghost." : " are ghosts.")))
                .row("robot", robot())
                .row("marked voxels", voxels.size())
                .row("area blocked", Text.measured(costs.blockedArea()) + " m²");
    }

    static List<Point> ghosts(CostGrid costs, CostmapSettings settings, Scene scene, double time) {
        double voxel = settings.layers().stream()
                .filter(layer -> settings.kind(layer) == LayerKind.STVL)
                .mapToDouble(layer -> settings.block(layer).number("voxel_size"))
                .max()
                .orElse(0);
        // A mark is displaced by at most half the diagonal of its voxel, and then of its cell.
        double slack = 0.71 * (costs.resolution() + voxel);
        List<SceneObject> present =
                scene.objects().stream().filter(o -> o.isPresent(time)).toList();
        return costs.lethalCells().stream()
                .filter(cell -> scene.walls()
                        .filter(map -> touchesWall(map, cell, slack))
                        .isEmpty())
                .filter(cell -> present.stream().allMatch(object -> object.distanceTo(cell, time) > slack))
                .toList();
    }

    private static boolean touchesWall(OccupancyMap map, Point cell, double slack) {
        for (int j = map.row(cell.y() - slack); j <= map.row(cell.y() + slack); j++) {
            for (int i = map.column(cell.x() - slack); i <= map.column(cell.x() + slack); i++) {
                if (map.occupancy(i, j) == OccupancyMap.OCCUPIED) {
                    return true;
                }
            }
        }
        return false;
    }
}
