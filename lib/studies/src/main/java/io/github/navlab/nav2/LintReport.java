package io.github.navlab.nav2;

import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;

/** What the linter found in a parameter file. No finding is not proof: a file cannot show what its sensors send. */
public final class LintReport extends Result {
    /** A finding takes two or three rows of a terminal. */
    private static final int MOST_SHOWN = 8;

    private static final int MOST_COSTMAPS_NAMED = 6;

    private final Nav2Parameters parameters;
    private final List<LintFinding> findings;
    private final int switchedOff;
    private final List<String> notSimulated;

    LintReport(Nav2Parameters parameters, List<LintFinding> all, LintOptions options, List<String> notSimulated) {
        this.parameters = parameters;
        findings = all.stream()
                .filter(options::applies)
                .sorted(Comparator.comparingInt(LintFinding::line)
                        .thenComparing(LintFinding::rule)
                        .thenComparing(LintFinding::key))
                .toList();
        switchedOff = all.size() - findings.size();
        this.notSimulated = notSimulated;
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

    /** Whether Nav2 would start with this file, as far as the rules that apply show. */
    public boolean canLoad() {
        return findings.stream().noneMatch(LintFinding::stopsLoading);
    }

    /** One sentence for each enabled layer whose class navlab does not model, and whose settings went unchecked. */
    public List<String> notSimulated() {
        return notSimulated;
    }

    @Override
    public List<Path> inputs() {
        return parameters.inputs();
    }

    @Override
    public List<String> warnings() {
        return parameters.warnings();
    }

    /** The findings that stop Nav2 come first, then the other errors. Those that do not fit a screen are details. */
    @Override
    public Summary summary() {
        Summary summary = new Summary(headline());
        if (findings.stream().anyMatch(LintFinding::dependsOnRelease)) {
            summary.advise("Give your release with withRelease(...) to see only the findings that hold for it.");
        }
        List<String> worstFirst = findings.stream()
                .sorted(Comparator.comparing((LintFinding finding) -> !finding.stopsLoading())
                        .thenComparing(LintFinding::severity))
                .map(LintFinding::toString)
                .toList();
        int shown = Math.min(worstFirst.size(), MOST_SHOWN);
        summary.lines(worstFirst.subList(0, shown));
        if (shown < worstFirst.size()) {
            summary.line("The details hold " + Text.count(worstFirst.size() - shown, "more finding") + ".");
        }
        summary.lines(notSimulated.subList(0, Math.min(notSimulated.size(), MOST_SHOWN)));
        if (switchedOff > 0) {
            summary.line("Rules that are switched off hide " + Text.count(switchedOff, "finding") + ".");
        }
        List<String> costmaps = parameters.costmaps();
        if (!costmaps.isEmpty()) {
            summary.line("Checked "
                    + (costmaps.size() > MOST_COSTMAPS_NAMED
                            ? Text.count(costmaps.size(), "costmap")
                            : String.join(", ", costmaps))
                    + ".");
        }
        return summary.thenDetails()
                .lines(worstFirst.subList(shown, worstFirst.size()))
                .lines(notSimulated.stream().skip(MOST_SHOWN).toList());
    }

    private String headline() {
        String found = findings.isEmpty()
                ? "no findings"
                : Text.count(count(LintSeverity.ERROR), "error") + " and "
                        + Text.count(count(LintSeverity.WARNING), "warning");
        return parameters.name() + " has " + found
                + parameters.release().map(release -> " on " + release.title()).orElse("")
                + (notSimulated.isEmpty() ? "" : ", with " + Text.count(notSimulated.size(), "layer") + " not checked")
                + (canLoad() ? "." : ". Nav2 would not start with this file.");
    }
}
