package io.github.navlab.trajectory;

import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Text;
import io.github.navlab.recording.RecordingFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the sequences, algorithms and runs of a comparison in its folders. */
final class ComparisonFiles {
    /** By sequence; empty if each run holds its own truth. */
    final Map<String, Path> truths = new TreeMap<>();

    final List<String> warnings = new ArrayList<>();
    /** By algorithm, then by sequence. */
    final Map<String, Map<String, List<Path>>> runs = new TreeMap<>();

    private int unreadRecordings;

    /** For recordings that each hold their own truth. Those that lie in the folder itself count as one algorithm. */
    ComparisonFiles(Path resultsFolder) {
        for (Path entry : list(resultsFolder)) {
            if (isRecording(entry)) {
                addRecording(name(resultsFolder.toAbsolutePath().normalize()), sequenceOf(entry), entry);
            }
            for (Path inner : isFolder(entry) ? list(entry) : List.<Path>of()) {
                for (Path run : isFolder(inner) ? list(inner) : List.of(inner)) {
                    if (isRecording(run)) {
                        addRecording(name(entry), isFolder(inner) ? name(inner) : sequenceOf(run), run);
                    }
                }
            }
        }
        if (runs.isEmpty()) {
            throw new InputException(
                    resultsFolder,
                    "no recordings here. Name them ALGORITHM/SEQUENCE/RUN.mcap or ALGORITHM/SEQUENCE_1.mcap, or give a folder of ground truths too.");
        }
    }

    ComparisonFiles(Path truthFolder, Path resultsFolder, ComparisonOptions options) {
        for (Path entry : list(truthFolder)) {
            if (isFolder(entry)) {
                list(entry).stream()
                        .filter(file -> isTruth(file) && isTrajectory(file, options.truthTopic))
                        .forEach(file -> addTruth(name(entry), file));
            } else if (isTrajectory(entry, options.truthTopic)) {
                addTruth(stem(entry), entry);
            }
        }
        if (truths.isEmpty()) {
            throw new InputException(
                    truthFolder,
                    "no ground truth here. Put in one SEQUENCE.txt for each sequence, or name the topic of recordings using withTruthTopic(...).");
        }
        Path truthPlace =
                InputFiles.path(truthFolder.toString()).toAbsolutePath().normalize();
        for (Path folder : list(resultsFolder)) {
            // The folder of an earlier comparison's tables is no algorithm.
            if (Files.isDirectory(folder)
                    && !Files.exists(folder.resolve("table.tex"))
                    && !folder.toAbsolutePath().normalize().equals(truthPlace)) {
                addAlgorithm(folder, options.runTopic);
            }
        }
        String unread = "Left out " + Text.count(unreadRecordings, "recording")
                + " among the runs. Name their topic using withRunTopic(...).";
        if (unreadRecordings > 0) {
            warnings.add(unread);
        }
        if (mostRuns() == 0) {
            throw new InputException(
                    resultsFolder,
                    "no runs here. Name them ALGORITHM/SEQUENCE/RUN.txt or ALGORITHM/SEQUENCE_RUN.txt, with SEQUENCE one of "
                            + String.join(", ", truths.keySet()) + "." + (unreadRecordings > 0 ? " " + unread : ""));
        }
    }

    /** In alphabetical order. */
    List<String> sequences() {
        return truths.isEmpty()
                ? runs.values().stream()
                        .flatMap(all -> all.keySet().stream())
                        .distinct()
                        .sorted()
                        .toList()
                : List.copyOf(truths.keySet());
    }

    /** A topic that no recording has is a typing mistake, and must not pass for runs that failed. */
    void requireSomeTruth(String topic) {
        List<InputException> refusals = new ArrayList<>();
        for (Map<String, List<Path>> bySequence : runs.values()) {
            for (Path run : bySequence.values().stream().flatMap(List::stream).toList()) {
                try {
                    Trajectory.read(run, topic);
                    return;
                } catch (InputException refusal) {
                    refusals.add(refusal);
                }
            }
        }
        throw refusals.get(0);
    }

    int mostRuns() {
        return runs.values().stream()
                .flatMap(all -> all.values().stream())
                .mapToInt(List::size)
                .max()
                .orElse(0);
    }

    static Trajectory read(Path file, String topic, String columns) {
        return isRecording(file)
                ? Trajectory.read(file, topic).withName(name(file))
                : columns.isEmpty() ? Trajectory.read(file) : Trajectory.readColumns(file, columns);
    }

    static String name(Path file) {
        return String.valueOf(file.getFileName());
    }

    private void addRecording(String algorithm, String sequence, Path run) {
        runs.computeIfAbsent(algorithm, key -> new TreeMap<>())
                .computeIfAbsent(sequence, key -> new ArrayList<>())
                .add(run);
    }

    /** The name without a run's number at its end: "hall" for "hall_2.mcap" and "hall-run2". */
    private static String sequenceOf(Path run) {
        return stem(run).replaceFirst("(?i)(?<=.)[-_. ](run[-_ ]?)?\\d+$", "");
    }

    private void addTruth(String sequence, Path file) {
        Path other = truths.put(sequence, file);
        if (other != null) {
            throw new InputException(
                    file, "this and " + name(other) + " are both the truth of one sequence. Keep one.");
        }
    }

    private void addAlgorithm(Path folder, String topic) {
        Map<String, List<Path>> found = new TreeMap<>();
        for (Path entry : list(folder)) {
            List<Path> all = isFolder(entry) ? list(entry) : List.of(entry);
            List<Path> files = all.stream()
                    .filter(file -> isTrajectory(file, topic) && !isTruth(file))
                    .toList();
            unreadRecordings += topic.isEmpty()
                    ? (int) all.stream().filter(ComparisonFiles::isRecording).count()
                    : 0;
            String name = name(entry);
            // The longest name wins, so that "hall_2.txt" belongs to a sequence "hall_2" rather than to "hall".
            String sequence = truths.keySet().stream()
                    .filter(known -> name.equals(known)
                            || (name.startsWith(known) && "_-. ".indexOf(name.charAt(known.length())) >= 0))
                    .max(Comparator.comparingInt(String::length))
                    .orElse(null);
            if (sequence != null) {
                found.computeIfAbsent(sequence, key -> new ArrayList<>()).addAll(files);
            } else if (!files.isEmpty()) {
                warnings.add(name(folder) + "/" + name + " is named after no sequence, and was left out.");
            }
        }
        runs.put(name(folder), found);
    }

    /** Data sets keep their sensor bags beside the poses, so a recording counts only once a topic is named. */
    private static boolean isTrajectory(Path file, String topic) {
        return isRecording(file) ? !topic.isEmpty() : isTable(file);
    }

    /** A folder without metadata holds several runs, not the parts of one. */
    private static boolean isRecording(Path file) {
        return Files.isDirectory(file)
                ? Files.exists(file.resolve(RecordingFiles.METADATA))
                : RecordingFiles.isStorage(file);
    }

    private static boolean isFolder(Path file) {
        return Files.isDirectory(file) && !isRecording(file);
    }

    private static boolean isTable(Path file) {
        return name(file).matches("(?i)[^.]*|.*\\.(txt|tum|csv|tsv|kitti|dat)")
                && !Files.isDirectory(file)
                && !stem(file).matches("(?i)readme|licen[cs]e|notes");
    }

    /** Some tools keep a copy of the truth beside the runs, which must not score as a perfect run. */
    private static boolean isTruth(Path file) {
        return stem(file).matches("(?i)(stamped_)?ground_?truth");
    }

    private static String stem(Path file) {
        return Files.isDirectory(file) ? name(file) : name(file).replaceFirst("\\.[^.]*(\\.zstd?)?$", "");
    }

    private static List<Path> list(Path given) {
        Path folder = InputFiles.path(given.toString());
        if (!Files.isDirectory(folder)) {
            throw new InputException(folder.toAbsolutePath().normalize(), "no such folder. Check the name.");
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !name(entry).startsWith("."))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw InputFiles.unreadable(folder, e);
        }
    }
}
