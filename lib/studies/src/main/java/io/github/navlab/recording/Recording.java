package io.github.navlab.recording;

import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Progress;
import io.github.navlab.io.Text;
import io.github.navlab.recording.RecordingFiles.Kind;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A recording of any container, in one file or many. It holds nothing open between passes. */
public final class Recording {
    /** A topic, its type as ROS 1 spells it, and the number of its messages. */
    public record Topic(String name, String type, long messages) {}

    private final Path path;
    private final boolean upToDamage;
    private final List<Path> parts;
    private final Set<String> warnings = Collections.synchronizedSet(new LinkedHashSet<>());
    private @Nullable List<Topic> topics;

    private Recording(Path path, boolean upToDamage) throws IOException {
        this.path = path;
        this.upToDamage = upToDamage;
        parts = RecordingFiles.parts(path, warnings);
    }

    /** Opens a recording in which a cut gives a warning, and other damage an error. */
    public static Recording open(Path path) {
        return open(path, false);
    }

    /** Opens a recording whose passes give the messages before any damage, with a warning. */
    public static Recording openUpToDamage(Path path) {
        return open(path, true);
    }

    private static Recording open(Path given, boolean upToDamage) {
        Path path = InputFiles.path(given.toString());
        try {
            return new Recording(path, upToDamage);
        } catch (IOException e) {
            throw InputFiles.unreadable(path, e);
        }
    }

    /** The files that hold the messages. */
    public List<Path> files() {
        return parts;
    }

    /** The name of the file or folder. */
    public String name() {
        return RecordingFiles.name(path.toAbsolutePath().normalize());
    }

    /** Every topic, by name. Each pass learns them, so this reads only if it comes first. */
    public List<Topic> topics() {
        return topics != null ? topics : read(channel -> false, (channel, recorded, message) -> {});
    }

    /** The names of the topics of these types that have messages. */
    public List<String> topics(String... types) {
        return topics().stream()
                .filter(topic -> topic.messages() > 0 && List.of(types).contains(topic.type()))
                .map(Topic::name)
                .distinct()
                .toList();
    }

    /** The topic of this name, if it has messages of one of these types. The error lists the topics that have. */
    public Topic require(String name, String... types) {
        String problem = "there is no topic " + Text.quote(name);
        for (Topic topic : topics()) {
            if (!topic.name().equals(name)) {
                continue;
            }
            if (!List.of(types).contains(topic.type())) {
                problem = Text.quote(name) + " holds " + topic.type() + " messages";
            } else if (topic.messages() == 0) {
                problem = Text.quote(name) + " has no messages";
            } else {
                return topic;
            }
        }
        String kinds = String.join(" or ", types).replaceAll("\\w+/", "");
        throw refusal(problem + ". " + Text.choices(name, topics(types), kinds + " topics"));
    }

    /** Nanoseconds as seconds, rounded as evo rounds them. */
    public static double seconds(long nanos) {
        return (double) Math.floorDiv(nanos, 1_000_000_000) + Math.floorMod(nanos, 1_000_000_000) * 1e-9;
    }

    /** What the passes so far had to work round. */
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** Streams the wanted channels' messages in stored order, and gives all topics. */
    List<Topic> read(Predicate<Channel> wanted, FilePass.Handler handler) {
        Map<String, Topic> found = new TreeMap<>();
        Progress progress = new Progress("Reading " + name(), parts.size());
        for (int i = 0; i < parts.size(); i++) {
            progress.reached(i);
            FilePass pass = new FilePass(parts.get(i), wanted, handler, warnings, upToDamage);
            try {
                readPart(pass, pass.file);
            } catch (IOException e) {
                Progress.checkInterrupt();
                throw InputFiles.unreadable(pass.file, e);
            }
            for (Channel channel : pass.channels) {
                found.merge(
                        channel.topic + '\0' + channel.type,
                        new Topic(channel.topic, channel.type, channel.indexed < 0 ? channel.seen : channel.indexed),
                        (a, b) -> new Topic(a.name(), a.type(), a.messages() + b.messages()));
            }
        }
        topics = List.copyOf(found.values());
        return topics;
    }

    /** Adds a warning, once, with the name of the recording before it. */
    public void warn(String sentence) {
        warnings.add(Text.oneLine(name() + ": " + sentence));
    }

    /** An error about what the recording holds. A cut may be its cause, so the warnings come with it. */
    public InputException refusal(String sentence) {
        return new InputException(path, Text.oneLine((sentence + " " + String.join(" ", warnings())).strip()));
    }

    private void readPart(FilePass pass, Path file) throws IOException {
        Kind kind = Kind.of(file);
        Path log = file.resolveSibling(file.getFileName() + "-wal");
        if ((kind == Kind.OTHER || kind == Kind.ZSTD) && RecordingFiles.isArchive(file)) {
            throw pass.refusal("this is an archive. Extract it, and name the recording that is in it.");
        } else if (kind == Kind.ROS1 || kind == Kind.OLD_ROS1 || kind == Kind.MCAP) {
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ)) {
                (kind == Kind.MCAP ? new McapFile(pass, channel) : new Ros1Bag(pass, channel)).read();
            }
        } else if (kind == Kind.SQLITE && Files.isRegularFile(log) && Files.size(log) > 0) {
            try (Scratch scratch = new Scratch()) {
                Files.copy(InputFiles.existing(log), scratch.file("copy-wal"));
                pass.warn("the recording was never closed, as when it is cut off. Its last messages may be missing.");
                SqliteBag.readWithLog(pass, Files.copy(file, scratch.file("copy")));
            }
        } else if (kind == Kind.SQLITE) {
            SqliteBag.read(pass, file);
        } else if ((kind == Kind.ZSTD || kind == Kind.GZIP) && file.equals(pass.file)) {
            try (Scratch scratch = new Scratch()) {
                if (!Compression.unpackFile(kind == Kind.ZSTD ? "zstd" : "gzip", file, scratch.file("unpacked"))) {
                    pass.warn("the compressed file is cut off or damaged. What comes before the cut is used.");
                }
                readPart(pass, scratch.file("unpacked"));
            }
        } else if (RecordingFiles.isPipe(file)) {
            throw pass.refusal(
                    "a recording cannot be read from a pipe, since navlab reads it more than once. Name the file"
                            + " itself; one that is packed with gzip or zstd needs no unpacking.");
        } else if (parts.size() > 1 && Files.size(file) == 0) {
            pass.warn("the file is empty, as when a recording is cut off.");
        } else {
            throw pass.refusal((Files.size(file) == 0
                            ? "there is nothing in it to read"
                            : "this is not a ROS 1 bag, nor a ROS 2 recording in MCAP or SQLite")
                    + ". Check that it is the right file, and that it was copied whole.");
        }
    }

    /** A temporary folder, deleted with its files. */
    private static final class Scratch implements Closeable {
        private final Path folder;

        Scratch() throws IOException {
            folder = Files.createTempDirectory("navlab");
        }

        Path file(String name) {
            return folder.resolve(name);
        }

        @Override
        public void close() throws IOException {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.toList()) {
                    Files.delete(file);
                }
            }
            Files.delete(folder);
        }
    }
}
