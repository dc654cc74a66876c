package io.github.navlab.costmap.decay;

import io.github.navlab.costmap.Block;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.costmap.RangeSensor;
import io.github.navlab.costmap.Ranging;
import io.github.navlab.costmap.SceneObject;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where a bench puts its obstacle, in metres: a block {@link #SIDE} wide and deep, whose centre is {@code ahead} of the
 * robot's. Assumed sensors stand at {@code sensorAhead}, and at a {@code height} between the block's bottom and top.
 *
 * @hidden
 */
public record BenchTarget(double sensorAhead, double ahead, double height, double bottom, double top) {
    /** The place for every layer that can mark it. */
    public static final BenchTarget USUAL = new BenchTarget(0.05, 0.6, 0.1, 0.1, 0.1);

    static final double SIDE = 0.1;

    /** How far the block keeps from the edge of a range, the window and the footprint. */
    private static final double MARGIN = 0.1;

    private static final double HALF_THICKNESS = 0.02;
    private static final double HEIGHT_MARGIN = 0.03;

    /** A sensor sits high in its voxel of a VoxelLayer, so that its rays to the floor still cross that level. */
    private static final double UP_THE_VOXEL = 0.7;

    /** The block fills this share of its voxel's height, so that rounding marks no other level. */
    private static final double VOXEL_FILL = 0.9;

    /** A taller stack of voxels than this is no obstacle that a robot meets. */
    private static final int MOST_LEVELS = 100;

    /** The place nearest to the usual one inside the layer's heights and ranges, and in view of the known sensors. */
    public static BenchTarget within(Block layer, Map<String, RangeSensor> known) {
        MarkingZone zone = MarkingZone.shared(layer);
        Optional<RangeSensor> sensor = layer.sources("marking").stream()
                .flatMap(source -> Stream.ofNullable(known.get(source.name())))
                .findFirst();
        double half = Math.max(HALF_THICKNESS, layer.kind() == LayerKind.STVL ? stack(layer) / 2 : 0);
        double lowest = layer.kind() == LayerKind.VOXEL ? layer.number("origin_z") + HEIGHT_MARGIN : 0;
        double height = zone.heightNear(Math.max(lowest, USUAL.height), half + HEIGHT_MARGIN);
        double sensorAhead = sensor.map(s -> Ranging.of(s).mount().x()).orElse(USUAL.sensorAhead);
        double reach = Math.min(zone.far(), StudiedLayer.halfWindow(layer.costmap()) - sensorAhead);
        double near = zone.near();
        if (sensor.isPresent()) {
            Ranging ranging = Ranging.of(sensor.get());
            double above = ranging.mount().z() - height;
            double inView =
                    above / Math.tan(above > 0 ? Ranging.lookingDown(sensor.get()) : -Ranging.lookingUp(sensor.get()));
            reach = Math.min(reach, ranging.far());
            boolean reached = inView >= 0 && Math.hypot(inView + 2 * MARGIN, above) < reach;
            near = Math.max(Math.max(near, ranging.near()), reached ? inView : 0);
            height = reached ? height : ranging.mount().z();
        }
        for (Block source : layer.sources("clearing")) {
            double clearsFrom = source.number(layer.kind() == LayerKind.STVL ? "min_z" : "raytrace_min_range");
            near = clearsFrom + 2 * MARGIN < reach ? Math.max(near, clearsFrom) : near;
        }
        double range = Math.max(USUAL.range(), near + MARGIN);
        range = range + SIDE > reach && reach > near ? Math.max((near + reach) / 2, reach - 2 * MARGIN) : range;
        double ahead = Math.max(sensorAhead + range, pastFootprint(layer.costmap())) + SIDE / 2;
        if (sensor.isEmpty() && ahead - sensorAhead + SIDE > zone.far()) {
            sensorAhead = ahead - SIDE / 2 - range;
        }
        BenchTarget target = new BenchTarget(sensorAhead, ahead, height, Math.max(0, height - half), height + half);
        if (sensor.isPresent()) {
            // Nothing is arranged in a known sensor's favour: its obstacle stands on the floor.
            return new BenchTarget(sensorAhead, ahead, height, 0, target.top + stack(layer));
        }
        return layer.kind() == LayerKind.VOXEL ? target.inOneVoxel(layer, zone) : target;
    }

    /** How much taller than one voxel an obstacle must be to pass the layer's {@code mark_threshold}. */
    public static double stack(Block layer) {
        int threshold = layer.kind() == LayerKind.OBSTACLE ? 0 : Math.min(MOST_LEVELS, layer.integer("mark_threshold"));
        boolean stacked = threshold > (layer.kind() == LayerKind.STVL ? 1 : 0);
        return stacked ? threshold * voxelHeight(layer) : 0;
    }

    /** The nearest place ahead that is not freed as being under the robot. */
    static double pastFootprint(CostmapSettings settings) {
        double front = settings.footprint().stream().mapToDouble(Point::x).max().orElseThrow();
        return front + settings.number("resolution") + MARGIN;
    }

    private static double voxelHeight(Block layer) {
        return layer.number(layer.kind() == LayerKind.STVL ? "voxel_size" : "z_resolution");
    }

    private BenchTarget inOneVoxel(Block layer, MarkingZone zone) {
        double size = Limits.positive(voxelHeight(layer), layer.key("z_resolution"));
        double floor = layer.number("origin_z") + size * Math.floor((height - layer.number("origin_z")) / size);
        double low = Math.max(floor, zone.low());
        double span = Math.min(floor + size, zone.high()) - low;
        return new BenchTarget(
                sensorAhead,
                ahead,
                low + UP_THE_VOXEL * span,
                low + (1 - VOXEL_FILL) * span,
                low + VOXEL_FILL * span + stack(layer));
    }

    /** From the sensor to the block's near face. */
    double range() {
        return ahead - SIDE / 2 - sensorAhead;
    }

    BenchTarget atRange(double range) {
        return new BenchTarget(sensorAhead, sensorAhead + range + SIDE / 2, height, bottom, top);
    }

    SceneObject block() {
        return SceneObject.box(new Point(ahead, 0), SIDE, SIDE, top).withGapBelow(bottom);
    }

    /** A level patch of 5 by 5 points, 2 cm apart. */
    public List<Vector3> patch() {
        // Whole centimetres are divided last, so that the usual patch has exactly the points of the recorded runs.
        double centimetres = Math.round(100 * ahead);
        return IntStream.range(0, 25)
                .mapToObj(p -> new Vector3((centimetres + p / 5 * 2 - 4) / 100.0, (p % 5 * 2 - 4) / 100.0, height))
                .toList();
    }

    /** The patch, stacked and repeated as often as the layer's thresholds ask. */
    public List<Vector3> patchFor(Block layer) {
        List<Vector3> points = new ArrayList<>(patch());
        if (stack(layer) > 0) {
            for (double z = bottom; z <= top; z += voxelHeight(layer) / 2) {
                Vector3 up = new Vector3(0, 0, z - height);
                patch().forEach(point -> points.add(point.plus(up)));
            }
        }
        int copies = layer.sources("marking").stream()
                .filter(source ->
                        layer.kind() == LayerKind.STVL && source.text("filter").equals("voxel"))
                .mapToInt(source -> Math.min(MOST_LEVELS, source.integer("voxel_min_points")))
                .reduce(1, Math::max);
        return Collections.nCopies(copies, points).stream()
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public String toString() {
        return Text.measured(ahead) + " m ahead of the robot's centre and "
                + (bottom == 0 ? Text.measured(top) + " m tall" : Text.measured(height) + " m above the floor");
    }
}
