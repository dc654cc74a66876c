package io.github.navlab.replay;

import io.github.navlab.io.Text;
import java.util.OptionalDouble;

/**
 * The lethal cells that a costmap lacks after a change, together with their eight neighbours. A cell-second is one
 * cell for one second.
 *
 * @param realCells cells in which a sensor saw the obstacle then or later, or last saw it stand, if the robot was near
 * @param unseenCells cells that no sensor looked at again, so the obstacle may still have been there
 * @param nearCellSeconds the part of {@code realCellSeconds} within 1.5 m of the robot's centre
 * @param lastingCells the real cells that are lacking there for over 3 s at a time
 * @param nearest the least distance of a lacking real cell from the robot's centre, in metres; empty if there is none
 */
public record MarksLost(
        int realCells,
        double realCellSeconds,
        int unseenCells,
        double unseenCellSeconds,
        double nearCellSeconds,
        int lastingCells,
        OptionalDouble nearest) {
    static final MarksLost NONE = new MarksLost(0, 0, 0, 0, 0, 0, OptionalDouble.empty());
    static final double LASTING = 3;

    /** One or two sentences, such as "No mark of a real obstacle is lost." */
    @Override
    public String toString() {
        String real = nearest.isEmpty()
                ? (unseenCells == 0
                        ? "No mark of a real obstacle is lost."
                        : "No mark that is known to be real is lost.")
                : Text.format(
                        "Side effect: it wrongly clears %s of real obstacles, for %s s on average. The nearest is %s m from the robot.",
                        Text.count(realCells, "cell"),
                        Text.measured(realCellSeconds / realCells),
                        Text.atMost(nearest.getAsDouble()));
        if (lastingCells > 0) {
            real += " Near the robot, it loses " + Text.count(lastingCells, "cell") + " for over " + Text.given(LASTING)
                    + " s.";
        }
        return unseenCells == 0
                ? real
                : real + " The change also clears " + Text.count(unseenCells, "cell")
                        + " that no sensor looked at again, where an obstacle may still be.";
    }
}
