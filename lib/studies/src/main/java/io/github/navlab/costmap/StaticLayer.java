package io.github.navlab.costmap;

import io.github.navlab.costmap.LayerGrid.Merge;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.nav2.ReleaseDifference;
import java.util.BitSet;

/** Nav2's StaticLayer: the map's occupancies as costs. */
final class StaticLayer implements Layer {
    private final OccupancyMap map;
    private final LayerGrid grid;
    private final boolean hidesFootprint;
    private final byte[] costByOccupancy = new byte[OccupancyMap.OCCUPIED + 1];
    private final boolean erasesFootprint;
    /** The cells of the map that the robot has stood on, in a release that erases them. */
    private final BitSet erased = new BitSet();

    private Window window;
    private boolean drawn;
    /** The pose of the global frame in the map's frame. */
    private PlanarPose toMap = PlanarPose.ORIGIN;

    StaticLayer(Block keys, Window window, OccupancyMap map) {
        this.map = map;
        CostmapSettings costmap = keys.costmap();
        Merge merge = costmap.flag("use_maximum") ? Merge.MAXIMUM : Merge.COPY;
        grid = new LayerGrid(window, LayerGrid.blank(costmap, "track_unknown_space"), merge);
        hidesFootprint = keys.flag("footprint_clearing_enabled");
        erasesFootprint = hidesFootprint && Costmap.follows(ReleaseDifference.STATIC_LAYER_ERASES_FOOTPRINT, costmap);
        this.window = window;
        boolean inscribes = !Costmap.follows(ReleaseDifference.OCCUPANCY_99_IS_NOT_INSCRIBED, costmap);
        double lethal = Math.max(0, Math.min(OccupancyMap.OCCUPIED, costmap.number("lethal_cost_threshold")));
        for (int value = 0; value < costByOccupancy.length; value++) {
            int below = costmap.flag("trinary_costmap") ? CostGrid.FREE : (int) (value / lethal * CostGrid.LETHAL);
            int cost = inscribes && value == OccupancyMap.OCCUPIED - 1 ? CostGrid.INSCRIBED : below;
            costByOccupancy[value] = (byte) (value >= lethal ? CostGrid.LETHAL : cost);
        }
    }

    @Override
    public void update(Cycle cycle, DirtyBox box) {
        window = cycle.window();
        if (hidesFootprint) {
            grid.hide(cycle.footprint(), box);
        }
        for (int k = 0; erasesFootprint && k < cycle.footprint().length; k++) {
            int cell = cycle.footprint()[k];
            if (map.contains(centre(cell))) {
                erased.set(indexInMap(centre(cell)));
                grid.set(cell, LayerGrid.FREE, box);
            }
        }
    }

    /** For a rolling window in another frame than the map's. It takes effect when the whole grid is next written. */
    void place(PlanarPose globalInMap) {
        drawn &= globalInMap.equals(toMap);
        toMap = globalInMap;
    }

    @Override
    public byte merged(int cell, byte below) {
        return grid.merged(cell, cost(cell, map.occupancyAt(centre(cell))), below);
    }

    /** The map is drawn only now, so that a replay which reads no costs does not pay for it. */
    @Override
    public void write(byte[] master, DirtyBox box) {
        if (grid.roll(window) || !drawn) {
            drawn = true;
            boolean isMoved = !toMap.equals(PlanarPose.ORIGIN);
            window.sample(map, DirtyBox.all(window), (cell, unmoved) -> {
                grid.set(cell, cost(cell, isMoved ? map.occupancyAt(centre(cell)) : unmoved), box);
            });
        }
        grid.write(master, box);
    }

    private byte cost(int cell, int occupancy) {
        if (erasesFootprint && map.contains(centre(cell)) && erased.get(indexInMap(centre(cell)))) {
            return LayerGrid.FREE;
        }
        return occupancy == OccupancyMap.UNKNOWN ? grid.blank : costByOccupancy[occupancy];
    }

    /** In the map's frame. */
    private Point centre(int cell) {
        return toMap.apply(window.centre(cell % window.width(), cell / window.width()));
    }

    private int indexInMap(Point point) {
        return map.row(point.y()) * map.width() + map.column(point.x());
    }
}
