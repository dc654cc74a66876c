package io.github.navlab.maps;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Polygon;

/** A named polygon on a map, in metres, that robots keep out of or cross slowly. Its edges never cross. */
public final class MapZone {
    private static final GeometryFactory GEOMETRY = new GeometryFactory();

    private final String name;
    private final List<Point> corners;
    private final OptionalDouble speedLimit;
    private final Polygon polygon;

    MapZone(String name, List<Point> corners, OptionalDouble speedLimit) {
        this.name = name;
        this.corners = List.copyOf(corners);
        this.speedLimit = speedLimit;
        if (corners.stream().distinct().count() < 3) {
            throw new InputException("The zone " + Text.quote(name) + " needs three corners or more.");
        }
        polygon = GEOMETRY.createPolygon(Stream.concat(corners.stream(), Stream.of(corners.get(0)))
                .map(corner -> new Coordinate(corner.x(), corner.y()))
                .toArray(Coordinate[]::new));
        if (!polygon.isValid()) {
            throw new InputException("The edges of the zone " + Text.quote(name)
                    + " cross, or enclose nothing. List its corners in order round it.");
        }
    }

    public String name() {
        return name;
    }

    public List<Point> corners() {
        return corners;
    }

    /** In m/s; empty for a keep-out zone. */
    public OptionalDouble speedLimit() {
        return speedLimit;
    }

    public boolean isKeepOut() {
        return speedLimit.isEmpty();
    }

    @Override
    public String toString() {
        return isKeepOut() ? "keep out" : "at most " + Text.number(speedLimit.getAsDouble()) + " m/s";
    }

    /** Visits each cell that the zone covers even in part, so that a zone thinner than a cell still bars the way. */
    void forEachCell(OccupancyMap map, IntConsumer visit) {
        Envelope box = polygon.getEnvelopeInternal();
        int left = Math.max(0, map.column(box.getMinX()));
        int bottom = Math.max(0, map.row(box.getMinY()));
        int right = Math.min(map.width() - 1, map.column(box.getMaxX()));
        int top = Math.min(map.height() - 1, map.row(box.getMaxY()));
        if (right < left || top < bottom) {
            return;
        }
        Path2D outline = new Path2D.Double();
        for (Point corner : corners) {
            Point at = corner.minus(map.origin()).times(1 / map.resolution()).minus(new Point(left, bottom));
            if (outline.getCurrentPoint() == null) {
                outline.moveTo(at.x(), at.y());
            }
            outline.lineTo(at.x(), at.y());
        }
        BufferedImage cover = new BufferedImage(right - left + 1, top - bottom + 1, BufferedImage.TYPE_BYTE_GRAY);
        Graphics2D pen = cover.createGraphics();
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        pen.fill(outline);
        pen.dispose();
        for (int row = bottom; row <= top; row++) {
            for (int column = left; column <= right; column++) {
                if (cover.getRaster().getSample(column - left, row - bottom, 0) > 0) {
                    visit.accept(row * map.width() + column);
                }
            }
        }
    }
}
