package io.github.navlab.recording;

import io.github.navlab.geometry.Pose;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The pose of one frame in another over time, composed through the links between them. Each link is interpolated by
 * itself, over the whole recording, and never extrapolated. Times are in nanoseconds.
 */
public final class TfChain {
    private static final int DESCRIBED_LINKS = 5;

    private final String parent;
    private final List<TfLink> links;
    private final List<TfLink> moving;
    private final long first;
    private final long last;

    TfChain(String parent, List<TfLink> links) {
        this.parent = parent;
        this.links = links;
        moving = links.stream().filter(link -> !link.fixed).toList();
        first = moving.stream().mapToLong(link -> link.first).max().orElse(Long.MIN_VALUE);
        last = moving.stream().mapToLong(link -> link.last).min().orElse(Long.MAX_VALUE);
    }

    /** The child's pose in the parent; null if a link has no transform at or on both sides of this time. */
    public @Nullable Pose at(long time) {
        if (time < first || time > last) {
            return null;
        }
        Pose pose = Pose.IDENTITY;
        String frame = parent;
        for (TfLink link : links) {
            Pose step = link.at(time);
            pose = pose.times(link.parent.equals(frame) ? step : step.inverse());
            frame = link.across(frame);
        }
        return pose;
    }

    /** The earliest time with a pose; the least long for a static chain. */
    public long first() {
        return first;
    }

    /** The latest time with a pose; before {@link #first} if the links share no time. */
    public long last() {
        return last;
    }

    public boolean isStatic() {
        return moving.isEmpty();
    }

    /** The stamps of its moving links at which it has a pose, in order. */
    public long[] stamps() {
        long[] stamps = moving.stream()
                .flatMapToLong(link -> link.loaded().stamps())
                .filter(stamp -> stamp >= first && stamp <= last)
                .sorted()
                .toArray();
        int distinct = 0;
        for (long stamp : stamps) {
            if (distinct == 0 || stamp > stamps[distinct - 1]) {
                stamps[distinct++] = stamp;
            }
        }
        return Arrays.copyOf(stamps, distinct);
    }

    /** When its moving links have transforms, for a message about a time without a pose. */
    public String spans() {
        return moving.stream()
                .limit(DESCRIBED_LINKS)
                .map(link -> link.name() + " has " + link.span())
                .collect(Collectors.joining("; "));
    }

    long transforms() {
        return moving.stream().mapToLong(link -> link.count).sum();
    }
}
