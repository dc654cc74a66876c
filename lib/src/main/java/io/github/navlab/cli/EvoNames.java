package io.github.navlab.cli;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.trajectory.ErrorUnit;
import io.github.navlab.trajectory.PoseRelation;
import java.util.List;

/** evo's words for pose relations and units. */
final class EvoNames {
    static final String RELATION_HELP = "trans_part (default), rot_part, full, angle_rad, angle_deg, point_distance;"
            + " for RPE also point_distance_error_ratio and displacement.";

    /** In the order of {@link PoseRelation}. */
    private static final List<String> RELATIONS = List.of(
            "trans_part",
            "rot_part",
            "full",
            "angle_rad",
            "angle_deg",
            "point_distance",
            "point_distance_error_ratio",
            "displacement");

    private EvoNames() {}

    static PoseRelation relation(String name) {
        if (!RELATIONS.contains(name)) {
            throw new InputException(
                    Text.quote(name) + " is no pose relation. " + Text.choices(name, RELATIONS, "relations"));
        }
        return PoseRelation.values()[RELATIONS.indexOf(name)];
    }

    static String name(PoseRelation relation) {
        return RELATIONS.get(List.of(PoseRelation.values()).indexOf(relation));
    }

    static ErrorUnit unit(String symbol) {
        for (ErrorUnit unit : ErrorUnit.values()) {
            if (unit.symbol().equals(symbol)) {
                return unit;
            }
        }
        throw new InputException(Text.quote(symbol) + " is no unit. Use mm, cm, m, km, deg or rad.");
    }
}
