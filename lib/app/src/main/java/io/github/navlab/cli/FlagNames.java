package io.github.navlab.cli;

import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The library's messages name Java methods. This puts a command's flag in each one's place, so that
 * {@code withOffset(0.35)} becomes {@code --t_offset 0.35}, and {@code withOffset(...)} the bare flag.
 */
final class FlagNames implements UnaryOperator<String> {
    private final Map<String, String> flags;

    /** Each key is a method or a constant as messages write it, without arguments. */
    FlagNames(Map<String, String> flags) {
        this.flags = flags;
    }

    @Override
    public String apply(String message) {
        String text = message;
        for (Map.Entry<String, String> flag : flags.entrySet()) {
            if (text.contains(flag.getKey())) {
                text = Pattern.compile("(?<![\\w./])(?:[A-Z]\\w*\\.)?" + Pattern.quote(flag.getKey())
                                + "\\b(?:\\(([^()]*)\\))?")
                        .matcher(text)
                        .replaceAll(call -> Matcher.quoteReplacement(flag.getValue() + value(call.group(1))));
            }
        }
        return text;
    }

    private static String value(@Nullable String arguments) {
        return arguments == null || arguments.matches("|\\.\\.\\.|true")
                ? ""
                : " " + arguments.replace(", ", ",").replace("\"", "");
    }
}
