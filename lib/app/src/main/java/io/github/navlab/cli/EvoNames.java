package io.github.navlab.cli;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.trajectory.ErrorUnit;
import io.github.navlab.trajectory.PoseConvention;
import io.github.navlab.trajectory.PoseRelation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The trajectory commands' words for the library's relations, units and settings; evo's, where it has one. */
final class EvoNames {
    static final String RELATION_HELP = "trans_part (default), rot_part, full, angle_rad, angle_deg, point_distance;"
            + " for RPE also point_distance_error_ratio and displacement.";

    /** See {@link FlagNames}. */
    static final Map<String, String> FLAGS = Map.ofEntries(
            Map.entry("withMaxTimeDifference", "--t_max_diff"),
            Map.entry("withTimeOffset", "--t_offset"),
            Map.entry("withEstimatedTimeOffset", "--estimate_offset"),
            Map.entry("withInterpolation", "--interpolate"),
            Map.entry("withBodyOffset", "--body_offset"),
            Map.entry("withEstimatedBodyOffset", "--estimate_body_offset"),
            Map.entry("withReferenceAs", "--ref_as"),
            Map.entry("withEstimateAs", "--est_as"),
            Map.entry("withPlane", "--project_to_plane"),
            Map.entry("ProjectionPlane.XY", "xy"),
            Map.entry("withOrigin", "--gnss_origin"),
            Map.entry("readColumns", "--columns"),
            Map.entry("withLengths", "--lengths"),
            Map.entry("withTruthTopic", "--truth_topic"),
            Map.entry("withRunTopic", "--topic"),
            Map.entry("TrajectoryComparison.write", "--json or --out"),
            Map.entry("Alignment.RIGID", "-a"),
            Map.entry("Alignment.SIMILARITY", "-as"),
            Map.entry("Alignment.SCALE", "-s"),
            Map.entry("Alignment.ORIGIN", "--align_origin"),
            Map.entry("Alignment.SCALE_AND_ORIGIN", "-s --align_origin"),
            Map.entry("Alignment.YAW", "--align_yaw"),
            Map.entry("DriftOptions.Fit.SIMILARITY", "--align 7dof"),
            Map.entry("PoseRelation.DISPLACEMENT", "-r displacement"),
            Map.entry("PoseConvention.QW_FIRST", "qw_first"),
            Map.entry("PoseConvention.QW_LAST", "qw_last"),
            Map.entry("PoseConvention.LAT_LON", "lat_lon"),
            Map.entry("PoseConvention.LON_LAT", "lon_lat"),
            Map.entry("PoseConvention.INVERSE", "inverse"));

    private EvoNames() {}

    static PoseConvention convention(String word) {
        List<String> known = new ArrayList<>();
        for (PoseConvention convention : PoseConvention.values()) {
            if (convention.name().equalsIgnoreCase(word.strip())) {
                return convention;
            }
            known.add(convention.name().toLowerCase(Locale.ROOT));
        }
        throw new InputException(Text.quote(word) + " is no way to read poses. " + Text.choices(word, known, "ways"));
    }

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
