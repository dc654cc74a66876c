package io.github.navlab.notebook;

import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Text;
import io.github.navlab.io.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One entry of the answer keys in {@code notebooks/solutions}. */
record Exercise(String id, Yaml key) {
    private static final String KEYS = "notebooks/solutions";

    static Exercise find(String id) {
        Map<String, Exercise> all = all();
        Exercise exercise = all.get(id);
        if (exercise == null) {
            throw new InputException(
                    "There is no exercise " + Text.quote(id) + ". " + Text.choices(id, all.keySet(), "exercises"));
        }
        return exercise;
    }

    static Map<String, Exercise> all() {
        Map<String, Exercise> all = new LinkedHashMap<>();
        for (String name : Home.names(KEYS)) {
            if (name.endsWith(".yaml")) {
                read(Home.file(KEYS, name, "keys"))
                        .get("exercises")
                        .map()
                        .forEach((id, key) -> all.put(id, new Exercise(id, key)));
            }
        }
        return all;
    }

    /** One line, which {@code navlab grade} reads by its first mark and the id. */
    String verdict(Answer answer) {
        Answer right = Answer.of(key.get("answer"));
        double tolerance = key.find("tolerance").map(Yaml::number).orElse(0.0);
        if (answer.isMissing()) {
            return "… " + id + ": not answered yet.";
        }
        if (answer.matches(right, tolerance)) {
            return "✓ " + id + ": right.";
        }
        String hint = mistakes().stream()
                .filter(mistake -> answer.matches(Answer.of(mistake.get("answer")), tolerance))
                .findFirst()
                .orElse(key)
                .get("hint")
                .text();
        if (answer.numbers().size() != right.numbers().size()) {
            hint = "The answer is "
                    + (right.word().isEmpty() ? Text.count(right.numbers().size(), "number") : "a word") + ". " + hint;
        } else if (answer.isTruncationOf(right)) {
            hint += " Look for integer division too: in Java 7 / 2 is 3, and 7 / 2.0 is 3.5.";
        }
        return "✗ " + id + ": not right. " + Text.oneLine(hint).strip();
    }

    List<Yaml> mistakes() {
        return key.find("mistakes").map(Yaml::items).orElse(List.of());
    }

    /** Read past {@link InputFiles}, so that a report does not list the keys among the student's inputs. */
    private static Yaml read(Path file) {
        try {
            Yaml keys = Yaml.parse(file, Files.readString(file));
            if (keys.get("version").integer() != 1) {
                throw keys.get("version").error("this navlab reads version 1 of answer keys. Update navlab.");
            }
            return keys;
        } catch (IOException e) {
            throw InputFiles.unreadable(file, e);
        }
    }
}
