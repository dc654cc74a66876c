package io.github.navlab.trajectory;

import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.io.Yaml;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * A comparison, checked against a stored earlier one. An algorithm is worse on a sequence if its median has grown by more
 * than the tolerance, a larger share of its runs fails, it covers over five points less, or it is gone.
 */
public final class BaselineCheck extends Result {
    /** A median may grow by this much at any tolerance, so that rounding fails no check. */
    private static final double ROUNDING = 1e-9;

    private final Path baseline;
    private final double tolerance;
    private final List<Path> inputs;
    private final List<List<Object>> rows = new ArrayList<>();
    private final List<String> regressions = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();

    BaselineCheck(TrajectoryComparison comparison, Path file, double tolerance) {
        this.tolerance = Limits.nonNegative(tolerance, "The tolerance");
        Yaml stored = Yaml.read(file);
        baseline = stored.file();
        inputs =
                Stream.concat(comparison.inputs().stream(), Stream.of(baseline)).toList();
        requireComparable(stored, comparison.options().toString());
        Map<List<String>, ComparedCell> unchecked = new LinkedHashMap<>();
        comparison.cells().forEach(cell -> unchecked.put(List.of(cell.sequence(), cell.algorithm()), cell));
        for (Yaml before : stored.get("cells").items(1, "a list of cells")) {
            String sequence = before.get("sequence").text();
            String algorithm = before.get("algorithm").text();
            ComparedCell now = unchecked.remove(List.of(sequence, algorithm));
            OptionalDouble median = before.find("median").filter(value -> !value.isNull()).stream()
                    .mapToDouble(Yaml::number)
                    .findFirst();
            String problem = now == null ? "it has no runs now" : problem(before, median, now);
            if (!problem.isEmpty()) {
                regressions.add(algorithm + " on " + sequence + " is worse than the baseline: " + problem + ".");
            }
            rows.add(List.of(
                    sequence,
                    algorithm,
                    ComparedCell.text(median),
                    now == null ? "-" : ComparedCell.text(now.median()),
                    problem.isEmpty() ? "ok" : "worse"));
        }
        unchecked
                .values()
                .forEach(cell -> warnings.add(cell.algorithm() + " on " + cell.sequence()
                        + " is not in the baseline, so it was not checked."));
    }

    /** Whether nothing is worse. */
    public boolean passed() {
        return regressions.isEmpty();
    }

    /** A sentence for each algorithm and sequence that is worse. */
    public List<String> regressions() {
        return List.copyOf(regressions);
    }

    @Override
    public Summary summary() {
        Summary summary = new Summary((passed()
                        ? "No result is"
                        : regressions.size() + " of " + Text.count(rows.size(), "result")
                                + (regressions.size() == 1 ? " is" : " are"))
                + " worse than in " + baseline.getFileName() + ", with a tolerance of " + Text.number(100 * tolerance)
                + "%.");
        summary.lines(regressions).thenDetails().row("sequence", "algorithm", "median before", "median now", "verdict");
        rows.forEach(row -> summary.row(row.toArray()));
        return summary;
    }

    @Override
    public List<Path> inputs() {
        return inputs;
    }

    /** Results that the baseline lacks. */
    @Override
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    private static void requireComparable(Yaml stored, String metric) {
        if (!stored.isMap()
                || stored.find("version").isEmpty()
                || stored.find("cells").isEmpty()) {
            throw stored.error("this is not a stored comparison. Store one with TrajectoryComparison.write(...).");
        }
        if (stored.get("version").integer() != ComparisonJson.VERSION) {
            throw stored.get("version")
                    .error("this navlab reads version " + ComparisonJson.VERSION
                            + " of a stored comparison only. Use a newer navlab.");
        }
        if (!stored.get("metric").text().equals(metric)) {
            throw stored.get("metric")
                    .error("the baseline measures "
                            + Text.quote(stored.get("metric").text()) + ", and this comparison " + Text.quote(metric)
                            + ". Use the same options, or store a new baseline.");
        }
    }

    /** Empty if the cell is no worse. */
    private String problem(Yaml before, OptionalDouble median, ComparedCell now) {
        int runs = before.get("runs").items().size();
        int failures = before.get("failures").integer();
        double coverage = before.get("coverage").number();
        if ((long) now.failures() * runs > (long) failures * now.runs().size()) {
            return now.failures() + " of " + Text.count(now.runs().size(), "run") + " failed, against " + failures
                    + " of " + runs + " before";
        }
        if (now.coverage() < coverage - TrajectoryComparison.COVERAGE_SLACK) {
            return "the coverage fell from " + Wording.percent(coverage) + " to " + Wording.percent(now.coverage());
        }
        if (median.isPresent()
                && now.median().orElse(Double.POSITIVE_INFINITY) > median.getAsDouble() * (1 + tolerance) + ROUNDING) {
            return "the median rose from " + ComparedCell.text(median) + " to " + ComparedCell.text(now.median());
        }
        return "";
    }
}
