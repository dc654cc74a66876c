package io.github.navlab.navigation;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;

/** One action on the timeline of a {@link DriveRun}, from its start to its end in simulated seconds. */
public final class DriveAction {
    private final String name;
    private final double start;
    private final double end;
    private final Point position;
    private final String result;

    DriveAction(String name, double start, double end, Point position, String result) {
        this.name = name;
        this.start = start;
        this.end = end;
        this.position = position;
        this.result = result;
    }

    /** "plan", "follow", "clear local", "clear global", "spin", "wait" or "backup". */
    public String name() {
        return name;
    }

    public double start() {
        return start;
    }

    public double end() {
        return end;
    }

    /** Where the robot really was at the start. */
    public Point position() {
        return position;
    }

    /** "done", "halted" if the tree or the end of the drive stopped it, or else why it failed. */
    public String result() {
        return result;
    }

    public boolean failed() {
        return !result.equals(DriveLeaves.DONE) && !result.equals(DriveLeaves.HALTED);
    }

    /** Whether it is neither planning nor following. */
    public boolean isRecovery() {
        return !name.equals("plan") && !name.equals("follow");
    }

    @Override
    public String toString() {
        return Text.format("%s from %.2f to %.2f s: %s", name, start, end, result);
    }
}
