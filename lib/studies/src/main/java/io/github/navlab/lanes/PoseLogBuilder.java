package io.github.navlab.lanes;

import static io.github.navlab.lanes.PoseLog.BLOCK_BITS;
import static io.github.navlab.lanes.PoseLog.FIELDS;
import static io.github.navlab.lanes.PoseLog.IN_BLOCK;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.lanes.PoseLog.Frame;
import io.github.navlab.lanes.PoseLog.Track;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers the poses of a {@link PoseLog} one by one. */
final class PoseLogBuilder {
    final List<String> warnings = new ArrayList<>();
    final List<Path> inputs = new ArrayList<>();
    private final String name;
    private final List<double[]> blocks = new ArrayList<>();
    private final IntArrayList trackOf = new IntArrayList();
    private final Map<Track, Integer> tracks = new LinkedHashMap<>();

    PoseLogBuilder(String name) {
        this.name = name;
    }

    static String robot(String fleet, String robot) {
        return fleet.isEmpty() ? robot : fleet + "/" + robot;
    }

    /** A time of NaN stands for none. */
    void add(String robot, @Nullable String level, double time, double x, double y, double yaw) {
        if (!GraphBuilder.isOrdinary(x, y) || !Double.isFinite(yaw)) {
            throw new InputException(name + ", pose " + (size() + 1) + ": " + GraphBuilder.BEYOND_LIMIT);
        }
        int at = FIELDS * (size() & IN_BLOCK);
        if (at == 0) {
            Limits.require(size(), Limits.TABLE_ROWS, "poses", "Split the log.");
            blocks.add(new double[FIELDS << BLOCK_BITS]);
        }
        double[] block = blocks.get(blocks.size() - 1);
        block[at] = time;
        block[at + 1] = x;
        block[at + 2] = y;
        block[at + 3] = yaw;
        trackOf.add((int) tracks.computeIfAbsent(new Track(robot, level), track -> tracks.size()));
        Limits.require(
                tracks.size(),
                Limits.LOG_TRACKS,
                "pairs of robot and level",
                "Check which columns of the log name them.");
    }

    int size() {
        return trackOf.size();
    }

    PoseLog build(Frame frame) {
        return new PoseLog(
                name,
                List.copyOf(inputs),
                blocks.toArray(double[][]::new),
                trackOf,
                List.copyOf(tracks.keySet()),
                frame,
                warnings);
    }
}
