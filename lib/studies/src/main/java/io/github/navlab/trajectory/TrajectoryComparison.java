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
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/**
 * A paper's table: several algorithms, each run several times on several sequences, scored on all cores. A run that is
 * missing, broken or covers too little of its sequence is a failure, and stops nothing.
 */
public final class TrajectoryComparison extends Result {
    /** To be best, an algorithm may cover at most this much less than a rival. */
    static final double COVERAGE_SLACK = 0.05;

    /** Medians that differ by less than this share are equal, even if they round apart. */
    private static final double ROUNDING = 1e-9;

    private static final int LISTED_FAILURES = 5;

    private final ComparisonOptions options;
    private final List<String> sequences;
    private final List<String> algorithms;
    private final List<ComparedCell> cells = new ArrayList<>();
    private final List<String> warnings;
    private final Set<Path> inputs = new LinkedHashSet<>();

    private TrajectoryComparison(ComparisonFiles files, ComparisonOptions options) {
        this.options = options;
        sequences = files.sequences();
        algorithms = List.copyOf(files.runs.keySet());
        warnings = files.warnings;
        int expected = options.runs > 0 ? options.runs : files.mostRuns();
        Map<String, List<String>> cellsByWarning = new LinkedHashMap<>();
        Progress progress = new Progress("Comparing", sequences.size());
        for (String sequence : sequences) {
            progress.reached(sequences.indexOf(sequence));
            Path truthFile = files.truths.get(sequence);
            Trajectory truth = truthFile == null
                    ? null
                    : ComparisonFiles.read(truthFile, options.truthTopic, options.truthColumns);
            List<List<Path>> runFiles = files.runs.values().stream()
                    .map(found -> found.getOrDefault(sequence, List.of()))
                    .toList();
            inputs.addAll(truth == null ? List.of() : truth.inputs());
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
                runs.forEach(run -> inputs.addAll(run.inputs));
                for (String warning : firstWarnings(runs)) {
                    cellsByWarning
                            .computeIfAbsent(warning, key -> new ArrayList<>())
                            .add(algorithms.get(a) + " on " + sequence);
                }
            }
        }
        cellsByWarning.forEach((warning, places) -> warnings.add(
                places.get(0) + (places.size() > 1 ? ", and " + (places.size() - 1) + " more" : "") + ": " + warning));
    }

    /**
     * Scores every run. The first folder holds {@code SEQUENCE.txt} or {@code SEQUENCE/groundtruth.txt}; the second
     * {@code ALGORITHM/SEQUENCE/RUN.txt} or {@code ALGORITHM/SEQUENCE_RUN.txt}, in any text format, or as
     * recordings if the options name a topic.
     *
     * @throws InputException if a ground truth is broken, or there are no runs at all
     */
    public static TrajectoryComparison read(Path truthFolder, Path resultsFolder, ComparisonOptions options) {
        options.requireValid();
        boolean oneFolder = truthFolder
                .toAbsolutePath()
                .normalize()
                .equals(resultsFolder.toAbsolutePath().normalize());
        if (oneFolder && !options.truthTopic.isEmpty() && !options.runTopic.isEmpty()) {
            return read(resultsFolder, options);
        }
        return new TrajectoryComparison(new ComparisonFiles(truthFolder, resultsFolder, options), options);
    }

    public static TrajectoryComparison read(String truthFolder, String resultsFolder, ComparisonOptions options) {
        return read(InputFiles.path(truthFolder), InputFiles.path(resultsFolder), options);
    }

    /**
     * Scores recordings that each hold their own ground truth, by the two topics of the options. The folder holds
     * {@code ALGORITHM/SEQUENCE/RUN.mcap} or {@code ALGORITHM/SEQUENCE_1.mcap}, in any kind of ROS recording.
     *
     * @throws InputException if no recording has the ground truth's topic
     */
    public static TrajectoryComparison read(Path resultsFolder, ComparisonOptions options) {
        options.requireValid();
        if (options.truthTopic.isEmpty() || options.runTopic.isEmpty()) {
            throw new InputException(
                    "With one folder, each run's ground truth comes from its own recording. Name the two topics using withTruthTopic(...) and withRunTopic(...), or give a folder of ground truths first.");
        }
        ComparisonFiles files = new ComparisonFiles(resultsFolder);
        files.requireSomeTruth(options.truthTopic);
        return new TrajectoryComparison(files, options);
    }

    public static TrajectoryComparison read(String resultsFolder, ComparisonOptions options) {
        return read(InputFiles.path(resultsFolder), options);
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
     * five points of their best: giving up early never wins. Empty if none has a median; in a tie, the first of {@link #allBest}.
     */
    public Optional<String> best(String sequence) {
        return allBest(sequence).stream().findFirst();
    }

    /** The {@link #best} and all that tie with it: their medians are the same in the three digits that the table shows. */
    public List<String> allBest(String sequence) {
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
        List<ComparedCell> wide = sound.stream()
                .filter(cell -> cell.coverage() >= widest - COVERAGE_SLACK)
                .toList();
        OptionalDouble lowest =
                wide.stream().mapToDouble(cell -> cell.median().orElseThrow()).min();
        return wide.stream()
                .filter(cell -> ComparedCell.text(cell.median()).equals(ComparedCell.text(lowest))
                        || cell.median().orElseThrow() <= lowest.orElseThrow() * (1 + ROUNDING))
                .map(ComparedCell::algorithm)
                .toList();
    }

    /** Stores this comparison as JSON, for {@link #against}. */
    public Path write(Path file) {
        return ComparisonJson.write(this, file);
    }

    public Path write(String file) {
        return write(InputFiles.path(file));
    }

    /**
     * Checks that nothing has become worse since a comparison that was stored with {@link #write}, or printed as JSON.
     *
     * @param tolerance the share by which a median may grow, such as 0.05
     */
    public BaselineCheck against(Path baseline, double tolerance) {
        return new BaselineCheck(this, baseline, tolerance);
    }

    public BaselineCheck against(String baseline, double tolerance) {
        return against(InputFiles.path(baseline), tolerance);
    }

    /** A LaTeX {@code tabular} that needs no package, with the best of each row in bold. */
    public String toLatex() {
        return LatexTable.of(this);
    }

    /** Files that belong to no sequence, and the warnings of each cell's first run that has any; each said once. */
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
        summary.lines(notes());
        List<ComparedRun> runs =
                cells.stream().flatMap(cell -> cell.runs().stream()).toList();
        if (options.relation == PoseRelation.TRANSLATION && runs.stream().anyMatch(run -> run.usesDisplacements)) {
            summary.line(
                    "Where the truth has no orientations, RPE compares displacements in the world frame, which depend on the alignment.");
        }
        List<String> origins = runs.stream()
                .map(run -> run.origin)
                .filter(origin -> !origin.isEmpty())
                .distinct()
                .toList();
        summary.lines(
                origins.size() > 1
                        ? List.of("Each GNSS truth is in metres east, north and up from its own first fix.")
                        : origins);
        int listed = Math.min(LISTED_FAILURES, failures.size());
        summary.lines(failures.subList(0, listed));
        if (failures.size() > listed) {
            summary.line("And " + Text.count(failures.size() - listed, "more failure") + ".");
        }
        summary.thenDetails()
                .lines(failures.subList(listed, failures.size()))
                .lines(origins.size() > 1 ? origins : List.of());
        for (ComparedCell cell : cells) {
            for (ComparedRun run : cell.runs()) {
                run.bodyOffset()
                        .filter(body -> options.matching.fitsBodyOffset)
                        .ifPresent(body -> summary.line(cell.algorithm() + " on " + cell.sequence() + ", " + run.name()
                                + ": " + BodyOffset.setting(body.pose()) + " fits best."));
            }
        }
        return summary;
    }

    private List<String> notes() {
        var scales = cells.stream()
                .flatMap(cell -> cell.runs().stream())
                .mapToDouble(run -> run.scale)
                .filter(Double::isFinite)
                .summaryStatistics();
        return !options.matching.alignment().scales() || scales.getCount() == 0
                ? List.of()
                : List.of("The fitted scales are from " + Wording.factor(scales.getMin()) + " to "
                        + Wording.factor(scales.getMax())
                        + ": each run was multiplied by its own, so the errors are in the units of the ground truths.");
    }

    List<ComparedCell> row(String sequence) {
        int start = sequences.indexOf(sequence) * algorithms.size();
        return cells.subList(start, start + algorithms.size());
    }

    /** Whether the cell's algorithm is the {@link #best} on its sequence, or ties with it. */
    public boolean isBest(ComparedCell cell) {
        return allBest(cell.sequence()).contains(cell.algorithm());
    }

    @Override
    public String finding() {
        List<List<String>> best = sequences.stream().map(this::allBest).toList();
        List<String> winners = best.stream().flatMap(List::stream).toList();
        int most = algorithms.stream()
                .mapToInt(name -> Collections.frequency(winners, name))
                .max()
                .orElse(0);
        List<String> leaders = algorithms.stream()
                .filter(name -> Collections.frequency(winners, name) == most)
                .toList();
        String failed = Text.format(
                " %,d of %,d runs failed.",
                cells.stream().mapToInt(ComparedCell::failures).sum(),
                cells.stream().mapToInt(cell -> cell.runs().size()).sum());
        String share = " on " + most + " of " + Text.count(sequences.size(), "sequence");
        if (most == 0) {
            return "No algorithm has a median on any sequence." + failed;
        }
        if (algorithms.size() == 1 && most == sequences.size()) {
            ComparedCell worst = Collections.max(
                    cells, Comparator.comparingDouble(cell -> cell.median().orElseThrow()));
            return worst.algorithm() + " has " + (most == 1 ? "a median of " : "its highest median, ")
                    + ComparedCell.text(worst.median()) + (most == 1 ? "" : ",") + " on " + worst.sequence() + "."
                    + failed;
        }
        if (leaders.size() > 1) {
            return Wording.list(leaders) + " tie: each is best" + share + "." + failed;
        }
        long ties = best.stream()
                .filter(names -> names.size() > 1 && names.containsAll(leaders))
                .count();
        return leaders.get(0) + " is best" + share + (ties > 0 ? ", " + ties + " of them in a tie." : ".") + failed;
    }

    private static List<String> firstWarnings(List<ComparedRun> runs) {
        return runs.stream()
                .map(run -> run.warnings)
                .filter(some -> !some.isEmpty())
                .findFirst()
                .orElse(List.of());
    }
}
