package io.github.navlab.trajectory;

import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.Text;
import java.util.Arrays;
import java.util.List;

/** Numbers, places and settings as this package's sentences give them. */
final class Wording {
    private Wording() {}

    /** "(1.5, -2.125, 0)", to the millimetre. */
    static String position(Vector3 p) {
        return "(" + Text.coordinate(p.x()) + ", " + Text.coordinate(p.y()) + ", " + Text.coordinate(p.z()) + ")";
    }

    /** A time to the millisecond, or a frame's number. */
    static String moment(Trajectory path, double time) {
        return path.hasTimes() ? Text.coordinate(time) + " s" : "frame " + Text.coordinate(time);
    }

    /** A share from 0 to 1, rounded down, so that "100%" means all. */
    static String percent(double share) {
        return Text.atMost(100 * share) + "%";
    }

    /** "x", "x and y", "x, y and z". */
    static String list(List<String> words) {
        int last = words.size() - 1;
        return last < 1
                ? String.join("", words)
                : String.join(", ", words.subList(0, last)) + " and " + words.get(last);
    }

    static String origin(Trajectory... gnss) {
        return "The GNSS positions of "
                + list(Arrays.stream(gnss).map(Trajectory::name).toList()) + " are metres east, north and up from "
                + (gnss.length > 1 ? "one" : "the") + " origin: "
                + gnss[0].origin().orElseThrow() + ".";
    }

    static String scale(double scale, Trajectory reference, Trajectory estimate) {
        return "The fitted scale is " + factor(scale) + ": " + estimate.name()
                + " was multiplied by it, so the errors are in the units of the reference, " + reference.name() + ".";
    }

    /** Four digits, which show a scale that is a tenth of a percent off. */
    static String factor(double scale) {
        return Text.given(Double.parseDouble(Text.significant(scale, 4)));
    }
}
