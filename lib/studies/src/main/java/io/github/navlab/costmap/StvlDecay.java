package io.github.navlab.costmap;

import io.github.navlab.core.DecayLaw;
import io.github.navlab.core.Frustum;
import io.github.navlab.geometry.Pose;

/** The core's decay law and frustum, from STVL's parameters. */
final class StvlDecay {
    private StvlDecay() {}

    static DecayLaw law(Block layer) {
        DecayLaw.Model model = switch (layer.integer("decay_model")) {
            case 0 -> DecayLaw.Model.LINEAR;
            case 1 -> DecayLaw.Model.EXPONENTIAL;
            default -> DecayLaw.Model.PERSISTENT;
        };
        return new DecayLaw(model, layer.number("voxel_decay"));
    }

    static Frustum frustum(Block source, Pose sensor) {
        Frustum.Field field = new Frustum.Field(
                source.number("min_z"),
                source.number("max_z"),
                source.number("horizontal_fov_angle"),
                source.number("vertical_fov_angle"));
        double acceleration = source.number("decay_acceleration");
        return source.integer("model_type") == 1
                ? Frustum.lidar(
                        sensor,
                        field,
                        source.number("vertical_fov_offset"),
                        source.number("vertical_fov_padding"),
                        acceleration)
                : Frustum.camera(sensor, field, acceleration);
    }
}
