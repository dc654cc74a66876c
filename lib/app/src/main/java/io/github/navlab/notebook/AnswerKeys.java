package io.github.navlab.notebook;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.io.Yaml;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds an exercise in the answer keys, and judges an answer. The keys are read at each check, so an edit holds at
 * once. {@code navlab grade} names the keys in {@code NAVLAB_KEYS}, and collects the marks in {@code NAVLAB_MARKS}.
 *
 * @hidden
 */
public final class AnswerKeys {
    private static final int VERSION = 1;

    private AnswerKeys() {}

    /** For {@code navlab grade}: prints each exercise of these keys as its key's position, a tab and its id. */
    public static void main(String[] keys) {
        try {
            for (int i = 0; i < keys.length; i++) {
                for (Exercise exercise : read(Path.of(keys[i]))) {
                    System.out.println(i + "\t" + exercise.id());
                }
            }
        } catch (InputException e) {
            System.err.println(e.getMessage());
            System.exit(2);
        }
    }

    /** The keys that a check reads. Where two have the same id, the first wins. */
    static List<Path> files(Path workingFolder) {
        String named = System.getenv("NAVLAB_KEYS");
        if (named != null) {
            return named.lines().map(Path::of).toList();
        }
        return Stream.concat(Stream.of(workingFolder), Home.folder("notebooks").stream())
                .flatMap(folder -> Home.children(folder.resolve("solutions")))
                .filter(file -> file.getName().matches("(?i)[^.].*\\.ya?ml"))
                .map(File::toPath)
                .distinct()
                .toList();
    }

    static List<Exercise> read(Path file) {
        Yaml key = Yaml.read(file);
        if (key.get("version").integer() != VERSION) {
            throw key.get("version").error("this navlab reads version " + VERSION + " of answer keys. Update navlab.");
        }
        return key.get("exercises").map().entrySet().stream()
                .map(entry -> Exercise.read(Text.oneLine(entry.getKey()), entry.getValue()))
                .toList();
    }

    /** What to tell the student. An id without a key is no error, since a lecturer may keep the key. */
    static String check(String id, Answer answer, List<Path> keys) {
        List<String> lines = new ArrayList<>();
        Set<String> ids = new LinkedHashSet<>();
        List<Exercise> found = new ArrayList<>();
        List<Path> sources = new ArrayList<>();
        for (Path key : keys) {
            try {
                for (Exercise exercise : read(key)) {
                    ids.add(exercise.id());
                    if (exercise.id().equals(id)) {
                        found.add(exercise);
                        sources.add(key);
                    }
                }
            } catch (InputException e) {
                lines.add("Warning: an answer key was skipped. " + e.getMessage());
            }
        }
        if (sources.size() > 1
                && sources.get(1)
                        .equals(sources.get(0).resolveSibling(sources.get(1).getFileName()))) {
            lines.add("Warning: " + sources.get(1).getFileName() + " also has the exercise " + Text.quote(id)
                    + ". This check uses " + sources.get(0).getFileName() + ". Rename one of the two exercises.");
        }
        if (found.isEmpty()) {
            lines.add("? " + id + ": not checked, because no key in solutions/ has this exercise. "
                    + Text.nearMiss(id, ids)
                            .map(near -> "Did you mean " + Text.quote(near) + ", or does your lecturer keep the key?")
                            .orElse("Your lecturer may keep the key."));
        } else {
            lines.add(found.get(0).verdict(answer));
        }
        record(id, !found.isEmpty() && found.get(0).isPassedBy(answer));
        return String.join("\n", lines);
    }

    private static void record(String id, boolean passed) {
        String marks = System.getenv("NAVLAB_MARKS");
        if (marks != null) {
            try {
                Files.writeString(Path.of(marks), (passed ? 1 : 0) + "\t" + Text.oneLine(id) + "\n", CREATE, APPEND);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
