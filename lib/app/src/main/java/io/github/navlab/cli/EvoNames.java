package io.github.navlab.cli;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.trajectory.ErrorUnit;
import io.github.navlab.trajectory.PoseRelation;
import java.util.ArrayList;
import java.util.List;

/** evo's words for pose relations and units. */
final class EvoNames {
    static final String RELATION_HELP = "trans_part (default), rot_part, full, angle_rad, angle_deg, point_distance;"
            + " for RPE also point_distance_error_ratio and displacement.";

    private EvoNames() {}

    static PoseRelation relation(String word) {
        List<String> known = new ArrayList<>();
        for (PoseRelation relation : PoseRelation.values()) {
            if (name(relation).equals(word)) {
                return relation;
            }
            known.add(name(relation));
        }
        throw new InputException(Text.quote(word) + " is no pose relation. " + Text.choices(word, known, "relations"));
    }

    static String name(PoseRelation relation) {
        return switch (relation) {
            case TRANSLATION -> "trans_part";
            case ROTATION_MATRIX -> "rot_part";
            case FULL -> "full";
            case ANGLE_RADIANS -> "angle_rad";
            case ANGLE_DEGREES -> "angle_deg";
            case POINT_DISTANCE -> "point_distance";
            case POINT_DISTANCE_RATIO -> "point_distance_error_ratio";
            case DISPLACEMENT -> "displacement";
        };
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
