package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import java.util.Optional;
import java.util.OptionalDouble;

/** A vertex of a navigation graph, with the index that Open-RMF gives it. */
public final class Waypoint {
    private final int index;
    private final String level;
    private final String name;
    private final double radius;
    private final boolean charger;
    final double x;
    final double y;
    final String lift;

    /** A {@code radius} of NaN stands for none, as does an empty name or lift. */
    Waypoint(int index, String level, Point position, String name, double radius, String lift, boolean charger) {
        this.charger = charger;
        this.index = index;
        this.level = level;
        this.name = name;
        this.radius = radius;
        this.lift = lift;
        x = position.x();
        y = position.y();
    }

    public int index() {
        return index;
    }

    public String level() {
        return level;
    }

    /** In metres, in Open-RMF's frame. */
    public Point position() {
        return new Point(x, y);
    }

    /** Empty if it has none. */
    public String name() {
        return name;
    }

    /** Its own {@code merge_radius} in metres, which replaces the fleet's distances here. */
    public OptionalDouble mergeRadius() {
        return hasRadius() ? OptionalDouble.of(radius) : OptionalDouble.empty();
    }

    /** The lift that it stands in. */
    public Optional<String> lift() {
        return Optional.of(lift).filter(text -> !text.isEmpty());
    }

    /** Whether the graph marks it with {@code is_charger}. */
    public boolean isCharger() {
        return charger;
    }

    boolean hasRadius() {
        return !Double.isNaN(radius);
    }

    double radiusOr(double distance) {
        return hasRadius() ? radius : distance;
    }

    double distanceTo(double px, double py) {
        return Math.sqrt((px - x) * (px - x) + (py - y) * (py - y));
    }

    Waypoint movedTo(Point position) {
        return new Waypoint(index, level, position, name, radius, lift, charger);
    }

    /** Its name, or else its index. */
    String label() {
        return name.isEmpty() ? "#" + index : name;
    }

    @Override
    public String toString() {
        return "waypoint " + index + (name.isEmpty() ? "" : " (" + name + ")");
    }
}
