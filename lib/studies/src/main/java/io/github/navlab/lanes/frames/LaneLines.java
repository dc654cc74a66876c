package io.github.navlab.lanes.frames;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import java.util.List;

/**
 * All that the search needs to know of a level, which has at least one lane of some length.
 *
 * @hidden
 */
public interface LaneLines {
    /** One segment for each pair of joined waypoints that lie apart. */
    List<Segment> corridors();

    /** The distance to the nearest lane, or {@code limit} if no lane is nearer. */
    double distance(Point point, double limit);

    /** The nearest point of any lane. */
    Point nearest(Point point);

    /** Of the box around all waypoints. */
    double diagonal();
}
