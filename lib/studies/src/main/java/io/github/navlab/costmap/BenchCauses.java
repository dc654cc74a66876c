package io.github.navlab.costmap;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.io.Text;
import java.util.ArrayList;
import java.util.List;

/** Names the settings behind an outcome of the bench. The simulation decides the outcome; this only explains it. */
final class BenchCauses {
    private static final double TARGET_HEIGHT = 0.1;
    private static final double NEAREST = 0.51;
    private static final double FARTHEST = 0.59;

    private final Block layer;
    private final CostmapSettings costmap;
    private final LayerKind kind;
    private final List<Block> marking;
    private final List<String> causes = new ArrayList<>();

    BenchCauses(Block layer) {
        this.layer = layer;
        costmap = layer.costmap();
        kind = costmap.kind(layer.path());
        marking = layer.sources().stream()
                .filter(source -> source.flag("marking") && (kind != LayerKind.STVL || source.flag("enabled")))
                .toList();
    }

    List<String> ofNoMark() {
        blame(!layer.flag("enabled"), layer.key("enabled"), "the layer does nothing. Set it true.");
        if (marking.isEmpty()) {
            causes.add("No source marks: " + layer.key("observation_sources")
                    + " must name a block of the layer that is enabled and has marking true.");
        }
        for (Block source : marking) {
            if (kind != LayerKind.STVL || List.of("passthrough", "voxel").contains(source.text("filter"))) {
                heights(source);
            }
            blame(
                    source.number("observation_persistence") < 0,
                    source.key("observation_persistence"),
                    "every cloud is too old as it arrives. Use 0.0.");
            String far = kind == LayerKind.STVL ? "obstacle_range" : "obstacle_max_range";
            blame(source.number(far) < NEAREST, source.key(far), "the target, 0.55 m off, is out of range. Raise it.");
        }
        if (kind == LayerKind.STVL) {
            stvlMarks();
        } else {
            rayMarks();
        }
        blame(
                costmap.number("width") < 2,
                "width",
                "the target, 0.6 m ahead of the robot, is outside the window. Widen it.");
        boolean freesFootprint =
                layer.flag(kind == LayerKind.STVL ? "update_footprint_enabled" : "footprint_clearing_enabled");
        if (freesFootprint
                && Footprint.of(costmap).at(PlanarPose.ORIGIN).stream()
                        .anyMatch(corner -> corner.x() + costmap.number("resolution") > 0.6)) {
            causes.add("The footprint reaches the target, 0.6 m ahead, and the layer frees the cells under the robot."
                    + " The bench is too small for this robot; that is no fault of the layer.");
        }
        if (causes.isEmpty() && kind == LayerKind.STVL) {
            marking.forEach(source -> blame(
                    source.text("filter").equals("voxel") && source.integer("voxel_min_points") > 1,
                    source.key("voxel_min_points"),
                    "the patch's 25 points are too sparse to count. A denser cloud may mark."));
        }
        return causes;
    }

    private void stvlMarks() {
        blame(layer.flag("mapping_mode"), layer.key("mapping_mode"), "nothing reaches the costmap. Set it false.");
        int method = layer.integer("combination_method");
        blame(method != 0 && method != 1, layer.key("combination_method"), "STVL writes nothing. Use 1.");
        int model = layer.integer("decay_model");
        double period = 1 / Playback.frequency(costmap);
        blame(
                model == 0 ? layer.number("voxel_decay") < period : model == 1 && layer.number("voxel_decay") < 0,
                layer.key("voxel_decay"),
                "a mark expires before the next update, " + Text.number(period) + " s later, can draw it. Raise it.");
        blame(layer.integer("mark_threshold") > 1, layer.key("mark_threshold"), tooFlat());
        double life = switch (model) {
            case 0 -> layer.number("voxel_decay") - period;
            case 1 -> layer.number("voxel_decay") * Math.exp(-period);
            default -> Double.POSITIVE_INFINITY;
        };
        for (Block source : layer.sources()) {
            double loss = source.number("decay_acceleration") * period * period * period / 6;
            blame(
                    source.flag("enabled") && source.flag("clearing") && life >= 0 && loss > life,
                    source.key("decay_acceleration"),
                    "the frustum removes a mark before it is first drawn. Lower it.");
        }
    }

    private void rayMarks() {
        heights(layer);
        marking.forEach(source -> blame(
                source.number("obstacle_min_range") > FARTHEST - costmap.number("resolution"),
                source.key("obstacle_min_range"),
                "the target, 0.55 m off, is too near. Lower it."));
        blame(
                layer.integer("combination_method") == 2 && costmap.flag("track_unknown_space"),
                layer.key("combination_method"),
                "the layer leaves unknown cells alone, and on the bench no map makes them known. Use 1.");
        if (kind == LayerKind.VOXEL) {
            blame(layer.integer("mark_threshold") > 0, layer.key("mark_threshold"), tooFlat());
            double top =
                    layer.number("origin_z") + Math.min(16, layer.integer("z_voxels")) * layer.number("z_resolution");
            blame(
                    top <= (float) TARGET_HEIGHT,
                    layer.key("z_resolution"),
                    "the grid ends " + Text.number(top) + " m up, below the target. Raise it or z_voxels.");
        }
    }

    private static String tooFlat() {
        return "a column needs more voxels than the flat target's one. Lower it to see thin obstacles.";
    }

    private void heights(Block block) {
        // A ray layer compares the cloud's single-precision height with its limits as they are.
        double height = kind == LayerKind.STVL ? TARGET_HEIGHT : (float) TARGET_HEIGHT;
        String dropped = "the target, 0.1 m up, is dropped. ";
        blame(
                block.number("min_obstacle_height") > height,
                block.key("min_obstacle_height"),
                dropped + "Lower it to see low obstacles.");
        blame(block.number("max_obstacle_height") < height, block.key("max_obstacle_height"), dropped + "Raise it.");
    }

    List<String> ofLastingMark(boolean silent) {
        if (kind != LayerKind.STVL) {
            causes.add("This layer clears only along a ray to a later point. Silence and empty clouds cast no ray, so"
                    + " over open floor the mark stays. It needs a clearing source that sees something behind the"
                    + " obstacle, at the same height; or use STVL, which forgets by the clock.");
            if (marking.stream()
                    .allMatch(source ->
                            source.flag("clearing") && source.text("data_type").equals("LaserScan"))) {
                causes.add("Its sources are lidars that clear. Indoors their beams mostly meet a wall behind the"
                        + " obstacle, which the bench lacks; for open space, set inf_is_valid true.");
            }
            return causes;
        }
        int model = layer.integer("decay_model");
        blame(model == 1, layer.key("decay_model"), "a mark's life shrinks exponentially and never ends. Use 0.");
        blame(model != 0 && model != 1, layer.key("decay_model"), "marks are persistent. Use 0.");
        blame(
                model == 0 && Double.isInfinite(layer.number("voxel_decay")),
                layer.key("voxel_decay"),
                "marks never expire. Lower it.");
        for (Block source : marking) {
            blame(
                    !source.flag("clear_after_reading")
                            && (silent || Double.isInfinite(source.number("observation_persistence"))),
                    source.key("clear_after_reading"),
                    "the last cloud stays in the buffer, and each update marks it again. Set it true.");
        }
        return causes;
    }

    private void blame(boolean applies, String key, String consequence) {
        if (applies) {
            causes.add(key + " is " + costmap.get(key) + (costmap.isDefault(key) ? " (the default)" : "") + ", so "
                    + consequence);
        }
    }
}
