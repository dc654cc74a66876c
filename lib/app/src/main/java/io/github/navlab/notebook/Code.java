package io.github.navlab.notebook;

import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Looks at the text of a cell, which may be unfinished, without compiling it. */
final class Code {
    private static final Pattern TEXT_OR_COMMENT = Pattern.compile(
            "\"\"\"(?s:.*?)(?:\"\"\"|\\z)|\"(?:[^\"\\\\\n]++|\\\\.)*+\"?|'(?:[^'\\\\\n]|\\\\.)*+'|//.*|/\\*(?s:.*?)(?:\\*/|\\z)");
    private static final Pattern FREE_NAME = Pattern.compile(
            "(?<![.\\p{javaJavaIdentifierPart}])\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*");

    private Code() {}

    /** The code with a space for each character of its strings and comments. */
    static String masked(String code) {
        return TEXT_OR_COMMENT
                .matcher(code)
                .replaceAll(found -> " ".repeat(found.group().length()));
    }

    /** The names in the code that do not follow a dot. */
    static Set<String> names(String code) {
        return FREE_NAME.matcher(masked(code)).results().map(MatchResult::group).collect(Collectors.toSet());
    }
}
