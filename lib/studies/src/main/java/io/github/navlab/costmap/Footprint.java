package io.github.navlab.costmap;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import io.github.navlab.io.Limits;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The robot's padded outline, in its own frame. */
record Footprint(List<Point> corners) {
    private static final String NUMBER = "([-+]?(?:\\d{1,9}+(?:\\.\\d*+)?|\\.\\d++)(?:[eE](?:-\\d++|\\+?0?\\d))?)";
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

    /** The cells on and within the outline. As in Nav2 there are none if a corner is off the grid. */
    int[] cells(PlanarPose robot, Window window) {
        List<Point> outline = at(robot);
        if (outline.stream().anyMatch(p -> window.index(p.x(), p.y()) < 0)) {
            return new int[0];
        }
        var columns = outline.stream().mapToInt(p -> window.column(p.x())).summaryStatistics();
        int left = columns.getMin();
        int[] lowest = new int[columns.getMax() - left + 1];
        int[] highest = new int[lowest.length];
        Arrays.fill(lowest, Integer.MAX_VALUE);
        LineWalk edge = new LineWalk(0, Integer.MAX_VALUE, (i, j, k) -> {
            lowest[i - left] = Math.min(lowest[i - left], j);
            highest[i - left] = Math.max(highest[i - left], j);
        });
        Point from = outline.get(outline.size() - 1);
        for (Point to : outline) {
            edge.walk(window.column(from.x()), window.row(from.y()), 0, window.column(to.x()), window.row(to.y()), 0);
            from = to;
        }
        IntArrayList cells = new IntArrayList();
        for (int i = 0; i < lowest.length; i++) {
            for (int j = lowest[i]; j <= highest[i]; j++) {
                cells.add(j * window.width() + left + i);
            }
        }
        return cells.toIntArray();
    }

    List<Point> at(PlanarPose robot) {
        return corners.stream().map(robot::apply).toList();
    }
}
