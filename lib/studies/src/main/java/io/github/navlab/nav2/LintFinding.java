package io.github.navlab.nav2;

import io.github.navlab.io.Text;
import java.util.Locale;

/** One breach of a lint rule: where it is, what follows from it, and how to fix it. */
public final class LintFinding {
    private final Rule rule;
    private final LintSeverity severity;
    private final String costmap;
    private final int line;
    private final String key;
    private final String problem;
    private final String consequence;
    private final String fix;
    private boolean dependsOnRelease;

    /** {@code problem} follows the key, as in "is 0.0"; without a key it is a whole sentence. */
    LintFinding(Rule rule, String costmap, int line, String key, String problem, String fix) {
        this(rule, rule.severity, costmap, line, key, problem, rule.consequence, fix);
    }

    private LintFinding(
            Rule rule,
            LintSeverity severity,
            String costmap,
            int line,
            String key,
            String problem,
            String consequence,
            String fix) {
        this.rule = rule;
        this.severity = severity;
        this.costmap = costmap;
        this.line = line;
        this.key = key;
        this.problem = problem;
        this.consequence = consequence;
        this.fix = fix;
    }

    LintFinding withEffect(LintSeverity newSeverity, String newConsequence) {
        return new LintFinding(rule, newSeverity, costmap, line, key, problem, newConsequence, fix);
    }

    /** The warning that stands for this finding while the release is not known. */
    LintFinding forSomeReleases(String newConsequence) {
        LintFinding warning = withEffect(LintSeverity.WARNING, newConsequence);
        warning.dependsOnRelease = true;
        return warning;
    }

    boolean dependsOnRelease() {
        return dependsOnRelease;
    }

    /** The rule's id, such as {@code zero-voxel-decay}. */
    public String rule() {
        return rule.id();
    }

    public LintSeverity severity() {
        return severity;
    }

    /** The node's name, such as {@code local_costmap/local_costmap}; empty for a fault of the whole file. */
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
        return Text.oneLine(consequence);
    }

    public String fix() {
        return Text.oneLine(fix);
    }

    /** What is wrong, the consequence and the fix, a sentence or two each. */
    public String message() {
        return Text.oneLine(key + " " + problem + ". " + consequence() + " " + fix)
                .strip();
    }

    /** Whether Nav2 would not start because of this. */
    public boolean stopsLoading() {
        return severity == LintSeverity.ERROR && rule.stopsLoading();
    }

    /** Whether the settings that are meant are clear, though Nav2 would not start with them. */
    boolean leavesSettingsClear() {
        return rule == Rule.YAML_ALIAS || rule == Rule.EMPTY_LIST || rule == Rule.MISSING_FILTER_TOPIC;
    }

    boolean isWrongType() {
        return rule == Rule.WRONG_PARAMETER_TYPE;
    }

    /** Whether navlab cannot simulate the value as it is written. */
    boolean stopsSimulation() {
        return stopsLoading() || rule == Rule.INVALID_VALUE;
    }

    @Override
    public String toString() {
        String node = Text.oneLine(costmap).replaceFirst("(\\w+_costmap)/\\1$", "$1");
        return "Line " + line + ", " + severity.name().toLowerCase(Locale.ROOT) + " " + rule()
                + (node.isEmpty() || costmap.equals(key) ? "" : " in " + node) + ": " + message();
    }
}
