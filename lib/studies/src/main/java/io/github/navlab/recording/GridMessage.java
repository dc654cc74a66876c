package io.github.navlab.recording;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;
import java.nio.ByteBuffer;

/** An {@code OccupancyGrid}. Its cells lie in the reader's buffer: to use them after the callback, take a copy. */
public final class GridMessage {
    public static final String TYPE = "nav_msgs/OccupancyGrid";

    /** The header's stamp, in nanoseconds. */
    public final long stamp;

    public final String frame;
    /** Metres, above zero unless the grid is empty. It is the decimal that was rounded to single precision, such as 0.05. */
    public final double resolution;

    public final int width;
    public final int height;
    /** The outer corner of cell (0, 0). A quaternion that was left at zero is no rotation. */
    public final Pose origin;

    private final Wire message;
    private final ByteBuffer cells;

    GridMessage(Wire message) {
        this.message = message;
        stamp = message.stamp();
        frame = message.frame();
        message.nanos(); // map_load_time
        resolution = Double.parseDouble(Float.toString(message.float32()));
        width = message.count();
        height = message.count();
        double[] pose = new double[7];
        message.doubles(pose);
        cells = message.array(1);
        message.end();
        Wire.require(cells.remaining() == (long) width * height && PoseTopics.hasPosition(pose));
        Wire.require(!cells.hasRemaining() || (resolution > 0 && Double.isFinite(resolution)));
        origin = PoseTopics.hasRotation(pose)
                ? TfHistory.pose(pose)
                : new Pose(Rotation.IDENTITY, new Vector3(pose[0], pose[1], pose[2]));
    }

    /** The occupancy in percent, or -1 for unknown. Row 0 is at the origin. */
    public byte cell(int column, int row) {
        return cells.get(row * width + column);
    }

    /** This grid on bytes of its own. */
    public GridMessage copy() {
        return new GridMessage(message.copy());
    }
}
