package io.github.navlab.recording;

import io.github.navlab.geometry.Pose;
import io.github.navlab.io.Text;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The transforms from one parent frame to one child frame. A static link holds its latest at all times. */
public final class TfLink {
    public final String parent;
    public final String child;
    public final String topic;
    final boolean fixed;

    long count;
    long first = Long.MAX_VALUE;
    long last = Long.MIN_VALUE;
    /** The transform of a static link. */
    Pose latest = Pose.IDENTITY;
    /** The transforms of a moving link; null while they are not in memory. */
    @Nullable
    TfHistory history;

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
                        Text.count(count, "transform"), Recording.seconds(first), Recording.seconds(last));
    }

    String name() {
        return Text.quote(parent) + " to " + Text.quote(child);
    }

    /** The frame at the other end. */
    String across(String frame) {
        return parent.equals(frame) ? child : parent;
    }

    void add(long stamp, double[] transform) {
        count++;
        first = Math.min(first, stamp);
        last = Math.max(last, stamp);
        if (fixed) {
            latest = TfHistory.pose(transform);
        } else if (history != null) {
            history.add(stamp, transform);
        }
    }

    TfHistory loaded() {
        return Objects.requireNonNull(history);
    }

    /** The child's pose in the parent, at a time within the span. */
    Pose at(long time) {
        return fixed ? latest : loaded().at(time);
    }
}
