package io.github.navlab.costmap;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.maps.OccupancyMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A costmap as a replay needs it: it tells of every mark, and builds the master grid only on request. Its clock starts
 * at zero. Columns and rows count from the window's first place, so a cell keeps its numbers while the window rolls.
 *
 * @hidden
 */
public final class CostmapProbe {
    /** Hears of a marked point. */
    @FunctionalInterface
    public interface MarkListener {
        /**
         * The point is at {@code offset} of {@code xyz}, in a message stamped {@code stamp}. It marks the cell under
         * {@code cellX} and {@code cellY}. Points of one {@code level} lie at about the same height.
         */
        void marked(double stamp, double cellX, double cellY, int level, float[] xyz, int offset);
    }

    /** One message, which remembers how it was filtered, so that costmaps with equal sources filter it once. */
    public static final class Message {
        private final SensorCloud cloud;
        private final Map<String, SensorCloud> filtered = new HashMap<>();

        /** The first {@code hits} points are returns, and the others the far ends of beams that met nothing. */
        public Message(double time, Pose sensor, float[] xyz, int hits, boolean isScan) {
            cloud = new SensorCloud(time, sensor, xyz, hits, isScan);
        }
    }

    /** One observation source of a running layer. */
    public final class Inlet {
        private final SensorLayer layer;
        private final Source source;
        private final String filter;

        private Inlet(String layerName, String sourceName) {
            CostmapSettings settings = costmap.settings();
            layer = (SensorLayer) Objects.requireNonNull(costmap.layer(layerName));
            source = layer.sources.get(settings.sources(layerName).indexOf(sourceName));
            source.heardAt = 0;
            List<Object> values = new ArrayList<>(List.of(settings.kind(layerName)));
            settings.keys().stream()
                    .filter(key -> key.startsWith(source.keys.key("")) || key.equals(layerName + ".voxel_size"))
                    .forEach(key -> values.add(settings.get(key)));
            filter = values.toString();
        }

        public void listen(MarkListener listener) {
            source.listener = listener;
        }

        public void receive(Message message) {
            layer.buffer(source, message.filtered.computeIfAbsent(filter, key -> layer.filter(source, message.cloud)));
        }

        /** Whether the layer still stores the mark of a point, whether or not its cell is lethal. */
        public boolean remembers(Vector3 point) {
            return layer.remembers(point);
        }

        /** Whether the layer casts clearing rays at this time. */
        public boolean layerClears(double time) {
            return layer instanceof ObstacleLayer rays && rays.clearsAt(time);
        }

        public boolean isOverdue(double time) {
            return source.isOverdue(time);
        }
    }

    private final Costmap costmap;
    private final Layer[] layers;
    private final byte blank;
    private final Window first;
    private Window window;
    private int columnsRolled;
    private int rowsRolled;

    public CostmapProbe(CostmapSettings settings, @Nullable OccupancyMap map) {
        costmap = map == null ? Costmap.of(settings) : Costmap.of(settings, map);
        layers = settings.layers().stream()
                .map(costmap::layer)
                .filter(Objects::nonNull)
                .toArray(Layer[]::new);
        blank = LayerGrid.blank(settings, "track_unknown_space");
        first = costmap.window();
        window = first;
    }

    /** A source of an enabled layer. */
    public Inlet inlet(String layer, String source) {
        return new Inlet(layer, source);
    }

    /** Tells the static layers where the global frame lies in the map's frame. */
    public void placeMap(PlanarPose globalInMap) {
        for (Layer layer : layers) {
            if (layer instanceof StaticLayer map) {
                map.place(globalInMap);
            }
        }
    }

    public void update(double time, PlanarPose robot) {
        costmap.updateLayers(time, robot);
        follow();
    }

    /** Builds the master grid as the last update left it. */
    public CostGrid costs() {
        costmap.writeAll();
        return costmap.costs();
    }

    public List<String> warnings() {
        return costmap.warnings();
    }

    public double resolution() {
        return first.resolution();
    }

    public int cells() {
        return first.cells();
    }

    public int column(double x) {
        follow();
        return columnsRolled + (int) Math.floor((x - window.originX()) / window.resolution());
    }

    public int row(double y) {
        follow();
        return rowsRolled + (int) Math.floor((y - window.originY()) / window.resolution());
    }

    public Point centre(int column, int row) {
        return first.centre(column, row);
    }

    public boolean inWindow(int column, int row) {
        int i = column - columnsRolled;
        int j = row - rowsRolled;
        return i >= 0 && j >= 0 && i < window.width() && j < window.height();
    }

    /** Whether the master grid would have this cell as lethal. */
    public boolean isLethal(int column, int row) {
        if (!inWindow(column, row)) {
            return false;
        }
        int cell = (row - rowsRolled) * window.width() + column - columnsRolled;
        byte cost = blank;
        for (Layer layer : layers) {
            cost = layer.merged(cell, cost);
        }
        return cost == LayerGrid.LETHAL;
    }

    /** Listeners ask for cells in the middle of an update, when the window has just rolled. */
    @SuppressWarnings("ReferenceEquality") // Only a short cut.
    private void follow() {
        if (window != costmap.window()) {
            window = costmap.window();
            columnsRolled = (int) Math.round((window.originX() - first.originX()) / first.resolution());
            rowsRolled = (int) Math.round((window.originY() - first.originY()) / first.resolution());
        }
    }
}
