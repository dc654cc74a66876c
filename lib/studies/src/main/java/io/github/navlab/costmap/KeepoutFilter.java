package io.github.navlab.costmap;

import io.github.navlab.maps.OccupancyMap;

/** Nav2's KeepoutFilter: raises each cell's cost to that of the mask under its centre. */
final class KeepoutFilter implements Layer {
    private final OccupancyMap mask;
    private final boolean softens;
    private final int softCost;
    private Window window;
    private boolean softened;

    KeepoutFilter(Block keys, Window window, OccupancyMap mask) {
        this.mask = mask;
        this.window = window;
        softens = keys.flag("override_lethal_cost");
        softCost = Math.max(CostGrid.FREE, Math.min(CostGrid.INSCRIBED - 1, keys.integer("lethal_override_cost")));
    }

    /** Zones soften while the robot stands in one, so that it can plan its way out. */
    @Override
    public void update(Cycle cycle, DirtyBox box) {
        window = cycle.window();
        boolean inZone = softens && mask.occupancyAt(cycle.robot().position()) == OccupancyMap.OCCUPIED;
        if (inZone != softened) {
            softened = inZone;
            box.touchAll();
        }
    }

    @Override
    public void write(byte[] master, DirtyBox box) {
        window.sample(mask, box, (cell, value) -> {
            int cost = (CostGrid.LETHAL * value + 50) / 100;
            int old = master[cell] & 0xFF;
            if (value != OccupancyMap.UNKNOWN && (cost > old || old == CostGrid.UNKNOWN)) {
                master[cell] = (byte) (softened ? softCost : cost);
            }
        });
    }
}
