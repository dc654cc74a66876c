package io.github.navlab.replay;

import io.github.navlab.geometry.Pose;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.maps.OccupancyMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a replay needs besides the parameters and the recording. Immutable. */
public final class ReplayOptions {
    record Link(String parent, String child, Pose pose) {}

    // Only a new copy is ever changed.
    final Map<String, String> remaps = new HashMap<>();
    final Set<String> silentTopics = new HashSet<>();
    final List<Link> links = new ArrayList<>();
    List<Double> snapshots = List.of();
    String costmapNode = "local_costmap/local_costmap";
    boolean advice = true;
    boolean missesAsInf;

    @Nullable
    OccupancyMap map;

    private ReplayOptions() {}

    /** The recording's own topics, TF and map. Fixes are tried. */
    public static ReplayOptions defaults() {
        return new ReplayOptions();
    }

    /** Gives the static layer this map, not the recording's. */
    public ReplayOptions withMap(OccupancyMap newMap) {
        return with(copy -> copy.map = newMap);
    }

    /** Reads the recorded topic {@code to} where the parameters say {@code from}, as a launch file's remapping does. */
    public ReplayOptions withRemap(String from, String to) {
        return with(copy -> copy.remaps.put(from, to));
    }

    /** Takes a topic of the parameters as one on which nothing is sent, so the recording need not have it. */
    public ReplayOptions withSilent(String topic) {
        return with(copy -> copy.silentTopics.add(topic));
    }

    /** Adds a static transform that the recording lacks: the pose of frame {@code child} in frame {@code parent}. */
    public ReplayOptions withTransform(String parent, String child, Pose pose) {
        return with(copy -> copy.links.add(new Link(parent, child, pose)));
    }

    /** Keeps the costmap at these times, in seconds from the start, for {@link Replay#snapshots()}. */
    public ReplayOptions withSnapshots(double... seconds) {
        List<Double> times = Arrays.stream(seconds)
                .mapToObj(time -> Limits.nonNegative(time, "The time of a snapshot"))
                .toList();
        return with(copy -> copy.snapshots = times);
    }

    /** Whether fixes are tried, which reads the recording a second time. */
    public ReplayOptions withAdvice(boolean tried) {
        return with(copy -> copy.advice = tried);
    }

    /** Turns ranges of 0, NaN and {@code range_max} or more into +inf, as a laser filter before the costmap would. */
    public ReplayOptions withMissesAsInf(boolean filtered) {
        return with(copy -> copy.missesAsInf = filtered);
    }

    /** Names the costmap's node, such as {@code robot1/local_costmap/local_costmap}, which places relative topics. */
    public ReplayOptions withCostmapNode(String node) {
        return with(copy -> copy.costmapNode = node);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ReplayOptions that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return Objects.hash(values());
    }

    @Override
    public String toString() {
        return "Replay of " + costmapNode + (advice ? ", with advice" : ", without advice")
                + (map == null ? "" : ", with a given map") + (missesAsInf ? ", misses as +inf" : "")
                + (remaps.isEmpty() ? "" : ", remaps " + remaps)
                + (silentTopics.isEmpty() ? "" : ", silent " + silentTopics)
                + (links.isEmpty() ? "" : ", " + Text.count(links.size(), "added transform"))
                + (snapshots.isEmpty() ? "" : ", snapshots at " + snapshots + " s");
    }

    private List<@Nullable Object> values() {
        return Arrays.asList(remaps, silentTopics, links, snapshots, costmapNode, advice, missesAsInf, map);
    }

    private ReplayOptions with(Consumer<ReplayOptions> change) {
        ReplayOptions copy = new ReplayOptions();
        copy.remaps.putAll(remaps);
        copy.silentTopics.addAll(silentTopics);
        copy.links.addAll(links);
        copy.snapshots = snapshots;
        copy.costmapNode = costmapNode;
        copy.advice = advice;
        copy.missesAsInf = missesAsInf;
        copy.map = map;
        change.accept(copy);
        return copy;
    }
}
