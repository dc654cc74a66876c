package io.github.navlab.view;

import io.github.navlab.geometry.Point;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.stream.Stream;

/** Java's shapes from navlab's points. */
final class Shapes {
    private Shapes() {}

    /** The open line through one or more points. */
    static Path2D line(List<Point> points) {
        Path2D line = new Path2D.Double();
        line.moveTo(points.get(0).x(), points.get(0).y());
        points.stream().skip(1).forEach(point -> line.lineTo(point.x(), point.y()));
        return line;
    }

    static Path2D polygon(List<Point> corners) {
        Path2D polygon = line(corners);
        polygon.closePath();
        return polygon;
    }

    static Rectangle2D box(Point centre, double width, double height) {
        return new Rectangle2D.Double(centre.x() - width / 2, centre.y() - height / 2, width, height);
    }

    static Ellipse2D circle(Point centre, double radius) {
        return new Ellipse2D.Double(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius);
    }

    /** One shape of many pieces, or of none. */
    static Path2D all(Stream<? extends Shape> pieces) {
        Path2D all = new Path2D.Double();
        pieces.forEach(piece -> all.append(piece, false));
        return all;
    }
}
