package io.github.navlab.recording.writing;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.recording.CloudMessage;
import io.github.navlab.recording.FixMessage;
import io.github.navlab.recording.GridMessage;
import io.github.navlab.recording.ScanMessage;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Writes a recording, for tests, samples and benchmarks. evo reads what it writes. */
public abstract class Recorder implements Closeable {
    public final Path file;
    public Message.Encoding encoding;
    /** Changes the definitions of the types that are first used after this is set. */
    public UnaryOperator<String> definitions = text -> text;
    /** Changes each message's bytes. */
    public UnaryOperator<byte[]> messages = bytes -> bytes;

    private final List<String> topics = new ArrayList<>();

    Recorder(Path file, Message.Encoding encoding) {
        this.file = file;
        this.encoding = encoding;
    }

    public final Message message(String type) {
        return new Message(encoding, type);
    }

    public final void write(String topic, long recordedNanos, Message message) throws IOException {
        if (!topics.contains(topic)) {
            topics.add(topic);
            String type = encoding == Message.Encoding.ROS1 ? message.type : message.type.replace("/", "/msg/");
            declare(topics.size(), topic, type, definitions.apply(Definitions.of(message.type, encoding)));
        }
        store(topics.indexOf(topic) + 1, recordedNanos, messages.apply(message.toBytes()));
    }

    public final void pose(String topic, long nanos, double x, double y, double yaw) throws IOException {
        write(topic, nanos, message(Definitions.POSE).header(nanos, "map").planar(x, y, yaw));
    }

    public final void odometry(String topic, long nanos, double x, double y, double yaw) throws IOException {
        write(
                topic,
                nanos,
                message(Definitions.ODOMETRY)
                        .header(nanos, "odom")
                        .text("base_link")
                        .planar(x, y, yaw)
                        .doubles(new double[78]));
    }

    public final void transform(String topic, long nanos, String parent, String child, double x, double y, double yaw)
            throws IOException {
        write(
                topic,
                nanos,
                message(Definitions.TF)
                        .integer(4, 1)
                        .header(nanos, parent)
                        .text(child)
                        .planar(x, y, yaw));
    }

    public final void transform(String topic, long nanos, String parent, String child, Pose pose) throws IOException {
        Vector3 p = pose.position();
        Message transform =
                message(Definitions.TF).integer(4, 1).header(nanos, parent).text(child);
        write(
                topic,
                nanos,
                transform.doubles(p.x(), p.y(), p.z()).doubles(pose.rotation().quaternion()));
    }

    public final void scan(
            String topic,
            long nanos,
            String frame,
            double angleMin,
            double angleIncrement,
            double rangeMin,
            double rangeMax,
            float[] ranges)
            throws IOException {
        double angleMax = angleMin + (ranges.length - 1) * angleIncrement;
        Message scan = message(ScanMessage.TYPE)
                .header(nanos, frame)
                .floats(angleMin, angleMax, angleIncrement, 0, 0, rangeMin, rangeMax)
                .integer(4, ranges.length);
        for (float range : ranges) {
            scan.integer(4, Float.floatToIntBits(range));
        }
        write(topic, nanos, scan.integer(4, 0));
    }

    /** A cloud as PCL lays it out: x, y and z as floats, padded to 16 bytes. {@code xyz} has three numbers a point. */
    public final void cloud(String topic, long nanos, String frame, int width, int height, float[] xyz)
            throws IOException {
        ByteBuffer points = ByteBuffer.allocate(16 * width * height).order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; i < xyz.length; i++) {
            points.putFloat(i / 3 * 16 + i % 3 * 4, xyz[i]);
        }
        Message cloud = message(CloudMessage.TYPE)
                .header(nanos, frame)
                .integer(4, height)
                .integer(4, width);
        cloud.integer(4, 3).field("x", 0, 7).field("y", 4, 7).field("z", 8, 7);
        cloud.integer(1, 0)
                .integer(4, 16)
                .integer(4, 16L * width)
                .blob(points.array())
                .integer(1, 0);
        write(topic, nanos, cloud);
    }

    /** A map whose cells run row by row from its origin: 0 is free, 100 occupied and -1 unknown. */
    public final void grid(
            String topic,
            long nanos,
            String frame,
            double resolution,
            int width,
            double originX,
            double originY,
            byte[] cells)
            throws IOException {
        Message grid =
                message(GridMessage.TYPE).header(nanos, frame).time(nanos).floats(resolution);
        grid.integer(4, width).integer(4, cells.length / width).planar(originX, originY, 0);
        write(topic, nanos, grid.blob(cells));
    }

    /** A GNSS position in degrees and metres. A status of -1 means no fix. */
    public final void fix(String topic, long nanos, int status, double latitude, double longitude, double altitude)
            throws IOException {
        Message fix =
                message(FixMessage.TYPE).header(nanos, "gps").integer(1, status).integer(2, 1);
        write(
                topic,
                nanos,
                fix.doubles(latitude, longitude, altitude)
                        .doubles(new double[9])
                        .integer(1, 0));
    }

    public final void image(String topic, long nanos, byte[] data) throws IOException {
        write(
                topic,
                nanos,
                message(Definitions.IMAGE).header(nanos, "camera").text("jpeg").blob(data));
    }

    abstract void declare(int id, String topic, String type, String definition) throws IOException;

    abstract void store(int id, long recordedNanos, byte[] message) throws IOException;
}
