package io.github.navlab.cli;

import io.github.navlab.trajectory.MatchOptions;
import io.github.navlab.trajectory.PoseConvention;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say what the numbers of the two trajectories mean: their columns, conventions and bodies. */
final class PoseFlags {
    /** A larger angle is in degrees. */
    private static final double FULL_TURN = 6.3;

    @Option(
            names = "--body_offset",
            order = 16,
            paramLabel = "X,Y,Z[,ROLL,PITCH,YAW]",
            description =
                    "The pose of the reference's body in the estimate's body frame, in metres and radians as in URDF.")
    @Nullable
    String bodyOffset;

    @Option(
            names = "--estimate_body_offset",
            order = 17,
            description = "Fit that pose to the motion (hand-eye), and use it.")
    boolean estimateBodyOffset;

    @Option(
            names = "--columns",
            order = 27,
            paramLabel = "[ref=|est=]NAMES",
            description =
                    "Name a table's first columns, such as time,rx,ry,rz,x,y,z; _ skips one. Without ref= or est=, for the file that needs names, else the estimate.")
    List<String> columns = new ArrayList<>();

    @Option(
            names = "--ref_as",
            order = 28,
            paramLabel = "HOW",
            description = "Read the reference as inverse, lat_lon, lon_lat, qw_first or qw_last.")
    List<String> referenceAs = new ArrayList<>();

    @Option(names = "--est_as", order = 29, paramLabel = "HOW", description = "The same for the estimate.")
    List<String> estimateAs = new ArrayList<>();

    MatchOptions addTo(MatchOptions given) {
        MatchOptions options = given;
        if (bodyOffset != null) {
            String shape = "X,Y,Z or X,Y,Z,ROLL,PITCH,YAW in metres and radians, such as 0.25,0.1,0";
            double[] typed = Typed.numbers(
                    "--body_offset",
                    bodyOffset.strip().contains(",")
                            ? bodyOffset
                            : bodyOffset.strip().replaceAll("\\s+", ","),
                    shape,
                    3,
                    6);
            double[] v = Arrays.copyOf(typed, 6);
            if (typed.length % 3 != 0
                    || Math.max(Math.abs(v[3]), Math.max(Math.abs(v[4]), Math.abs(v[5]))) > FULL_TURN) {
                throw Typed.misshapen("--body_offset", bodyOffset, shape);
            }
            options = options.withBodyOffset(v[0], v[1], v[2], v[3], v[4], v[5]);
        }
        for (PoseConvention convention : conventions(referenceAs)) {
            options = options.withReferenceAs(convention);
        }
        for (PoseConvention convention : conventions(estimateAs)) {
            options = options.withEstimateAs(convention);
        }
        return estimateBodyOffset ? options.withEstimatedBodyOffset() : options;
    }

    private static List<PoseConvention> conventions(List<String> lists) {
        List<PoseConvention> conventions = new ArrayList<>();
        for (String list : lists) {
            for (String word : list.split(",", -1)) {
                conventions.add(EvoNames.convention(word));
            }
        }
        return conventions;
    }

    /** The names that were given after {@code prefix}, which is "ref=", "est=" or nothing; empty if there are none. */
    String columns(String prefix) {
        String found = "";
        for (String given : columns) {
            String start = given.substring(0, given.indexOf('=') + 1);
            if (!List.of("", "ref=", "est=").contains(start) || given.length() == start.length()) {
                throw Typed.misshapen("--columns", given, "NAMES, ref=NAMES or est=NAMES, such as est=time,x,y,yaw");
            }
            found = start.equals(prefix) ? given.substring(start.length()) : found;
        }
        return found;
    }
}
