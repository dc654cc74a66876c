package io.github.navlab.recording;

import io.github.navlab.io.Text;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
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
    private float[] block = {};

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
        for (int done = 0; done < count; ) {
            int column = (from + done) % width;
            int run = Math.min(count - done, width - column);
            readRun((from + done) / width * rowStep + column * pointStep, xyz, 3 * done, 3 * (done + run));
            done += run;
        }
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

    /** Fills {@code xyz} from {@code start} to {@code end} with the points of one row that begin at byte {@code at}. */
    private void readRun(int at, float[] xyz, int start, int end) {
        if (isFloat32() && (pointStep | offsets[0] | offsets[1] | offsets[2]) % Float.BYTES == 0) {
            readAlignedFloats(at, xyz, start, end);
        } else {
            for (int i = start; i < end; i += 3, at += pointStep) {
                for (int axis = 0; axis < 3; axis++) {
                    xyz[i + axis] = number(types[axis], at + offsets[axis]);
                }
            }
        }
    }

    /** The usual layout. One bulk copy of whole points is several times faster than a call for each number. */
    private void readAlignedFloats(int at, float[] xyz, int start, int end) {
        int step = pointStep / Float.BYTES;
        int x = offsets[0] / Float.BYTES;
        int y = offsets[1] / Float.BYTES;
        int z = offsets[2] / Float.BYTES;
        FloatBuffer floats = data.slice(at, (end - start) / 3 * pointStep)
                .order(data.order())
                .asFloatBuffer();
        if (block.length == 0) {
            block = new float[step * Math.max(1, BLOCK_FLOATS / step)];
        }
        for (int i = start; floats.hasRemaining(); ) {
            int count = Math.min(block.length, floats.remaining());
            floats.get(block, 0, count);
            for (int point = 0; point < count; point += step, i += 3) {
                xyz[i] = block[point + x];
                xyz[i + 1] = block[point + y];
                xyz[i + 2] = block[point + z];
            }
        }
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
