package io.github.navlab.bench;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import io.github.navlab.lanes.NavGraph;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The sites of the lane benchmarks. */
final class LaneSites {
    /** Names {@code airport_terminal.building.yaml} of open-rmf/rmf_demos, whose graph 2 is the largest. */
    static final String AIRPORT_VARIABLE = "NAVLAB_AIRPORT";

    static final int AIRPORT_GRAPH = 2;

    private LaneSites() {}

    static Path airportFile() {
        String file = System.getenv(AIRPORT_VARIABLE);
        if (file == null) {
            throw new IllegalStateException(
                    "Set " + AIRPORT_VARIABLE + " to airport_terminal.building.yaml of open-rmf/rmf_demos.");
        }
        return Path.of(file);
    }

    static NavGraph airport() {
        return NavGraph.read(airportFile(), AIRPORT_GRAPH);
    }

    /** Two-way aisles on a square grid of 3 m, cut off at this many lanes. */
    static NavGraph grid(int lanes) {
        int side = (int) Math.ceil(Math.sqrt(lanes / 4.0));
        List<Segment> segments = new ArrayList<>();
        for (int cell = 0; segments.size() < lanes; cell++) {
            Point corner = new Point(cell % side, Math.floorDiv(cell, side)).times(3);
            for (Point next : List.of(corner.plus(new Point(3, 0)), corner.plus(new Point(0, 3)))) {
                segments.addAll(List.of(new Segment(corner, next), new Segment(next, corner)));
            }
        }
        return NavGraph.of("L1", segments);
    }
}
