package io.github.navlab.recording.writing;

import java.nio.charset.StandardCharsets;

/** One message, serialised for ROS 1 or as ROS 2's CDR. */
public final class Message {
    public enum Encoding {
        ROS1,
        CDR,
        CDR_BIG_ENDIAN
    }

    final String type;
    private final Encoding encoding;
    private final Bytes bytes = new Bytes();

    public Message(Encoding encoding, String type) {
        this.encoding = encoding;
        this.type = type;
        if (encoding != Encoding.ROS1) {
            bytes.integer(4, encoding == Encoding.CDR ? 0x100 : 0);
        }
    }

    public Message integer(int size, long value) {
        while (encoding != Encoding.ROS1 && (bytes.size() - 4) % size != 0) {
            bytes.write(0);
        }
        bytes.integer(size, encoding == Encoding.CDR_BIG_ENDIAN ? Long.reverseBytes(value) >>> (64 - 8 * size) : value);
        return this;
    }

    public Message floats(double... values) {
        for (double value : values) {
            integer(4, Float.floatToIntBits((float) value));
        }
        return this;
    }

    public Message doubles(double... values) {
        for (double value : values) {
            integer(8, Double.doubleToLongBits(value));
        }
        return this;
    }

    public Message text(String text) {
        return blob((encoding == Encoding.ROS1 ? text : text + '\0').getBytes(StandardCharsets.UTF_8));
    }

    public Message blob(byte[] data) {
        integer(4, data.length).bytes.raw(data);
        return this;
    }

    public Message time(long nanos) {
        return integer(4, nanos / 1_000_000_000).integer(4, nanos % 1_000_000_000);
    }

    public Message header(long nanos, String frame) {
        return (encoding == Encoding.ROS1 ? integer(4, 0) : this).time(nanos).text(frame);
    }

    /** One field of a cloud's points, with PointField's number for its datatype. */
    public Message field(String name, int offset, int datatype) {
        return text(name).integer(4, offset).integer(1, datatype).integer(4, 1);
    }

    /** A pose or a transform on the floor. */
    public Message planar(double x, double y, double yaw) {
        return doubles(x, y, 0, 0, 0, StrictMath.sin(yaw / 2), StrictMath.cos(yaw / 2));
    }

    /** A robot's state in {@link Definitions#FLEET}, with one further place on its path. */
    public Message robot(String name, long nanos, String level, double x, double y, double yaw) {
        text(name)
                .text("amr")
                .text("")
                .integer(8, 1)
                .integer(4, 2)
                .integer(8, 0)
                .text("")
                .floats(80);
        time(nanos).floats(x, y, yaw).integer(1, 0).floats(0).text(level).integer(8, 0);
        return integer(4, 1)
                .time(nanos)
                .floats(-1, -1, 0)
                .integer(1, 1)
                .floats(0.5)
                .text("goal")
                .integer(8, 1);
    }

    byte[] toBytes() {
        return bytes.toByteArray();
    }
}
