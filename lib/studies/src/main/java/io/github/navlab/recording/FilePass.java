package io.github.navlab.recording;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Progress;
import io.github.navlab.io.Text;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/** One pass over one file: which messages are wanted, where they go, and what was found on the way. */
final class FilePass {
    /** Takes each wanted message. It throws {@link IOException} for one that does not fit its type. */
    interface Handler {
        void accept(Channel channel, long recordedNanos, Wire message) throws IOException;
    }

    private static final int ZSTD_MAGIC = 0xFD2FB528;
    /** Roughly what an entry of a table costs beside its text, in bytes. */
    private static final int ENTRY_BYTES = 200;

    /** The file as the user knows it, which may be a compressed original. */
    final Path file;

    final List<Channel> channels = new ArrayList<>();
    private final Predicate<Channel> wanted;
    private final Handler handler;
    private final Collection<String> warnings;
    private final boolean upToDamage;
    private long keptBytes;

    FilePass(Path file, Predicate<Channel> wanted, Handler handler, Collection<String> warnings, boolean upToDamage) {
        this.upToDamage = upToDamage;
        this.file = file;
        this.wanted = wanted;
        this.handler = handler;
        this.warnings = warnings;
    }

    Channel declare(String topic, String type, String encoding, String definition) throws IOException {
        keep((long) topic.length() + type.length() + encoding.length() + definition.length());
        Channel channel = new Channel(topic, type, encoding, definition);
        channel.wanted = wanted.test(channel);
        channels.add(channel);
        return channel;
    }

    /** Accounts for names and definitions held in memory, which a small compressed file could multiply. */
    void keep(long characters) throws IOException {
        keptBytes += characters + ENTRY_BYTES;
        if (keptBytes > Limits.DOCUMENT_BYTES) {
            throw new IOException("its list of topics is past the limit of " + (Limits.DOCUMENT_BYTES >> 20) + " MiB");
        }
    }

    void deliver(Channel channel, long recordedNanos, ByteBuffer message) throws IOException {
        boolean ros1 = channel.encoding.equals("ros1");
        if (!ros1 && !channel.encoding.equals("cdr")) {
            throw refusal(Text.quote(channel.topic) + " is serialised as " + Text.quote(channel.encoding)
                    + ". Record it as ROS does, in 'cdr' or 'ros1'.");
        }
        try {
            // Told by content, since the metadata that would say so is missing after a crash.
            boolean packed = !ros1
                    && message.remaining() > 4
                    && message.order(ByteOrder.LITTLE_ENDIAN).getInt(message.position()) == ZSTD_MAGIC;
            ByteBuffer bytes = packed ? Compression.unpackMessage(message, channel.largestMessage()) : message;
            handler.accept(channel, recordedNanos, ros1 ? Wire.ros1(bytes) : Wire.cdr(bytes));
        } catch (BufferUnderflowException e) {
            throw new IOException(
                    Text.format(
                            "message %,d of %s is not a %s",
                            channel.seen + 1, Text.quote(channel.topic), Text.oneLine(channel.type)),
                    e);
        }
    }

    Progress progress(long total) {
        return new Progress("Reading " + file.getFileName(), (double) total);
    }

    void warn(String sentence) {
        warnings.add(Text.oneLine(file.getFileName() + ": " + sentence));
    }

    InputException refusal(String sentence) {
        return new InputException(file, Text.oneLine(sentence));
    }

    /** Reports damage that no crash explains. The caller reads no further. */
    void damaged(String place, String reason) {
        String damage = "the recording is damaged" + place + ": " + reason + ". ";
        if (!upToDamage) {
            throw refusal(damage + "Copy it again from where it was made.");
        }
        warn(damage + "Only the messages before the damage are used.");
    }
}
