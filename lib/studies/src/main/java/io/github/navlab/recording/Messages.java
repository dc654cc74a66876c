package io.github.navlab.recording;

import io.github.navlab.io.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * One streaming pass over the sensor topics of a recording. Name the topics and their receivers, then {@link #read}.
 * Messages come in stored order, which need not be the order of their stamps. A topic of another type gives nothing.
 */
public final class Messages {
    private record Receiver(String topic, String type, FilePass.Handler handler) {
        boolean wants(Channel channel) {
            return channel.topic.equals(topic) && channel.type.equals(type);
        }
    }

    private static final class Stopped extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final Recording recording;
    private final List<Receiver> receivers = new ArrayList<>();
    private boolean stopped;

    public Messages(Recording recording) {
        this.recording = recording;
    }

    public Messages scans(String topic, Consumer<ScanMessage> sink) {
        return add(topic, ScanMessage.TYPE, (channel, recorded, message) -> sink.accept(new ScanMessage(message)));
    }

    public Messages clouds(String topic, Consumer<CloudMessage> sink) {
        return add(topic, CloudMessage.TYPE, (channel, recorded, message) -> {
            CloudMessage cloud = new CloudMessage(message);
            if (cloud.defect().isEmpty()) {
                sink.accept(cloud);
            } else if (channel.seen == 0) {
                throw recording.refusal("the cloud on " + Text.quote(topic) + " " + cloud.defect());
            } else {
                throw new IOException("a cloud on " + Text.quote(topic) + " has lost its fields x, y and z");
            }
        });
    }

    public Messages grids(String topic, Consumer<GridMessage> sink) {
        return add(topic, GridMessage.TYPE, (channel, recorded, message) -> sink.accept(new GridMessage(message)));
    }

    public Messages fixes(String topic, Consumer<FixMessage> sink) {
        return add(topic, FixMessage.TYPE, (channel, recorded, message) -> sink.accept(FixMessage.read(message)));
    }

    /** Called by a receiver, ends the pass after the current message. */
    public void stop() {
        stopped = true;
    }

    /** Runs the pass. It reports progress, and throws {@code CancellationException} at an interrupt. */
    public void read() {
        stopped = false;
        try {
            recording.read(channel -> receivers.stream().anyMatch(receiver -> receiver.wants(channel)), this::deliver);
        } catch (Stopped asked) {
            // The files were closed on the way out.
        }
    }

    private Messages add(String topic, String type, FilePass.Handler handler) {
        receivers.add(new Receiver(topic, type, handler));
        return this;
    }

    private void deliver(Channel channel, long recorded, Wire message) throws IOException {
        for (Receiver receiver : receivers) {
            if (receiver.wants(channel)) {
                receiver.handler().accept(channel, recorded, message.rewind());
            }
        }
        if (stopped) {
            throw new Stopped();
        }
    }
}
