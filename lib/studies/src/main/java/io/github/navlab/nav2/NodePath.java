package io.github.navlab.nav2;

import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.io.Yaml;
import java.util.Arrays;
import java.util.List;

/** Where a value stands in a parameter file: the keys above {@code ros__parameters}, and the dotted key below it. */
record NodePath(String above, boolean isParameter, String key) {
    static final String PARAMETERS = "ros__parameters";
    static final NodePath ROOT = new NodePath("", false, "");

    /** One key further down. {@code place} is blamed for a name that grows too long. */
    NodePath then(String name, Yaml place) {
        if ((isParameter ? key : above).length() + name.length() >= Limits.PARAMETER_NAME_CHARACTERS) {
            throw place.error(Text.format(
                    "a name here is longer than the limit of %,d characters. Shorten it.",
                    Limits.PARAMETER_NAME_CHARACTERS));
        }
        if (isParameter) {
            return new NodePath(above, true, key.isEmpty() ? name : key + "." + name);
        }
        return name.equals(PARAMETERS) ? new NodePath(above, true, "") : new NodePath(above + "/" + name, false, "");
    }

    List<String> segments() {
        return Arrays.stream(above.split("/", -1))
                .filter(segment -> !segment.isEmpty())
                .toList();
    }

    /** The node's name, such as {@code local_costmap/local_costmap}. */
    String node() {
        return String.join("/", segments());
    }

    LintFinding finding(Rule rule, int line, String problem, String fix) {
        return new LintFinding(
                rule, node(), line, !isParameter ? node() : key.isEmpty() ? PARAMETERS : key, problem, fix);
    }
}
