package io.github.navlab.recording;

import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Text;
import io.github.navlab.io.Yaml;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Tells recordings from other files, and finds the files of a split one. It loads none of the readers. */
public final class RecordingFiles {
    /** What a file holds, by its first bytes. */
    enum Kind {
        ROS1("#ROSBAG V"),
        /** Formats 1.2 and 1.3, which are only named. */
        OLD_ROS1("#ROSRECORD V"),
        MCAP("\u0089MCAP0\r\n"),
        SQLITE("SQLite format 3\0"),
        ZSTD("(\u00b5/\u00fd"),
        GZIP("\u001f\u008b"),
        OTHER("");

        private final String magic;

        Kind(String magic) {
            this.magic = magic;
        }

        static Kind of(Path file) throws IOException {
            if (!Files.isRegularFile(file)) {
                return OTHER; // Looking into a pipe would use up its first bytes.
            }
            try (InputStream in = Files.newInputStream(file)) {
                Kind kind = of(in);
                return kind != GZIP || packsRecording(file) ? kind : OTHER;
            }
        }

        private static Kind of(InputStream in) throws IOException {
            String start = new String(in.readNBytes(16), StandardCharsets.ISO_8859_1);
            for (Kind kind : values()) {
                if (start.startsWith(kind.magic)) {
                    return kind;
                }
            }
            return OTHER;
        }

        /** Text is often packed with gzip too. */
        private static boolean packsRecording(Path file) {
            try (InputStream packed = Files.newInputStream(file);
                    InputStream in = new GZIPInputStream(packed)) {
                return of(in) != OTHER;
            } catch (IOException damaged) {
                return false;
            }
        }
    }

    /** The two halves of {@code RECORDING:/topic}. */
    public record Joined(Path recording, String topic) {}

    public static final String METADATA = "metadata.yaml";
    private static final Pattern ARCHIVE = Pattern.compile("(?i).*\\.(zip|7z|tgz|tar(\\.\\w{2,4})?)");
    private static final Pattern STORAGE = Pattern.compile("(?i)[^.].*\\.(bag|bag\\.active|db3|mcap)(\\.zstd?|\\.gz)?");

    private RecordingFiles() {}

    /** Whether this is a recording's file, folder, metadata or archive, by content or else by name. False if it is missing. */
    public static boolean isRecording(Path given) {
        Path path = InputFiles.path(given.toString());
        try {
            if (Files.isDirectory(path)) {
                return Files.exists(path.resolve(METADATA)) || !listed(path).isEmpty();
            }
            return Files.isRegularFile(path)
                    && (Kind.of(path) != Kind.OTHER
                            || name(path).equals(METADATA)
                            || isStorage(path)
                            || isArchive(path));
        } catch (IOException e) {
            throw InputFiles.unreadable(path, e);
        }
    }

    /** Splits a recording from the topic that a colon joins to it. Empty for any other name, or if such a file exists. */
    public static Optional<Joined> split(Path name) {
        String word = name.toString();
        for (int colon = word.indexOf(":/"); colon > 0 && !Files.exists(name); colon = word.indexOf(":/", colon + 1)) {
            Path path = InputFiles.path(word.substring(0, colon));
            if (isRecording(path) || isPipe(path)) {
                return Optional.of(new Joined(path, word.substring(colon + 1)));
            }
        }
        return Optional.empty();
    }

    static boolean isArchive(Path file) {
        return ARCHIVE.matcher(name(file)).matches();
    }

    static boolean isPipe(Path path) {
        return Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path);
    }

    /** The files that hold the messages, in recorded order. */
    static List<Path> parts(Path path, Collection<String> warnings) throws IOException {
        if (!Files.isDirectory(path) && !name(InputFiles.existing(path)).equals(METADATA)) {
            return List.of(path);
        }
        Path folder = Files.isDirectory(path) ? path : path.resolveSibling(".").normalize();
        List<Path> present = listed(folder);
        if (present.isEmpty()) {
            throw new InputException(folder, "this folder has no .mcap, .db3 or .bag file. Name a recording's folder.");
        }
        List<String> named = named(folder.resolve(METADATA));
        List<Path> parts = new ArrayList<>();
        List<String> missing = new ArrayList<>();
        for (String name : named) {
            present.stream()
                    .filter(file -> unpackedName(name(file)).equals(name))
                    .findFirst()
                    .ifPresentOrElse(parts::add, () -> missing.add(name));
        }
        String label = Text.oneLine(name(folder.toAbsolutePath().normalize()));
        if (parts.isEmpty()) {
            warnings.add(label + ": no readable " + METADATA
                    + " lists its files, as after a crash or a renaming, so the recording was taken to be its "
                    + Text.count(present.size(), "file") + " in name order.");
            parts.addAll(present);
        } else {
            missing.forEach(name -> warnings.add(label + ": " + Text.quote(name) + " is listed in " + METADATA
                    + " but missing, with its messages."));
            present.stream()
                    .filter(file -> !parts.contains(file))
                    .forEach(file -> warnings.add(label + ": " + Text.quote(name(file)) + " is not listed in "
                            + METADATA + ", and was not read."));
        }
        return parts.stream().map(InputFiles::existing).toList();
    }

    /** The names in the metadata, without the folder that early versions put before them; none if it is unusable. */
    private static List<String> named(Path metadata) {
        try {
            return Yaml.read(metadata).get("rosbag2_bagfile_information").get("relative_file_paths").items().stream()
                    .map(item -> unpackedName(item.text().replaceFirst("(?s).*[/\\\\]", "")))
                    .distinct()
                    .toList();
        } catch (InputException unusable) {
            return List.of();
        }
    }

    /** A folder's storage files, with run_2 before run_10. Of a file and its compressed twin, the first. */
    private static List<Path> listed(Path folder) throws IOException {
        Pattern digits = Pattern.compile("\\d+");
        Function<Path, String> padded = file -> digits.matcher(name(file))
                .replaceAll(number -> "0".repeat(Math.max(0, 20 - number.group().length())) + number.group());
        Set<String> seen = new HashSet<>();
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> isStorage(file) && Files.isRegularFile(file))
                    .sorted(Comparator.comparing(padded))
                    .filter(file -> seen.add(unpackedName(name(file))))
                    .toList();
        }
    }

    /** Whether a file is named as a bag, SQLite or MCAP file is. */
    public static boolean isStorage(Path file) {
        return STORAGE.matcher(name(file)).matches();
    }

    private static String unpackedName(String name) {
        return name.replaceFirst("\\.(zstd?|gz)$", "");
    }

    static String name(Path path) {
        return String.valueOf(path.getFileName());
    }
}
