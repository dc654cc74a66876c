package io.github.navlab.costmap;

import io.github.navlab.io.InputException;
import io.github.navlab.maps.OccupancyMap;

/** Nav2's SpeedFilter: a limit from the mask under the robot. It changes no cost. */
final class SpeedFilter implements Layer {
    private final OccupancyMap mask;
    private final boolean inPercent;
    private final double base;
    private final double multiplier;
    private double limit;

    SpeedFilter(Block keys, OccupancyMap mask) {
        this.mask = mask;
        int type = keys.integer("type");
        if (type != 1 && type != 2) {
            throw new InputException(keys.key("type") + " must be 1 (percent) or 2 (m/s), not " + type + ".");
        }
        inPercent = type == 1;
        base = keys.number("base");
        multiplier = keys.number("multiplier");
    }

    /** Where the mask is unknown or ends, the last limit holds. */
    @Override
    public void update(Cycle cycle, DirtyBox box) {
        int value = mask.occupancyAt(cycle.robot().position());
        if (value != OccupancyMap.UNKNOWN) {
            limit = value == OccupancyMap.FREE ? 0 : base + multiplier * value;
        }
    }

    @Override
    public void write(byte[] master, DirtyBox box) {}

    double allowed(double topSpeed) {
        return limit > 0 ? Math.min(topSpeed, inPercent ? topSpeed * limit / 100 : limit) : topSpeed;
    }
}
