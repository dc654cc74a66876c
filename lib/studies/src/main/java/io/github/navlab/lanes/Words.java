package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.io.Text;
import java.util.Collection;
import java.util.stream.Collectors;

/** The phrases that the summaries of this package share. */
final class Words {
    private static final int LONGEST_LIST = 6;

    private Words() {}

    /** To a micrometre, so that rounding noise never shows. */
    static String metres(double value) {
        return Text.number(Math.rint(value * 1e6) / 1e6) + " m";
    }

    /** To three decimals, for what is estimated. */
    static String rough(double value) {
        return Text.number(Math.rint(value * 1e3) / 1e3);
    }

    static String place(Point point) {
        return "(" + rough(point.x()) + ", " + rough(point.y()) + ")";
    }

    static String percent(double share) {
        return share > 0 && share < 0.001 ? "<0.1%" : Text.format("%.1f%%", 100 * share);
    }

    static String list(Collection<?> items) {
        String first = items.stream().limit(LONGEST_LIST).map(Object::toString).collect(Collectors.joining(", "));
        int more = items.size() - LONGEST_LIST;
        return items.isEmpty() ? "none" : first + (more > 0 ? " and " + more + " more" : "");
    }

    static String transform(Similarity transform) {
        return "rotation " + Text.number(Math.rint(transform.rotation().yaw() * 1e5) / 1e5) + " rad ("
                + rough(Math.toDegrees(transform.rotation().yaw())) + "°), scale " + Text.number(transform.scale())
                + ", shift " + place(transform.translation().xy());
    }
}
