package io.github.navlab.nav2;

import io.github.navlab.io.Text;
import java.util.Locale;

/** One breach of a lint rule: where it is, what follows from it, and how to mend it. */
public final class LintFinding {
    private final Rule rule;
    private final LintSeverity severity;
    private final String costmap;
    private final int line;
    private final String key;
    private final String problem;
    private final String fix;

    LintFinding(Rule rule, LintSeverity severity, String costmap, int line, String key, String problem, String fix) {
        this.rule = rule;
        this.severity = severity;
        this.costmap = costmap;
        this.line = line;
        this.key = key;
        this.problem = problem;
        this.fix = fix;
    }

    /** The rule's id, such as {@code zero-voxel-decay}. */
    public String rule() {
        return rule.id();
    }

    public LintSeverity severity() {
        return severity;
    }

    /** The node's name, such as {@code local_costmap/local_costmap}. */
    public String costmap() {
        return costmap;
    }

    /** The key's line, from 1; for a key that is not set, the line of the block that lacks it. */
    public int line() {
        return line;
    }

    /** The dotted key below {@code ros__parameters}; for a misnamed node, its name. */
    public String key() {
        return key;
    }

    public String consequence() {
        return rule.consequence;
    }

    public String fix() {
        return Text.oneLine(fix);
    }

    /** What is wrong, the consequence and the fix, a sentence or two each. */
    public String message() {
        return Text.oneLine(key + " " + problem + ". " + consequence() + " " + fix);
    }

    /** Whether the server would fail to configure. */
    boolean stopsLoading() {
        return severity == LintSeverity.ERROR
                && (rule == Rule.UNKNOWN_PLUGIN
                        || rule == Rule.MISSING_PLUGIN_TYPE
                        || rule == Rule.WRONG_PARAMETER_TYPE);
    }

    @Override
    public String toString() {
        return "Line " + line + ", " + severity.name().toLowerCase(Locale.ROOT) + " " + rule() + " in "
                + Text.oneLine(costmap) + ": " + message();
    }
}
