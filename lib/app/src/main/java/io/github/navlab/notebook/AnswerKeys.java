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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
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
                for (var entry : entries(Path.of(keys[i])).entrySet()) {
                    Exercise.warnings(entry.getValue()).forEach(System.err::println);
                    System.out.println(i + "\t"
                            + Text.oneLine(Exercise.read(entry.getKey(), entry.getValue())
                                    .id()));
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

    /** A key's exercises by id. They are read only when asked for, so that a slip in one leaves the others working. */
    static Map<String, Yaml> entries(Path file) {
        Yaml key = Yaml.read(file);
        if (key.get("version").integer() != VERSION) {
            throw key.get("version").error("this navlab reads version " + VERSION + " of answer keys. Update navlab.");
        }
        return key.get("exercises").map();
    }

    /** What to tell the student. An id without a key is no error, since a lecturer may keep the key. */
    static String check(String id, Answer answer, List<Path> keys) {
        List<String> warnings = new ArrayList<>();
        Map<String, Yaml> all = new LinkedHashMap<>();
        for (Path key : keys) {
            try {
                Map<String, Yaml> entries = entries(key);
                Yaml earlier = all.get(id);
                if (earlier != null && entries.containsKey(id) && earlier.file().startsWith(key.resolveSibling(""))) {
                    warnings.add(key.getFileName() + " also has the exercise " + Text.quote(id) + ". This check uses "
                            + earlier.file().getFileName() + ". Rename one of the two exercises.");
                }
                entries.forEach(all::putIfAbsent);
            } catch (InputException e) {
                warnings.add("An answer key was skipped. " + e.getMessage());
            }
        }
        Optional<Yaml> entry = Optional.ofNullable(all.get(id));
        entry.map(Exercise::warnings).ifPresent(warnings::addAll);
        Optional<Exercise> exercise = entry.map(found -> Exercise.read(id, found));
        record(id, exercise.filter(found -> found.isPassedBy(answer)).isPresent());
        return warnings.stream().map(warning -> "Warning: " + warning + "\n").collect(Collectors.joining())
                + exercise.map(found -> found.verdict(answer)).orElseGet(() -> notChecked(id, all.keySet()));
    }

    private static String notChecked(String id, Set<String> ids) {
        return "? " + id + ": not checked, because no key in solutions/ has this exercise. "
                + Text.nearMiss(id, ids)
                        .map(near -> "Did you mean " + Text.quote(near) + ", or does your lecturer keep the key?")
                        .orElse("Your lecturer may keep the key.");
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
