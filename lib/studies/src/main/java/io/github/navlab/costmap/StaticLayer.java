package io.github.navlab.costmap;

import io.github.navlab.costmap.LayerGrid.Merge;
import io.github.navlab.maps.OccupancyMap;

/** Nav2's StaticLayer: the map's occupancies as costs. */
final class StaticLayer implements Layer {
    private final OccupancyMap map;
    private final LayerGrid grid;
    private final boolean hidesFootprint;
    private final byte[] costByOccupancy = new byte[OccupancyMap.OCCUPIED + 1];
    private boolean drawn;

    StaticLayer(Block keys, Window window, OccupancyMap map) {
        this.map = map;
        CostmapSettings costmap = keys.costmap();
        Merge merge = costmap.flag("use_maximum") ? Merge.MAXIMUM : Merge.COPY;
        grid = new LayerGrid(window, LayerGrid.blank(costmap, "track_unknown_space"), merge);
        hidesFootprint = keys.flag("footprint_clearing_enabled");
        double lethal = Math.max(0, Math.min(OccupancyMap.OCCUPIED, costmap.number("lethal_cost_threshold")));
        for (int value = 0; value < costByOccupancy.length; value++) {
            int below = costmap.flag("trinary_costmap") ? CostGrid.FREE : (int) (value / lethal * CostGrid.LETHAL);
            int cost = value == OccupancyMap.OCCUPIED - 1 ? CostGrid.INSCRIBED : below;
            costByOccupancy[value] = (byte) (value >= lethal ? CostGrid.LETHAL : cost);
        }
    }

    @Override
    public void update(Cycle cycle, DirtyBox box) {
        Window window = cycle.window();
        if (grid.roll(window) || !drawn) {
            drawn = true;
            window.sample(map, DirtyBox.all(window), (cell, occupancy) -> {
                grid.set(cell, occupancy == OccupancyMap.UNKNOWN ? grid.blank : costByOccupancy[occupancy], box);
            });
        }
        if (hidesFootprint) {
            grid.hide(cycle.footprint(), box);
        }
    }

    @Override
    public void write(byte[] master, DirtyBox box) {
        grid.write(master, box);
    }
}
