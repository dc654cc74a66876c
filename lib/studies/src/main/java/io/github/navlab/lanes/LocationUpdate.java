package io.github.navlab.lanes;

import java.util.List;

/** What EasyFullControl holds after one reported position. */
public final class LocationUpdate {
    /** How an update ends. */
    public enum Status {
        LOCATED,
        /** No start remains, and Open-RMF says that the robot is too far from the graph, whatever the reason. */
        LOST,
        /** The command tracks an index that the graph lacks, so the location stays as it was. */
        NO_UPDATE
    }

    private final Status status;
    private final List<PlanStart> starts;
    private final int multiplier;
    /** How many starts there were before the filters. */
    private final int found;

    LocationUpdate(Status status, List<PlanStart> starts, int multiplier, int found) {
        this.status = status;
        this.starts = List.copyOf(starts);
        this.multiplier = multiplier;
        this.found = found;
    }

    public Status status() {
        return status;
    }

    /** In Open-RMF's order, after its filters; empty unless located. */
    public List<PlanStart> starts() {
        return starts;
    }

    /** Whether nothing tracked matched, so that the whole level was searched. */
    public boolean usedFallback() {
        return multiplier > 0;
    }

    /** The multiple of the lane distance at which that search stopped: 1, 2, 3, 5 or 10; 0 if there was no search. */
    public int multiplier() {
        return multiplier;
    }

    /** Whether only a widened search placed the robot. Open-RMF logs nothing then, so a real fault stays hidden. */
    public boolean placedByRetry() {
        return status == Status.LOCATED && multiplier > 1;
    }

    @Override
    public String toString() {
        return switch (status) {
            case NO_UPDATE -> "No update: the command tracks an index that the graph does not have.";
            case LOST ->
                found > 0
                        ? "Lost: a closed or strict lane, a stacked waypoint or a lift rules out every start."
                        : multiplier > 1
                                ? "Lost: no start is found, even at 10 times the lane distance."
                                : "Lost: no start is found, and this adapter does not retry.";
            case LOCATED ->
                (placedByRetry()
                                ? "Placed by a retry at " + multiplier + " times the lane distance, "
                                : usedFallback() ? "Placed at the first try, " : "Placed by its running command, ")
                        + Words.starts(starts) + ".";
        };
    }
}
