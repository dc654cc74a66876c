package io.github.navlab.replay;

import io.github.navlab.io.Text;

/**
 * The lethal cells that changed settings lack, in that cell and those next to it, for some time. A cell-second is one
 * cell for one second.
 *
 * @param realCells cells in which a sensor saw the obstacle, then or later
 * @param unseenCells cells that no sensor looked at again, so the obstacle may still have been there
 */
public record MarksLost(int realCells, double realCellSeconds, int unseenCells, double unseenCellSeconds) {
    static final MarksLost NONE = new MarksLost(0, 0, 0, 0);

    /** Such as "loses no mark of a real obstacle". */
    @Override
    public String toString() {
        String real = realCells == 0
                ? "loses no mark of a real obstacle"
                : "loses " + Text.count(realCells, "cell") + " of real obstacles (" + Text.measured(realCellSeconds)
                        + " cell-seconds)";
        return unseenCells == 0
                ? real
                : real + ", and " + (realCells == 0 ? "loses " : "") + Text.count(unseenCells, "cell")
                        + " that no sensor looked at again";
    }
}
