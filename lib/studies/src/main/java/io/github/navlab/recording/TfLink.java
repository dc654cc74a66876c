package io.github.navlab.recording;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/** The transforms from one parent frame to one child frame. A static link holds its latest at all times. */
public final class TfLink {
    public final String parent;
    public final String child;
    public final String topic;
    final boolean fixed;

    private long count;
    private long first = Long.MAX_VALUE;
    private long last = Long.MIN_VALUE;
    private long[] stamps = {};
    private double[] values = {};
    private int kept;
    /** The kept transforms in time order, one for each stamp. */
    private int[] order = {};

    private int cursor;

    TfLink(String parent, String child, String topic, boolean fixed) {
        this.parent = parent;
        this.child = child;
        this.topic = topic;
        this.fixed = fixed;
    }

    /** "static", or how many transforms there are and when. */
    public String span() {
        return fixed
                ? "static"
                : Text.format(
                        "%s from %.3f to %.3f s",
                        Text.count(count, "transform"), Wire.seconds(first), Wire.seconds(last));
    }

    String name() {
        return Text.quote(parent) + " to " + Text.quote(child);
    }

    long count() {
        return count;
    }

    long first() {
        return first;
    }

    long last() {
        return last;
    }

    boolean isWhole() {
        return kept == (fixed ? 1 : count);
    }

    void note(long stamp) {
        count++;
        first = Math.min(first, stamp);
        last = Math.max(last, stamp);
    }

    void keep(long stamp, double[] transform) {
        kept = fixed ? 0 : kept;
        if (kept == stamps.length) {
            Limits.require(kept + 1.0, Limits.TABLE_ROWS, "transforms", "Split the recording.");
            stamps = Arrays.copyOf(stamps, kept + kept / 2 + 1);
            values = Arrays.copyOf(values, 7 * stamps.length);
        }
        stamps[kept] = stamp;
        System.arraycopy(transform, 0, values, 7 * kept++, 7);
    }

    /** Orders the transforms, keeping the first of those with one stamp, and gives the longest gap in nanoseconds. */
    long sort() {
        int[] all = new int[kept];
        Arrays.setAll(all, i -> i);
        IntArrays.mergeSort(all, (a, b) -> Long.compare(stamps[a], stamps[b]));
        int distinct = 1;
        long gap = 0;
        for (int i = 1; i < kept; i++) {
            long step = stamps[all[i]] - stamps[all[distinct - 1]];
            gap = Math.max(gap, step);
            if (step > 0) {
                all[distinct++] = all[i];
            }
        }
        order = Arrays.copyOf(all, distinct);
        return gap;
    }

    /** The child's pose in the parent, once sorted. Times must lie within the span, and never go back. */
    Pose at(long time) {
        while (cursor + 1 < order.length && stamps[order[cursor + 1]] <= time) {
            cursor++;
        }
        long before = stamps[order[cursor]];
        Pose from = pose(order[cursor]);
        if (fixed || before == time) {
            return from;
        }
        Pose to = pose(order[cursor + 1]);
        double fraction = (double) (time - before) / (double) (stamps[order[cursor + 1]] - before);
        return new Pose(
                from.rotation().towards(to.rotation(), fraction),
                from.position().plus(to.position().minus(from.position()).times(fraction)));
    }

    private Pose pose(int index) {
        int at = 7 * index;
        return new Pose(
                Rotation.ofQuaternion(values[at + 3], values[at + 4], values[at + 5], values[at + 6]),
                new Vector3(values[at], values[at + 1], values[at + 2]));
    }
}
