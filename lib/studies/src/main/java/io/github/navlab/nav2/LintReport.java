package io.github.navlab.nav2;

import io.github.navlab.io.Text;
import io.github.navlab.result.Summary;
import java.util.Comparator;
import java.util.List;

/** What the linter found in a parameter file. No finding is not proof: a file cannot show what its sensors send. */
public final class LintReport {
    private final String file;
    private final List<String> costmaps;
    private final List<LintFinding> findings;
    private final int switchedOff;
    private final List<String> notSimulated;

    /** What keeps a costmap from loading, though no rule covers it. */
    private final List<String> refusals;

    LintReport(
            String file,
            List<String> costmaps,
            List<LintFinding> all,
            LintOptions options,
            List<String> notSimulated,
            List<String> refusals) {
        this.file = file;
        this.costmaps = costmaps;
        findings = all.stream()
                .filter(options::applies)
                .sorted(Comparator.comparingInt(LintFinding::line)
                        .thenComparing(LintFinding::rule)
                        .thenComparing(LintFinding::key))
                .toList();
        switchedOff = all.size() - findings.size();
        this.notSimulated = notSimulated;
        this.refusals = refusals;
    }

    /** The findings of the rules that apply, by line. */
    public List<LintFinding> findings() {
        return findings;
    }

    public int count(LintSeverity severity) {
        return (int) findings.stream().filter(f -> f.severity() == severity).count();
    }

    public boolean hasErrors() {
        return count(LintSeverity.ERROR) > 0;
    }

    /** Whether every costmap would configure, as far as the rules that apply and the sources' data types show. */
    public boolean canLoad() {
        return refusals.isEmpty() && findings.stream().noneMatch(LintFinding::stopsLoading);
    }

    /** One sentence for each enabled layer whose class navlab does not model, and whose settings went unchecked. */
    public List<String> notSimulated() {
        return notSimulated;
    }

    @Override
    public String toString() {
        String found = findings.isEmpty()
                ? "no findings"
                : Text.count(count(LintSeverity.ERROR), "error") + " and "
                        + Text.count(count(LintSeverity.WARNING), "warning");
        String unchecked =
                notSimulated.isEmpty() ? "" : ", with " + Text.count(notSimulated.size(), "layer") + " not simulated";
        String fatal = canLoad() ? "." : "; Nav2 could not load it.";
        Summary summary = new Summary(file + " has " + found + unchecked + fatal);
        findings.forEach(finding -> summary.line(finding.toString()));
        summary.lines(refusals).lines(notSimulated);
        if (switchedOff > 0) {
            summary.line("Rules that are switched off hide " + Text.count(switchedOff, "finding") + ".");
        }
        if (!costmaps.isEmpty()) {
            String checked = costmaps.size() > 6 ? Text.count(costmaps.size(), "costmap") : String.join(", ", costmaps);
            summary.line("Checked " + checked + ".");
        }
        return summary.toString();
    }
}
