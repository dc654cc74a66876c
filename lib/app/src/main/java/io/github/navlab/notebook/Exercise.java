package io.github.navlab.notebook;

import io.github.navlab.io.Text;
import io.github.navlab.io.Yaml;
import java.util.List;
import java.util.Optional;

/** One entry of an answer key. */
record Exercise(String id, Answer right, double tolerance, String hint, List<Mistake> mistakes) {
    /** A likely wrong answer, with a hint of its own. */
    record Mistake(Answer answer, String hint) {}

    static Exercise read(String id, Yaml entry) {
        Yaml answer = entry.get("answer");
        if (answer.isNull()) {
            throw answer.error("the answer is empty. Write a number, a word or a list.");
        }
        double tolerance = entry.find("tolerance").map(Yaml::number).orElse(0.0);
        if (tolerance < 0) {
            throw entry.get("tolerance").error("the tolerance is negative. Write 0 or more.");
        }
        List<Mistake> mistakes = entry.find("mistakes").map(Yaml::items).orElse(List.of()).stream()
                .map(mistake -> new Mistake(Answer.of(mistake.get("answer")), hint(mistake)))
                .toList();
        return new Exercise(id, Answer.of(answer), tolerance, hint(entry), mistakes);
    }

    /** A warning for each misspelt name in the entry, which would otherwise be ignored in silence. */
    static List<String> warnings(Yaml entry) {
        return entry.nearMisses("tolerance", "hint", "mistakes");
    }

    private static String hint(Yaml entry) {
        return Text.oneLine(entry.find("hint").map(Yaml::text).orElse("")).strip();
    }

    boolean isPassedBy(Answer answer) {
        return answer.matches(right, tolerance);
    }

    /** One line for the student. */
    String verdict(Answer answer) {
        if (isPassedBy(answer)) {
            return "✓ " + id + ": right.";
        }
        if (answer.isMissing()) {
            return "… " + id + ": not answered yet.";
        }
        Optional<String> ownHint = mistakes.stream()
                .filter(mistake -> answer.matches(mistake.answer, tolerance))
                .map(Mistake::hint)
                .findFirst();
        if (answer.isRoundingOf(right, tolerance)) {
            return "≈ " + id + ": close. Give more digits."
                    + ownHint.map(text -> " If you did not round: " + text).orElse("");
        }
        String advice = ownHint.orElse(hint);
        if (!answer.shape().equals(right.shape())) {
            advice = "The answer is " + right.shape() + ". " + advice;
        } else if (answer.isTruncationOf(right)) {
            advice += " Check for integer division too: in Java 7 / 2 is 3, and 7 / 2.0 is 3.5.";
        }
        return ("✗ " + id + ": not right. " + advice.strip()).strip();
    }
}
