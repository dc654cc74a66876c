package io.github.navlab.trajectory;

import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Progress;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A paper's table: several algorithms, each run several times on several sequences, scored on all cores. A run that is
 * missing, broken or covers too little of its sequence is a failure, and stops nothing.
 */
public final class TrajectoryComparison extends Result {
    /** To be best, an algorithm may cover at most this much less than a rival. */
    private static final double COVERAGE_SLACK = 0.05;

    private static final int LISTED_FAILURES = 10;

    private final ComparisonOptions options;
    private final List<String> sequences;
    private final List<String> algorithms;
    private final List<ComparedCell> cells = new ArrayList<>();
    private final List<String> warnings;
    private final Set<Path> inputs = new LinkedHashSet<>();

    private TrajectoryComparison(ComparisonFiles files, ComparisonOptions options) {
        this.options = options;
        sequences = List.copyOf(files.truths.keySet());
        algorithms = List.copyOf(files.runs.keySet());
        warnings = files.warnings;
        int expected = options.runs > 0 ? options.runs : files.mostRuns();
        Progress progress = new Progress("Comparing", sequences.size());
        files.truths.forEach((sequence, truthFile) -> {
            progress.reached(sequences.indexOf(sequence));
            Trajectory truth = ComparisonFiles.read(truthFile, options.truthTopic);
            List<List<Path>> runFiles = files.runs.values().stream()
                    .map(found -> found.getOrDefault(sequence, List.of()))
                    .toList();
            inputs.addAll(truth.inputs());
            runFiles.forEach(inputs::addAll);
            var scored = runFiles.stream().flatMap(List::stream).toList().parallelStream()
                    .map(file -> ComparedRun.score(truth, file, options))
                    .toList()
                    .iterator();
            for (int a = 0; a < algorithms.size(); a++) {
                List<ComparedRun> runs = new ArrayList<>();
                while (runs.size() < Math.max(expected, runFiles.get(a).size())) {
                    runs.add(runs.size() < runFiles.get(a).size() ? scored.next() : ComparedRun.MISSING);
                }
                cells.add(new ComparedCell(sequence, algorithms.get(a), runs));
                addWarning(algorithms.get(a) + " on " + sequence, runs);
            }
        });
    }

    /**
     * Scores every run. The first folder holds {@code SEQUENCE.txt} or {@code SEQUENCE/groundtruth.txt}; the second
     * {@code ALGORITHM/SEQUENCE/RUN.txt} or {@code ALGORITHM/SEQUENCE_RUN.txt}, in any text format, or as
     * recordings if the options name a topic.
     *
     * @throws InputException if a ground truth is broken, or there are no runs at all
     */
    public static TrajectoryComparison read(Path truthFolder, Path resultsFolder, ComparisonOptions options) {
        if (options.delta == null) {
            Ate.requireAbsolute(options.relation);
        }
        return new TrajectoryComparison(new ComparisonFiles(truthFolder, resultsFolder, options), options);
    }

    public static TrajectoryComparison read(String truthFolder, String resultsFolder, ComparisonOptions options) {
        return read(InputFiles.path(truthFolder), InputFiles.path(resultsFolder), options);
    }

    public ComparisonOptions options() {
        return options;
    }

    /** In alphabetical order. */
    public List<String> sequences() {
        return sequences;
    }

    /** In alphabetical order. */
    public List<String> algorithms() {
        return algorithms;
    }

    /** Every algorithm on the first sequence, then on the second, and so on. */
    public List<ComparedCell> cells() {
        return List.copyOf(cells);
    }

    /**
     * The algorithm with the lowest median on a sequence, among those with the fewest failures and a coverage within
     * five points of their best: giving up early never wins. Empty if none has a median.
     */
    public Optional<String> best(String sequence) {
        if (!sequences.contains(sequence)) {
            throw new InputException("There is no sequence " + Text.quote(sequence) + ". "
                    + Text.choices(sequence, sequences, "sequences"));
        }
        List<ComparedCell> rivals =
                row(sequence).stream().filter(cell -> cell.median().isPresent()).toList();
        int fewest = rivals.stream().mapToInt(ComparedCell::failures).min().orElse(0);
        List<ComparedCell> sound =
                rivals.stream().filter(cell -> cell.failures() == fewest).toList();
        double widest = sound.stream().mapToDouble(ComparedCell::coverage).max().orElse(0);
        return sound.stream()
                .filter(cell -> cell.coverage() >= widest - COVERAGE_SLACK)
                .min(Comparator.comparingDouble(cell -> cell.median().orElseThrow()))
                .map(ComparedCell::algorithm);
    }

    /** A LaTeX {@code tabular} that needs no package, with the best of each row in bold. */
    public String toLatex() {
        return LatexTable.of(this);
    }

    /** Files that belong to no sequence, and the first warning of each cell's runs. */
    @Override
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    @Override
    public List<Path> inputs() {
        return List.copyOf(inputs);
    }

    @Override
    public Summary summary() {
        Summary summary = new Summary(finding()).line(options + ":");
        summary.row("sequence", "algorithm", "median", "min", "max", "coverage", "failed", "best");
        List<String> failures = new ArrayList<>();
        for (ComparedCell cell : cells) {
            summary.row(
                    cell.sequence(),
                    cell.algorithm(),
                    ComparedCell.text(cell.median()),
                    ComparedCell.text(cell.min()),
                    ComparedCell.text(cell.max()),
                    Text.format("%.0f%%", 100 * cell.coverage()),
                    cell.failures() + "/" + cell.runs().size(),
                    isBest(cell) ? "*" : "");
            cell.runs().stream()
                    .filter(run -> run.failure().isPresent())
                    .forEach(
                            run -> failures.add("Failed: " + cell.algorithm() + " on " + cell.sequence() + ", " + run));
        }
        summary.lines(failures.subList(0, Math.min(LISTED_FAILURES, failures.size())));
        if (failures.size() > LISTED_FAILURES) {
            summary.line("And " + Text.count(failures.size() - LISTED_FAILURES, "more failure") + ".");
        }
        return summary;
    }

    List<ComparedCell> row(String sequence) {
        int start = sequences.indexOf(sequence) * algorithms.size();
        return cells.subList(start, start + algorithms.size());
    }

    /** Whether the cell's algorithm is the {@link #best} on its sequence. */
    public boolean isBest(ComparedCell cell) {
        return best(cell.sequence()).equals(Optional.of(cell.algorithm()));
    }

    @Override
    public String finding() {
        List<String> winners =
                sequences.stream().flatMap(sequence -> best(sequence).stream()).toList();
        String leader = algorithms.stream()
                .max(Comparator.comparingInt(name -> Collections.frequency(winners, name)))
                .orElseThrow();
        String failed = Text.format(
                "%,d of %,d runs failed.",
                cells.stream().mapToInt(ComparedCell::failures).sum(),
                cells.stream().mapToInt(cell -> cell.runs().size()).sum());
        return winners.isEmpty()
                ? "No algorithm has a median on any sequence; " + failed
                : Text.format(
                        "%s is best on %d of %s; %s",
                        leader,
                        Collections.frequency(winners, leader),
                        Text.count(sequences.size(), "sequence"),
                        failed);
    }

    private void addWarning(String place, List<ComparedRun> runs) {
        runs.stream()
                .filter(run -> !run.warnings.isEmpty())
                .findFirst()
                .ifPresent(run -> warnings.add(place + ": " + run.warnings));
    }
}
