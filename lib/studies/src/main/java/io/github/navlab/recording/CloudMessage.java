package io.github.navlab.recording;

import io.github.navlab.geometry.Pose;
import io.github.navlab.io.Text;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * A {@code PointCloud2} of any layout. Its points lie in the reader's buffer: to use them after the callback, take a
 * copy.
 */
public final class CloudMessage {
    public static final String TYPE = "sensor_msgs/PointCloud2";

    private static final List<String> AXES = List.of("x", "y", "z");
    /** The sizes of PointField's datatypes, which count from 1. */
    private static final int[] BYTES = {0, 1, 1, 2, 2, 4, 4, 4, 8};

    private static final int FLOAT32 = 7;
    private static final int LISTED_FIELDS = 20;
    /** Small enough for the processor's fastest cache. */
    private static final int BLOCK_FLOATS = 2048;

    /** The header's stamp, in nanoseconds. */
    public final long stamp;

    public final String frame;
    /** 1 unless the cloud is organised as an image. */
    public final int height;

    public final int width;

    private final Wire message;
    private final List<String> fields = new ArrayList<>();
    private final int[] offsets = new int[3];
    /** The datatypes of x, y and z; 0 for a missing field. */
    private final int[] types = new int[3];

    private final int pointStep;
    private final int rowStep;
    private final ByteBuffer data;

    CloudMessage(Wire message) {
        this.message = message;
        stamp = message.stamp();
        frame = message.frame();
        height = message.count();
        width = message.count();
        for (int left = message.length(); left > 0; left--) {
            readField();
        }
        ByteOrder order = message.integer(1) == 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
        pointStep = message.count();
        long statedRowStep = message.count();
        data = message.array(1).order(order);
        message.integer(1); // is_dense
        message.end();
        long rowBytes = (long) width * pointStep;
        Wire.require((double) rowBytes * height <= data.remaining());
        // Many drivers leave row_step at 0 or at the size of the whole cloud, so it counts only where it fits the data.
        boolean padded = statedRowStep > rowBytes && statedRowStep * (height - 1) + rowBytes <= data.remaining();
        rowStep = (int) (padded ? statedRowStep : rowBytes);
        for (int axis = 0; axis < AXES.size() && width > 0 && height > 0; axis++) {
            Wire.require(pointStep > 0 && offsets[axis] <= pointStep - BYTES[types[axis]]);
        }
    }

    /** The number of points, including those that are NaN. */
    public int size() {
        return width * height;
    }

    /** Whether x, y and z are 32-bit floats, which Nav2 assumes without checking. */
    public boolean isFloat32() {
        return types[0] == FLOAT32 && types[1] == FLOAT32 && types[2] == FLOAT32;
    }

    /** Writes {@code count} points, starting with point {@code from}, to the front of {@code xyz} as x, y, z, x, y, z… */
    public void points(int from, int count, float[] xyz) {
        Objects.checkFromIndexSize(from, count, size());
        for (int n = 0; n < count; n++) {
            int at = position(from + n);
            for (int axis = 0; axis < 3; axis++) {
                xyz[3 * n + axis] = number(types[axis], at + offsets[axis]);
            }
        }
    }

    /**
     * Writes the finite points to the front of {@code xyz}, moved by a pose in single precision as Nav2 moves them, and
     * gives the number of floats written.
     */
    public int finitePoints(Pose pose, float[] xyz) {
        boolean isAligned = isFloat32() && (pointStep | offsets[0] | offsets[1] | offsets[2]) % Float.BYTES == 0;
        int step = isAligned ? pointStep / Float.BYTES : 3;
        PointMover mover = isAligned
                ? new PointMover(
                        pose, step, offsets[0] / Float.BYTES, offsets[1] / Float.BYTES, offsets[2] / Float.BYTES)
                : new PointMover(pose, step, 0, 1, 2);
        int most = Math.max(1, BLOCK_FLOATS / Math.max(1, step));
        float[] block = new float[size() == 0 ? 0 : most * step];
        int length = 0;
        for (int from = 0, count; from < size(); from += count) {
            count = Math.min(most, width - from % width);
            if (isAligned) {
                // One bulk copy of whole points is several times faster than a call for each number.
                data.slice(position(from), count * pointStep)
                        .order(data.order())
                        .asFloatBuffer()
                        .get(block, 0, count * step);
            } else {
                points(from, count, block);
            }
            length = mover.move(block, count, xyz, length);
        }
        return length;
    }

    /** This cloud on bytes of its own. */
    public CloudMessage copy() {
        return new CloudMessage(message.copy());
    }

    /** Why the points cannot be read; empty if they can. */
    String defect() {
        return size() == 0 || (types[0] > 0 && types[1] > 0 && types[2] > 0)
                ? ""
                : "has no fields x, y and z. " + Text.choices("", fields, "fields");
    }

    private void readField() {
        String name = message.text();
        int offset = message.count();
        int type = (int) message.integer(1);
        message.integer(4); // count
        int axis = AXES.indexOf(name);
        if (axis >= 0 && types[axis] == 0) {
            Wire.require(type > 0 && type < BYTES.length);
            offsets[axis] = offset;
            types[axis] = type;
        }
        if (fields.size() < LISTED_FIELDS) {
            fields.add(name);
        }
    }

    /** The byte at which a point begins. */
    private int position(int point) {
        return point / width * rowStep + point % width * pointStep;
    }

    private float number(int type, int at) {
        return switch (type) {
            case 1 -> data.get(at);
            case 2 -> Byte.toUnsignedInt(data.get(at));
            case 3 -> data.getShort(at);
            case 4 -> data.getChar(at);
            case 5 -> (float) data.getInt(at);
            case 6 -> (float) Integer.toUnsignedLong(data.getInt(at));
            case FLOAT32 -> data.getFloat(at);
            default -> (float) data.getDouble(at);
        };
    }
}
