package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A 2 m square of floor where a log has faults. */
public final class Hotspot {
    private static final double SIDE = 2;

    private record Square(String level, long column, long row) {}

    private final PlacedLog log;
    private final LogShares faults;
    private Point sum = new Point(0, 0);

    private Hotspot(PlacedLog log, String level) {
        this.log = log;
        faults = new LogShares("", level);
    }

    /** The squares with the most faults, worst first. */
    static List<Hotspot> worst(JudgedLog diagnosis, int count) {
        PlacedLog log = diagnosis.placed;
        Map<Square, Hotspot> squares = new LinkedHashMap<>();
        for (int i = 0; i < log.weights.length; i++) {
            if (diagnosis.cause(i).isFault() && diagnosis.cause(i) != PoseCause.UNKNOWN_MAP) {
                Point position = log.position(i);
                Square square = new Square(log.context(i).levelName(), (long) Math.floor(position.x() / SIDE), (long)
                        Math.floor(position.y() / SIDE));
                Hotspot spot = squares.computeIfAbsent(square, key -> new Hotspot(log, key.level));
                spot.faults.add(diagnosis.cause(i), 0, log.weights[i]);
                spot.sum = spot.sum.plus(position.times(log.weights[i]));
            }
        }
        return squares.values().stream()
                .sorted(Comparator.comparingDouble(Hotspot::share).reversed())
                .limit(count)
                .toList();
    }

    public String level() {
        return faults.level();
    }

    /** The middle of its faulty poses, in Open-RMF's frame. */
    public Point centre() {
        return sum.times(1 / faults.weight());
    }

    /** Its commonest fault. */
    public PoseCause cause() {
        return faults.cause();
    }

    /** How many poses have a fault here. */
    public int poses() {
        return faults.poses();
    }

    /** Their share of the whole log's travel, from 0 to 1. */
    public double share() {
        return faults.weight() / log.totalWeight;
    }

    /** The name of the nearest named waypoint; empty if the level has none. */
    public String landmark() {
        return log.graph.level(level()).landmark(centre());
    }

    @Override
    public String toString() {
        return cause().words() + " around " + Words.place(centre()) + " on " + Text.quote(level());
    }
}
