package io.github.navlab.replay;

import io.github.navlab.costmap.Block;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.costmap.decay.MarkingZone;
import io.github.navlab.geometry.Vector3;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Counts where the points of a source go, for as long as it has marked nothing. */
final class Funnel {
    /** A test that a point's height or range must pass, in the order in which the layer applies them. */
    private record Gate(String reason, String key, boolean ofRange, double low, double high) {}

    private final Block source;
    private final boolean rangeIsHorizontal;
    private final List<Gate> gates = new ArrayList<>();
    private final long[] stopped;
    private long withoutTf;
    private long withoutReturn;
    private long passed;

    Funnel(Block source) {
        this.source = source;
        boolean isStvl = source.kind() == LayerKind.STVL;
        rangeIsHorizontal = source.kind() == LayerKind.OBSTACLE;
        if (!isStvl || List.of("voxel", "passthrough").contains(source.text("filter"))) {
            atLeast("below the height band", source.key("min_obstacle_height"), false);
            atMost("above the height band", source.key("max_obstacle_height"), false);
        }
        if (!isStvl) {
            atLeast("below the layer's height band", source.ofLayer().key("min_obstacle_height"), false);
            atMost("above the layer's height band", source.ofLayer().key("max_obstacle_height"), false);
            atLeast("too near", source.key("obstacle_min_range"), true);
        }
        atMost("out of range", source.key(source.markingRange()), true);
        if (source.kind() == LayerKind.VOXEL) {
            gates.add(new Gate(
                    "above the voxel grid",
                    source.ofLayer().key("z_resolution"),
                    false,
                    Double.NEGATIVE_INFINITY,
                    MarkingZone.gridTop(source.ofLayer())));
        }
        stopped = new long[gates.size()];
    }

    void countWithoutTf(int beams) {
        withoutTf += beams;
    }

    void count(Reading reading, int beams, Vector3 sensor) {
        withoutReturn += beams - reading.size();
        for (int i = 0; i < reading.size(); i++) {
            Reading.Beam beam = reading.beam(i);
            if (beam.echo() == Reading.Echo.RETURN) {
                Vector3 ray = beam.end().minus(sensor);
                count(beam.end().z(), Math.sqrt(ray.dot(ray) - (rangeIsHorizontal ? ray.z() * ray.z() : 0)));
            } else {
                withoutReturn++;
            }
        }
    }

    /** Most points first. */
    List<ReplayedSource.Loss> losses() {
        List<ReplayedSource.Loss> losses = new ArrayList<>();
        losses.add(new ReplayedSource.Loss("without TF at their stamp", "", withoutTf));
        losses.add(new ReplayedSource.Loss("without a return", "", withoutReturn));
        for (int g = 0; g < gates.size(); g++) {
            losses.add(new ReplayedSource.Loss(gates.get(g).reason, gates.get(g).key, stopped[g]));
        }
        losses.add(
                source.kind() == LayerKind.STVL
                        ? new ReplayedSource.Loss("too few in their voxel", source.key("voxel_min_points"), passed)
                        : new ReplayedSource.Loss("outside the costmap's window", "rolling_window", passed));
        losses.removeIf(loss -> loss.points() == 0);
        losses.sort(Comparator.comparingLong(ReplayedSource.Loss::points).reversed());
        return List.copyOf(losses);
    }

    private void count(double height, double range) {
        for (int g = 0; g < stopped.length; g++) {
            Gate gate = gates.get(g);
            float value = (float) (gate.ofRange ? range : height);
            if (value < gate.low || value > gate.high) {
                stopped[g]++;
                return;
            }
        }
        passed++;
    }

    private void atLeast(String reason, String key, boolean ofRange) {
        gates.add(new Gate(reason, key, ofRange, source.costmap().number(key), Double.POSITIVE_INFINITY));
    }

    private void atMost(String reason, String key, boolean ofRange) {
        gates.add(new Gate(
                reason, key, ofRange, Double.NEGATIVE_INFINITY, source.costmap().number(key)));
    }
}
