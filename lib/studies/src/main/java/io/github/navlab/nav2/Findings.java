package io.github.navlab.nav2;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects what the rules find in one costmap. A problem is worded to follow its key: "is 0.0". */
final class Findings {
    private final String costmap;
    private final @Nullable Nav2Release release;
    private final List<LintFinding> found = new ArrayList<>();

    private Findings(String costmap, @Nullable Nav2Release release) {
        this.costmap = costmap;
        this.release = release;
    }

    static List<LintFinding> of(CostmapNode costmap, LintOptions options, @Nullable Nav2Release release) {
        Findings findings = new Findings(costmap.name(), release);
        LoadingRules.check(costmap, options, findings);
        LayerRules.check(costmap, findings);
        return findings.found;
    }

    /** A finding with the rule's usual effect, not yet added. */
    LintFinding at(Rule rule, Section section, String name, String problem, String fix) {
        return new LintFinding(rule, costmap, section.line(name), section.key(name), problem, fix);
    }

    void add(LintFinding finding) {
        found.add(finding);
    }

    void add(Rule rule, Section section, String name, String problem, String fix) {
        add(at(rule, section, name, problem, fix));
    }

    void add(Rule rule, LintSeverity severity, Section section, String name, String problem, String fix) {
        add(at(rule, section, name, problem, fix).withEffect(severity, rule.consequence));
    }

    void add(Rule rule, int line, String key, String problem, String fix) {
        add(new LintFinding(rule, costmap, line, key, problem, fix));
    }

    /** A finding whose problem is just the key's value. */
    void addValue(Rule rule, Section section, String name, String fix) {
        add(rule, section, name, section.stated(name), fix);
    }

    /**
     * Adds a finding that holds only on the releases of one row. Without a release it is a warning that names them.
     * {@code consequence} follows "On Humble, ". Returns whether the finding was added.
     */
    boolean addWhere(ReleaseDifference row, LintFinding finding, String consequence) {
        if (release == null) {
            add(finding.forSomeReleases("On " + ReleaseDifference.names(row.releases()) + ", " + consequence));
        } else if (row.holdsIn(release)) {
            add(finding.withEffect(finding.severity(), "On " + release.title() + ", " + consequence));
        }
        return release == null || row.holdsIn(release);
    }

    boolean hasRelease() {
        return release != null;
    }
}
