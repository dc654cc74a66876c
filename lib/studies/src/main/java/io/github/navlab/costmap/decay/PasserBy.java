package io.github.navlab.costmap.decay;

import static io.github.navlab.costmap.SceneObject.PERSON_RADIUS;

import io.github.navlab.core.DecayLaw;
import io.github.navlab.costmap.Block;
import io.github.navlab.costmap.CostGrid;
import io.github.navlab.costmap.Costmap;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.PlanarMotion;
import io.github.navlab.costmap.Playback;
import io.github.navlab.costmap.RangeSensor;
import io.github.navlab.costmap.Ranging;
import io.github.navlab.costmap.Scenario;
import io.github.navlab.costmap.Scene;
import io.github.navlab.costmap.SceneObject;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;

/**
 * The other need of the trade-off: a person who crosses in front of the waiting robot must not block it for long. The
 * way is blocked while a lethal cell lies in the strip ahead that the robot's inscribed circle would sweep.
 *
 * @hidden
 */
public final class PasserBy {
    private static final double WALKING_SPEED = 1;

    /** How long the way was blocked (infinite if it never reopened), and the largest areas, in m². */
    public record Blockage(double seconds, double blockedArea, double inflatedArea) {}

    private final CostmapSettings settings;
    private final String layer;
    private final double ahead;
    private final double halfWidth;
    private final RenderedClouds clouds;

    public PasserBy(CostmapSettings all, String layer, RangeSensor sensor) {
        settings = StudiedLayer.withInflation(all, layer);
        this.layer = layer;
        double cells =
                settings.number("width") * settings.number("height") / Math.pow(settings.number("resolution"), 2);
        Limits.require(
                cells * Playback.frequency(settings),
                Limits.TRADE_OFF_CELL_RATE,
                "cell updates a second",
                "Raise resolution, or lower update_frequency.");
        // However coarse the voxels and cells, a mark straight ahead must fall in the strip.
        double coarsest = Math.max(settings.number("resolution"), settings.number(layer + ".voxel_size") / 2);
        halfWidth = Math.max(settings.inscribedRadius(), coarsest);
        Block keys = new Block(settings, layer);
        Ranging ranging = Ranging.of(sensor);
        double reach = RenderedClouds.reach(sensor, keys);
        double marked = MarkingZone.hull(keys).map(MarkingZone::far).orElse(reach);
        // Half-way through the stretch in which a person can be marked at all.
        double nearest = Math.max(ranging.mount().x() + ranging.near(), settings.inscribedRadius());
        double farthest = Math.min(ranging.mount().x() + Math.min(reach, marked), settings.number("width") / 2);
        ahead = (nearest + Math.max(nearest, farthest)) / 2 + PERSON_RADIUS;
        double side = WALKING_SPEED * timeAhead(ranging, reach, Playback.frequency(settings));
        double seconds = 2 * side / WALKING_SPEED;
        PlanarMotion walk = PlanarMotion.along(WALKING_SPEED, new Point(ahead, -side), new Point(ahead, side));
        Scene scene = Scene.of(SceneObject.person(walk).during(0, seconds));
        clouds = new RenderedClouds(Scenario.of(scene).withSensor(sensor).withDuration(seconds), sensor, keys);
    }

    /** When the person is straight ahead: in a frame that an update reads, so that slow clocks cannot miss them. */
    private static double timeAhead(Ranging ranging, double reach, double frequency) {
        double approach = (Math.abs(ranging.mount().y()) + PERSON_RADIUS + reach) / WALKING_SPEED;
        double slower = Math.min(frequency, ranging.rate());
        double read = Math.ceil((approach - DecayLaw.CLOCK_TICK) * slower) / slower;
        return Math.floor((read + DecayLaw.CLOCK_TICK) * ranging.rate()) / ranging.rate();
    }

    /** Whether the person is ever marked in the way. */
    public boolean blocks(double decay) {
        return blocksLongerThan(0, decay);
    }

    public Scenario scenario(double decay) {
        return clouds.scenario.withDuration(Math.ceil(clouds.scenario.duration() + Math.max(0, decay)) + 1);
    }

    /** Stops early, with an infinite time, once the way has been blocked for more than {@code limit} seconds. */
    public Blockage blockage(double decay, double limit) {
        return blockage(settings, decay, limit, true);
    }

    /** Whether the way is blocked for more than some seconds. Neither inflation nor the areas matter to that. */
    public boolean blocksLongerThan(double seconds, double decay) {
        return Double.isInfinite(blockage(StudiedLayer.alone(settings, layer, 0), decay, seconds, false)
                .seconds());
    }

    private Blockage blockage(CostmapSettings played, double decay, double limit, boolean withAreas) {
        Costmap costmap = Costmap.of(played.with(layer + ".voxel_decay", decay));
        double frequency = Playback.frequency(settings);
        double crossed = clouds.scenario.duration() + 3 / frequency;
        var tally = new Object() {
            int updates;
            double blocked;
            double inflated;
        };
        clouds.play(costmap, crossed + limit + 1 / frequency, time -> {
            boolean blocked =
                    Playback.hasLethalCell(costmap, new Point(0, -halfWidth), new Point(2 * ahead, halfWidth));
            tally.updates += blocked ? 1 : 0;
            if (withAreas && time <= crossed) {
                CostGrid costs = costmap.costs();
                int costly =
                        costs.width() * costs.height() - costs.count(CostGrid.FREE) - costs.count(CostGrid.UNKNOWN);
                tally.blocked = Math.max(tally.blocked, costs.blockedArea());
                tally.inflated = Math.max(tally.inflated, costly * costs.resolution() * costs.resolution());
            }
            return (blocked || time < crossed) && tally.updates / frequency <= limit + DecayLaw.CLOCK_TICK;
        });
        double seconds = tally.updates / frequency;
        return new Blockage(
                seconds > limit + DecayLaw.CLOCK_TICK ? Double.POSITIVE_INFINITY : seconds,
                tally.blocked,
                tally.inflated);
    }

    @Override
    public String toString() {
        return Text.format(
                "The passer-by: a person crosses %s m ahead of the waiting robot, at %s m/s.",
                Text.measured(ahead), Text.number(WALKING_SPEED));
    }
}
