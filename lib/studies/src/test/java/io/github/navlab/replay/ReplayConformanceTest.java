package io.github.navlab.replay;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.navlab.Fixtures;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.nav2.Nav2Parameters;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Public recordings, against the cells that Nav2's own code makes of them. */
class ReplayConformanceTest {
    /** The first case of each recording, with which the others are compared: that spares unpacking it again. */
    private static final Map<Path, Replay> FIRST = new HashMap<>();

    @ParameterizedTest
    @CsvSource({
        "guardian_tilting_laser/obstacle_fixed,",
        "guardian_tilting_laser/voxel_fixed, RAYS_AT_OTHER_HEIGHT",
        "guardian_two_lasers/obstacle_fixed, INF_DROPPED",
        "guardian_two_lasers/obstacle_fixed_inf, ANY",
        "guardian_two_lasers/voxel_rolling_inf, ANY",
        "jarvis_lab/obstacle_rolling_map,",
        "kinect_table/obstacle_fixed,",
        "kinect_table/voxel_fixed,",
        "luminar_lidar/obstacle_fixed,",
        "turtlebot3_walker/obstacle_fixed_inf_marks, INF_MARKED",
        "turtlebot3_walker/obstacle_rolling,",
        "turtlebot3_walker/obstacle_rolling_silent_source,",
        "turtlebot3_walker/voxel_rolling,"
    })
    void snapshotsMatchToFiveCellsOrOnePercent(String name, String worstCause) {
        Path file = Fixtures.reference("replay/" + name + ".expected.json");
        JsonNode expected = Fixtures.json(file);
        double[] times = expected.findValues("secondsFromStart").stream()
                .mapToDouble(JsonNode::asDouble)
                .toArray();
        CostmapSettings settings = Nav2Parameters.read(
                        file.resolveSibling(expected.get("params").asText()))
                .costmap(expected.get("costmap").asText());
        Path recording = file.resolveSibling(expected.get("recording").asText());
        Replay first = FIRST.get(recording);
        Replay replay = first == null
                ? Replay.of(settings, recording, ReplayOptions.defaults().withAdvice(false))
                : first.comparedWith(settings).after();
        FIRST.putIfAbsent(recording, replay);
        List<ReplaySnapshot> snapshots = replay.snapshotsAt(times);

        assertThat(replay.startStamp())
                .isEqualTo(expected.get("startStampNanoseconds").asLong());
        assertThat(replay.times()).hasSize(expected.get("updates").asInt());
        assertThat(replay.skippedUpdates())
                .isEqualTo(expected.get("updatesSkipped").asInt());
        assertThat(replay.sources().stream().mapToLong(ReplayedSource::used).sum())
                .isEqualTo(expected.get("messagesUsed").asLong());
        assertThat(replay.sources().stream().mapToLong(ReplayedSource::dropped).sum())
                .isEqualTo(expected.get("messagesDropped").asLong());
        for (int i = 0; i < times.length; i++) {
            Set<List<Long>> wanted = new HashSet<>();
            expected.get("snapshots")
                    .get(i)
                    .get("lethal")
                    .forEach(cell ->
                            wanted.add(key(cell.get(0).asDouble(), cell.get(1).asDouble())));
            List<List<Long>> found = snapshots.get(i).costs().lethalCells().stream()
                    .map(cell -> key(cell.x(), cell.y()))
                    .toList();
            long shared = found.stream().filter(wanted::contains).count();
            assertThat(found.size() + wanted.size() - 2 * shared)
                    .as("at %s s", times[i])
                    .isLessThanOrEqualTo(Math.max(5, wanted.size() / 100));
        }
        // The extra cells of the silent source all lie on real walls, which they thicken.
        assertThat(replay.finding().contains("'camera' is overdue")).isEqualTo(name.contains("silent"));
        if (!"ANY".equals(worstCause)) {
            assertThat(replay.ghosts().stream()
                            .findFirst()
                            .map(ghost -> ghost.cause().name()))
                    .isEqualTo(Optional.ofNullable(worstCause));
        }
    }

    private static List<Long> key(double x, double y) {
        return List.of(Math.round(x * 1e4), Math.round(y * 1e4));
    }
}
