package io.github.navlab.costmap;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import io.github.navlab.io.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The robot's padded outline, in its own frame. */
record Footprint(List<Point> corners) {
    private static final String NUMBER = "([-+]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d{1,2})?)";
    private static final Pattern CORNER = Pattern.compile("\\[" + NUMBER + "," + NUMBER + ",?]");
    private static final int CIRCLE_CORNERS = 16;

    /** As in Nav2, a {@code footprint} that is no list of three or more corners gives way to {@code robot_radius}. */
    static Footprint of(CostmapSettings settings) {
        List<Point> corners = parse(settings.text("footprint").replaceAll("\\s", ""));
        if (corners.size() < 3) {
            corners.clear();
            double radius = Limits.nonNegative(settings.number("robot_radius"), "robot_radius");
            for (int i = 0; i < CIRCLE_CORNERS; i++) {
                double angle = i * 2 * Math.PI / CIRCLE_CORNERS;
                corners.add(new Point(Math.cos(angle) * radius, Math.sin(angle) * radius));
            }
        }
        // Nav2 holds the padding and a polygon's corners in single precision.
        double padding = (float) settings.number("footprint_padding");
        return new Footprint(corners.stream()
                .map(p -> new Point(p.x() + Math.signum(p.x()) * padding, p.y() + Math.signum(p.y()) * padding))
                .toList());
    }

    private static List<Point> parse(String text) {
        List<Point> corners = new ArrayList<>();
        Matcher corner = CORNER.matcher(text);
        if (corner.replaceAll("").replace(",", "").equals("[]")) {
            corner.reset()
                    .results()
                    .forEach(c -> corners.add(new Point(Float.parseFloat(c.group(1)), Float.parseFloat(c.group(2)))));
        }
        return corners;
    }

    double inscribedRadius() {
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < corners.size(); i++) {
            Segment edge = new Segment(corners.get(i), corners.get((i + 1) % corners.size()));
            least = Math.min(least, edge.distanceTo(new Point(0, 0)));
        }
        return least;
    }

    List<Point> at(PlanarPose robot) {
        return corners.stream().map(robot::apply).toList();
    }
}
