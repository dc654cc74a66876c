package io.github.navlab.nav2;

import java.util.ArrayList;
import java.util.List;

/** Collects what the rules find in one costmap. A problem is worded to follow its key: "is 0.0". */
final class Findings {
    private final String costmap;
    private final List<LintFinding> found = new ArrayList<>();

    private Findings(String costmap) {
        this.costmap = costmap;
    }

    static List<LintFinding> of(CostmapNode costmap, LintOptions options) {
        Findings findings = new Findings(costmap.name());
        LoadingRules.check(costmap, options, findings);
        LayerRules.check(costmap, findings);
        return findings.found;
    }

    void add(Rule rule, Section section, String name, String problem, String fix) {
        add(rule, rule.severity, section, name, problem, fix);
    }

    void add(Rule rule, LintSeverity severity, Section section, String name, String problem, String fix) {
        found.add(new LintFinding(rule, severity, costmap, section.line(name), section.key(name), problem, fix));
    }

    void add(Rule rule, int line, String key, String problem, String fix) {
        found.add(new LintFinding(rule, rule.severity, costmap, line, key, problem, fix));
    }

    /** A finding whose problem is just the key's value. */
    void addValue(Rule rule, Section section, String name, String fix) {
        add(rule, section, name, section.stated(name), fix);
    }
}
