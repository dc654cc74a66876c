package io.github.navlab.replay;

import io.github.navlab.geometry.Point;

/**
 * Lethal cells for something that is there but is no obstacle. They are not ghosts.
 *
 * @param position the first such cell
 * @param cellSeconds the time for which each cell was lethal, added up
 * @param extent in metres: the greatest height of the floor's points, or the greatest range of the body's
 */
public record FalseMark(
        Kind kind,
        String layer,
        String source,
        Point position,
        int cells,
        double cellSeconds,
        double extent,
        String explanation) {
    /** What the source marks. */
    public enum Kind {
        FLOOR,
        BODY
    }

    @Override
    public String toString() {
        return explanation;
    }
}
