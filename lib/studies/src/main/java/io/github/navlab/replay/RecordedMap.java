package io.github.navlab.replay;

import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.recording.GridMessage;
import io.github.navlab.recording.Messages;
import io.github.navlab.recording.Recording;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A map, and the frame that it lies in.
 *
 * @hidden
 */
public record RecordedMap(OccupancyMap map, String frame) {
    /** The last map with any cells on a topic. An occupancy outside 0 to 100 is unknown. */
    public static Optional<RecordedMap> read(Recording recording, String topic) {
        List<GridMessage> last = new ArrayList<>();
        new Messages(recording)
                .grids(topic, grid -> {
                    if (grid.width > 0 && grid.height > 0) {
                        last.clear();
                        last.add(grid.copy());
                    }
                })
                .read();
        return last.stream().findFirst().map(RecordedMap::of);
    }

    private static RecordedMap of(GridMessage grid) {
        OccupancyMap map = OccupancyMap.of(
                grid.width, grid.height, grid.resolution, grid.origin.position().xy(), (column, row) -> {
                    int cell = grid.cell(column, row);
                    return cell >= OccupancyMap.FREE && cell <= OccupancyMap.OCCUPIED ? cell : OccupancyMap.UNKNOWN;
                });
        return new RecordedMap(map, grid.frame);
    }
}
