package io.github.navlab.costmap;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.nav2.ReleaseDifference;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A running Nav2 costmap on the caller's clock: {@link #observe} buffers what a sensor sent, {@link #update} runs one
 * cycle of the layers, and {@link #costs} takes a snapshot. Unlike the rest of navlab it is mutable, and for one thread.
 */
public final class Costmap extends Result {
    /** ROS counts nanoseconds, so ages that differ by less are equal, whatever a double's rounding says. */
    static final double CLOCK_TICK = 1e-9;

    private final CostmapSettings settings;
    private final Footprint footprint;
    private final byte blank;
    private final Map<String, Layer> layers = new LinkedHashMap<>();
    private final Map<String, Layer> filters = new LinkedHashMap<>();
    private final List<String> warnings = new ArrayList<>();
    private final List<Path> inputs;
    private final boolean rolls;
    private final byte[] master;
    private final byte[] filtered;
    private Window window;
    private double clock = Double.NEGATIVE_INFINITY;
    private boolean allDirty = true;
    private @Nullable CostGrid snapshot;

    /** Inflation reads cells outside the dirty box, which is only right if nothing has written to them after it. */
    private boolean alwaysDirty;

    private Costmap(CostmapSettings settings, @Nullable OccupancyMap map, Map<String, OccupancyMap> masks) {
        this.settings = settings;
        inputs = inputsOf(Stream.of(Stream.of(settings), Stream.ofNullable(map), masks.values().stream())
                .flatMap(results -> results)
                .toArray(Result[]::new));
        warnings.addAll(settings.warnings());
        rolls = settings.flag("rolling_window");
        footprint = Footprint.of(settings);
        blank = LayerGrid.blank(settings, "track_unknown_space");
        window = window(settings, map);
        masks.keySet().forEach(settings::kind);
        settings.layers().forEach(name -> add(name, layers, map, masks.get(name)));
        settings.filters().forEach(name -> add(name, filters, map, masks.get(name)));
        master = new byte[window.cells()];
        Arrays.fill(master, blank);
        filtered = filters.isEmpty() ? master : master.clone();
    }

    /** A costmap without a map, in which a static layer does nothing. */
    public static Costmap of(CostmapSettings settings) {
        return new Costmap(settings, null, Map.of());
    }

    /** A costmap whose static layer holds {@code map}. Unless it rolls, it then takes the map's size and resolution. */
    public static Costmap of(CostmapSettings settings, OccupancyMap map) {
        return new Costmap(settings, map, Map.of());
    }

    /** The same, with a mask for each keep-out or speed filter, by the filter's name. One without a mask does nothing. */
    public static Costmap of(CostmapSettings settings, OccupancyMap map, Map<String, OccupancyMap> masks) {
        return new Costmap(settings, map, masks);
    }

    public CostmapSettings settings() {
        return settings;
    }

    /** Names each enabled layer that does nothing here: its class is not simulated, or it lacks its map or mask. */
    @Override
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** Gives a lidar's scan to every source whose {@code data_type} is LaserScan, and any other cloud to the rest. */
    public void observe(SensorCloud cloud) {
        for (Layer layer : layers.values()) {
            if (layer instanceof SensorLayer sensing) {
                sensing.sources.stream()
                        .filter(source -> source.takesScans == cloud.isScan())
                        .forEach(source -> sensing.receive(source, cloud));
            }
        }
    }

    /** Gives a cloud to one source of one layer, whatever its {@code data_type}. A disabled layer ignores it. */
    public void observe(String layer, String source, SensorCloud cloud) {
        List<String> names = settings.sources(layer);
        if (!names.contains(source)) {
            throw new InputException(Text.quote(layer) + " has no source " + Text.quote(source) + ". "
                    + Text.choices(source, names, "sources"));
        }
        if (layers.get(layer) instanceof SensorLayer sensing) {
            sensing.receive(sensing.sources.get(names.indexOf(source)), cloud);
        }
    }

    /** Runs one cycle at {@code time} seconds, which may not go back, with the robot where it believes it is. */
    public void update(double time, PlanarPose robot) {
        write(updateLayers(time, robot));
    }

    /** Half a cycle: the layers are brought up to date, and the master grid waits for {@link #writeAll}. */
    DirtyBox updateLayers(double time, PlanarPose robot) {
        if (!Double.isFinite(time) || time < clock) {
            throw new InputException("A costmap's clock must be finite and run forward, but it was given "
                    + Text.number(time) + " s. Make a new costmap to start again.");
        }
        clock = time;
        double shrunk = follows(ReleaseDifference.WINDOW_HALF_A_CELL_SMALLER, settings) ? 0.5 : 0;
        Window next = rolls ? window.following(robot.x(), robot.y(), shrunk) : window;
        DirtyBox box = allDirty || alwaysDirty || !next.equals(window) ? DirtyBox.all(next) : new DirtyBox(next);
        window = next;
        allDirty = false;
        Layer.Cycle cycle = new Layer.Cycle(time, robot, footprint.cells(robot, window), window);
        layers.values().forEach(layer -> layer.update(cycle, box));
        filters.values().forEach(filter -> filter.update(cycle, box));
        return box;
    }

    void writeAll() {
        write(DirtyBox.all(window));
    }

    private void write(DirtyBox box) {
        if (box.isEmpty()) {
            return;
        }
        snapshot = null;
        for (int j = box.bottom; j < box.top; j++) {
            Arrays.fill(master, j * window.width() + box.left, j * window.width() + box.right, blank);
        }
        layers.values().forEach(layer -> layer.write(master, box));
        for (int j = box.bottom; j < box.top && !filters.isEmpty(); j++) {
            int start = j * window.width() + box.left;
            System.arraycopy(master, start, filtered, start, box.right - box.left);
        }
        filters.values().forEach(filter -> filter.write(filtered, box));
    }

    /**
     * Nav2's ClearEntireCostmap: empties the grid until the next update, and the sensor layers for good. Their buffers
     * are left alone, so a cloud that still waits there is marked again.
     */
    public void clear() {
        layers.values().forEach(Layer::clear);
        Arrays.fill(master, blank);
        Arrays.fill(filtered, blank);
        allDirty = true;
        snapshot = null;
    }

    /** The costs after the last update. */
    public CostGrid costs() {
        if (snapshot == null) {
            snapshot = new CostGrid(window, filtered.clone(), inputs);
        }
        return snapshot;
    }

    /** The cost under one point, without the copy that {@link #costs} makes; unknown outside the grid. */
    public int cost(Point point) {
        return new CostGrid(window, filtered, inputs).cost(point);
    }

    /** What the speed filters allowed at the last update, in m/s, for a robot whose own limit is {@code topSpeed}. */
    public double allowedSpeed(double topSpeed) {
        double allowed = Limits.nonNegative(topSpeed, "The top speed");
        for (Map<String, Layer> plugins : List.of(layers, filters)) {
            for (Layer plugin : plugins.values()) {
                allowed = plugin instanceof SpeedFilter filter ? Math.min(allowed, filter.allowed(topSpeed)) : allowed;
            }
        }
        return allowed;
    }

    /** The centres of the marked voxels of all VoxelLayers and STVLs. */
    public List<Vector3> voxels() {
        return layers.values().stream()
                .flatMap(layer -> layer.voxels().stream())
                .toList();
    }

    @Override
    public Summary summary() {
        return costs().summary();
    }

    @Override
    public List<Path> inputs() {
        return inputs;
    }

    /** Whether the release of these settings has a behaviour. */
    static boolean follows(ReleaseDifference difference, CostmapSettings settings) {
        return difference.holdsIn(settings.release().orElse(null));
    }

    Window window() {
        return window;
    }

    /** Whether a lethal cell lies in the rectangle between two corners. */
    boolean hasLethalCell(Point low, Point high) {
        int right = Math.min(window.width() - 1, window.column(high.x()));
        int top = Math.min(window.height() - 1, window.row(high.y()));
        for (int j = Math.max(0, window.row(low.y())); j <= top; j++) {
            for (int i = Math.max(0, window.column(low.x())); i <= right; i++) {
                if (filtered[j * window.width() + i] == LayerGrid.LETHAL) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The running layer of that name, unless it is disabled or does nothing. */
    @Nullable
    Layer layer(String name) {
        return layers.get(name);
    }

    private void add(String name, Map<String, Layer> list, @Nullable OccupancyMap map, @Nullable OccupancyMap mask) {
        Block keys = settings.block(name);
        if (!keys.flag("enabled")) {
            return;
        }
        LayerKind kind = settings.kind(name);
        Layer layer = switch (kind) {
            case STATIC -> map == null ? null : new StaticLayer(keys, window, map);
            case OBSTACLE -> new ObstacleLayer(keys, window);
            case VOXEL -> new VoxelLayer(keys, window);
            case STVL -> new StvlLayer(keys, window);
            case INFLATION -> new InflationLayer(keys, window);
            case KEEPOUT -> mask == null ? null : new KeepoutFilter(keys, window, mask);
            case SPEED -> mask == null ? null : new SpeedFilter(keys, mask);
            case NOT_SIMULATED -> null;
        };
        if (layer == null) {
            String lack = kind == LayerKind.STATIC ? "it was given no map" : "it was given no mask";
            warnings.add(Text.quote(name) + " is not simulated: "
                    + (kind == LayerKind.NOT_SIMULATED ? "navlab has no model of its class" : lack) + ".");
            return;
        }
        alwaysDirty |= list.values().stream().anyMatch(InflationLayer.class::isInstance);
        list.put(name, layer);
    }

    private static Window window(CostmapSettings settings, @Nullable OccupancyMap map) {
        boolean adoptsMap = !settings.flag("rolling_window")
                && settings.layers().stream().anyMatch(name -> settings.kind(name) == LayerKind.STATIC);
        if (map != null && adoptsMap) {
            return new Window(
                    map.width(),
                    map.height(),
                    map.resolution(),
                    map.origin().x(),
                    map.origin().y());
        }
        double resolution = Limits.positive(settings.number("resolution"), "resolution");
        double width = Math.floor(Limits.positive(settings.number("width"), "width") / resolution);
        double height = Math.floor(Limits.positive(settings.number("height"), "height") / resolution);
        Limits.require(
                width * height, Limits.GRID_CELLS, "costmap cells", "Raise resolution, or lower width and height.");
        if (width * height == 0) {
            throw new InputException("The costmap has no cells: resolution is above its width or height, in metres.");
        }
        Point origin = new Point(settings.number("origin_x"), settings.number("origin_y"));
        return new Window((int) width, (int) height, resolution, origin.x(), origin.y());
    }
}
