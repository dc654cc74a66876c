package io.github.navlab.nav2;

import io.github.navlab.io.Text;
import io.github.navlab.io.Yaml;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A parameter's value, typed from its text as ROS does: a Boolean, Integer, Double, String or List. */
record RosValue(Object value, String text, int line) {
    private static final Pattern TRUE = Pattern.compile("true|True|TRUE|yes|Yes|YES|on|On|ON|y|Y");
    private static final Pattern FALSE = Pattern.compile("false|False|FALSE|no|No|NO|off|Off|OFF|n|N");
    private static final Pattern INTEGER = Pattern.compile("[-+]?(0[xX]\\p{XDigit}{1,15}|0[0-7]{0,20}|[1-9]\\d{0,17})");

    private static final Pattern NOT_FINITE = Pattern.compile("(?i)[-+]?\\.?(inf|infinity|nan)");
    private static final Pattern UPPER_CASE = Pattern.compile("[A-Z][A-Z0-9]*+_[A-Z0-9_]*+");

    private static final Pattern IN_ANGLE_BRACKETS = Pattern.compile("<\\w++>");

    /** Text to PyYAML, which writes it back without quotes, but a boolean or a double to ROS. */
    private static final Pattern LOSES_ITS_QUOTES = Pattern.compile(
            "[yYnN]|[-+]?(\\d++[eE][-+]?\\d++|\\d*+\\.\\d*+[eE]\\d++|(?i:inf|infinity|nan))|[-+]\\.\\d++");

    /** A number to PyYAML, which writes it back without the underscores. */
    private static final Pattern GROUPED_DIGITS = Pattern.compile("[-+]?\\d[\\d_]*+(\\.[\\d_]*+)?");

    /** The value as it reaches ROS through Nav2's launch files. */
    static RosValue of(Yaml node) {
        if (node.isList()) {
            List<RosValue> items = node.items().stream().map(RosValue::of).toList();
            return new RosValue(items, "", node.line());
        }
        String text = node.text();
        if (node.isQuoted()) {
            return new RosValue(LOSES_ITS_QUOTES.matcher(text).matches() ? typed(text) : text, text, node.line());
        }
        text = GROUPED_DIGITS.matcher(text).matches() ? text.replace("_", "") : text;
        return new RosValue(typed(text), text, node.line());
    }

    static Object typed(String text) {
        if (TRUE.matcher(text).matches() || FALSE.matcher(text).matches()) {
            return TRUE.matcher(text).matches();
        }
        if (INTEGER.matcher(text).matches()) {
            // Nav2 reads every integer into 32 bits, so a larger one is as good as the largest.
            return (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, Long.decode(text)));
        }
        if (NOT_FINITE.matcher(text).matches()) {
            double infinite = text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
            return text.toLowerCase(Locale.ROOT).endsWith("nan") ? Double.NaN : infinite;
        }
        double number = Text.decimal(text);
        return Double.isNaN(number) ? text : Double.valueOf(number);
    }

    /** Whether a launch file will put something else in this text's place. */
    static boolean isPlaceholder(String text) {
        return text.contains("$(")
                || UPPER_CASE.matcher(text).matches()
                || IN_ANGLE_BRACKETS.matcher(text).find();
    }

    boolean isPlaceholder() {
        return value instanceof String && isPlaceholder(text);
    }

    List<RosValue> items() {
        return value instanceof List<?> list
                ? list.stream().map(RosValue.class::cast).toList()
                : List.of();
    }

    /** Whether ROS would take this for a parameter declared with that default. Every list here is of strings. */
    boolean fits(Object declared) {
        return declared instanceof List
                ? value instanceof List && items().stream().allMatch(item -> item.value instanceof String)
                : value.getClass() == declared.getClass();
    }

    /** The value, spelt the same however the file spells it. */
    String shown() {
        return value instanceof List
                ? items().stream().map(RosValue::shown).toList().toString()
                : value.toString();
    }

    /** Such as "the integer 5". */
    String described() {
        if (value instanceof List) {
            return "a list";
        }
        String shown = value instanceof String ? Text.quote(text) : text;
        return text.isEmpty() ? "empty" : "the " + typeName(value) + " " + shown;
    }

    static String typeName(Object value) {
        return value instanceof List
                ? "list of strings"
                : value.getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }
}
