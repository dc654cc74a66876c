package io.github.navlab.cli;

import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Text;
import io.github.navlab.recording.RecordingFiles;
import io.github.navlab.trajectory.MatchOptions;
import io.github.navlab.trajectory.Trajectory;
import io.github.navlab.trajectory.TrajectoryFormat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** evo's positional arguments: a format, for recordings the recording, then files or topics. The format is optional. */
final class TrajectorySource {
    private static final List<String> FORMATS = List.of("tum", "kitti", "euroc", "csv", "bag", "bag2", "mcap");

    /** Files, or the topics of the recording. */
    final List<String> names;

    final @Nullable Path recording;
    private final String format;
    private final PoseFlags flags;

    TrajectorySource(List<String> words, PoseFlags flags) {
        this.flags = flags;
        String first = words.get(0).toLowerCase(Locale.ROOT);
        boolean named = FORMATS.contains(first);
        if (!named && first.matches("\\w+") && !Files.exists(InputFiles.path(words.get(0)))) {
            throw new InputException(Text.quote(words.get(0)) + " is neither a format nor a file. "
                    + Text.choices(first, FORMATS, "formats"));
        }
        List<String> rest = words.subList(named ? 1 : 0, words.size());
        if (rest.isEmpty()) {
            throw new InputException("Name the input after " + Text.quote(words.get(0)) + ".");
        }
        format = named ? first : "";
        Path file = InputFiles.path(rest.get(0));
        boolean recorded = named
                ? first.startsWith("bag") || first.equals("mcap")
                : RecordingFiles.isRecording(file) && (rest.size() == 1 || !Files.exists(InputFiles.path(rest.get(1))));
        recording = recorded ? file : null;
        names = rest.subList(recorded ? 1 : 0, rest.size());
    }

    /** Reads the reference, or an estimate; {@code others} are the names on the other side. */
    Trajectory read(String name, boolean isReference, List<String> others) {
        String columns = flags.columns(isReference ? "ref=" : "est=");
        String unassigned = flags.columns("");
        if (columns.isEmpty()
                && !unassigned.isEmpty()
                && (needsNames(name) || (!isReference && others.stream().noneMatch(this::needsNames)))) {
            columns = unassigned;
        }
        // Beside EuRoC's ground truth evo expects TUM; here the estimate may be either.
        Trajectory path = read(name, columns, !isReference && format.equals("euroc") ? "" : format);
        return flags.addTo(MatchOptions.defaults()).converted(path, isReference);
    }

    private boolean needsNames(String name) {
        return recording == null && Trajectory.needsColumnNames(InputFiles.path(name));
    }

    private Trajectory read(String name, String columns, String as) {
        if (!columns.isEmpty()) {
            return Trajectory.readColumns(recording != null ? recording : InputFiles.path(name), columns);
        }
        if (recording != null) {
            return Trajectory.read(recording, name);
        }
        Path file = InputFiles.path(name);
        return switch (as) {
            case "tum" -> Trajectory.read(file, TrajectoryFormat.TUM);
            case "kitti" -> Trajectory.read(file, TrajectoryFormat.KITTI);
            case "euroc" -> Trajectory.read(file, TrajectoryFormat.EUROC);
            default -> Trajectory.read(file);
        };
    }

    /** The reference and the estimate, read side by side. */
    List<Trajectory> readPair() {
        if (names.size() != 2) {
            String kind = recording == null ? "file" : "topic";
            throw new InputException("Give two " + kind + "s, the reference and then the estimate, not " + names.size()
                    + (recording == null ? "." : ". navlab traj lists a recording's topics."));
        }

        FutureTask<Trajectory> estimate = new FutureTask<>(() -> read(names.get(1), false, names.subList(0, 1)));
        new Thread(estimate).start();
        try {
            return List.of(read(names.get(0), true, names.subList(1, 2)), estimate.get());
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException problem ? problem : new IllegalStateException(e);
        } catch (InterruptedException e) {
            throw new CancellationException("Interrupted.");
        } finally {
            estimate.cancel(true);
        }
    }
}
