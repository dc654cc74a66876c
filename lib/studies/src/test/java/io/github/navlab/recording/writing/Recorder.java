package io.github.navlab.recording.writing;

import java.io.Closeable;
import java.io.IOException;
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

    public final void image(String topic, long nanos, byte[] data) throws IOException {
        write(
                topic,
                nanos,
                message(Definitions.IMAGE).header(nanos, "camera").text("jpeg").blob(data));
    }

    abstract void declare(int id, String topic, String type, String definition) throws IOException;

    abstract void store(int id, long recordedNanos, byte[] message) throws IOException;
}
