package io.github.navlab.replay;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;

/** Neighbouring cells that stayed lethal after the sensors had shown that nothing is there. Immutable. */
public final class Ghost extends Result {
    /** A cell's centre, and the seconds from the start between which it was part of the ghost. */
    public record Cell(Point centre, double from, double to) {}

    record Times(double markedAt, double seconds, double cellSeconds) {}

    final Causes.Verdict verdict;
    private final List<Cell> members;
    private final Times times;
    private final boolean wasInTheWay;
    private final Cell middle;
    private final double goneAt;

    Ghost(List<Cell> members, Times times, boolean wasInTheWay, Causes.Verdict verdict) {
        this.members = List.copyOf(members);
        this.times = times;
        this.wasInTheWay = wasInTheWay;
        this.verdict = verdict;
        Point mean = members.stream()
                .map(Cell::centre)
                .reduce(Point::plus)
                .orElseThrow()
                .times(1.0 / members.size());
        middle = members.stream()
                .min(Comparator.comparingDouble(cell -> cell.centre.distanceTo(mean)))
                .orElseThrow();
        goneAt = members.stream().mapToDouble(Cell::from).min().orElseThrow();
    }

    /** The centre of the cell nearest to its middle, in the global frame. */
    public Point position() {
        return middle.centre;
    }

    /** The number of its cells. */
    public int cells() {
        return members.size();
    }

    public List<Cell> members() {
        return members;
    }

    /** The stamp of the last message that marked it, in seconds from the start. */
    public double markedAt() {
        return times.markedAt;
    }

    /** When its object was first seen to be gone, in seconds from the start. */
    public double goneAt() {
        return goneAt;
    }

    /** The longest that one of its cells outlived its object, until it cleared or the recording ended. */
    public double seconds() {
        return times.seconds;
    }

    /** Its ghost time: the seconds of all its cells, added up. */
    public double cellSeconds() {
        return times.cellSeconds;
    }

    /** Whether a cell of it was ever straight ahead of the robot, within the footprint's width and 3 m. */
    public boolean wasInTheWay() {
        return wasInTheWay;
    }

    public String layer() {
        return verdict.marker().layer();
    }

    /** The observation source that marked it. */
    public String source() {
        return verdict.marker().name();
    }

    public GhostCause cause() {
        return verdict.cause();
    }

    /** The dotted key of the parameter behind the cause; empty if no parameter is. */
    public String parameter() {
        return verdict.key();
    }

    /** That parameter's line in its file; empty if the file does not set it. */
    public OptionalInt line() {
        return parameter().isEmpty()
                ? OptionalInt.empty()
                : verdict.marker().costmap().line(parameter());
    }

    /** The cause in a sentence or two, with the parameter's value and line. */
    public String explanation() {
        return verdict.why();
    }

    @Override
    public Summary summary() {
        return new Summary("This ghost " + description() + ".")
                .line(explanation())
                .row("cells", cells())
                .row("last marked", Text.measured(markedAt()) + " s, by " + Text.quote(source()))
                .row("first seen to be gone", Text.measured(goneAt) + " s")
                .row("in the robot's way", wasInTheWay ? "yes" : "no");
    }

    @Override
    public List<Path> inputs() {
        return verdict.marker().costmap().inputs();
    }

    /** Such as "is at (1, 2), and stays 8 s after its object has gone, because the source does not clear". */
    String description() {
        return "is at " + Text.position(position().x(), position().y()) + ", and stays " + Text.measured(seconds())
                + (cause() == GhostCause.INF_MARKED ? " s" : " s after its object has gone") + ", because "
                + cause().phrase();
    }

    Cell middle() {
        return middle;
    }
}
