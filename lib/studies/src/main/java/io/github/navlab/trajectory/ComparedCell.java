package io.github.navlab.trajectory;

import io.github.navlab.io.Text;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;

/** All runs of one algorithm on one sequence. */
public final class ComparedCell {
    private final String sequence;
    private final String algorithm;
    private final List<ComparedRun> runs;

    ComparedCell(String sequence, String algorithm, List<ComparedRun> runs) {
        this.sequence = sequence;
        this.algorithm = algorithm;
        this.runs = List.copyOf(runs);
    }

    public String sequence() {
        return sequence;
    }

    public String algorithm() {
        return algorithm;
    }

    /** One or more, missing ones included. */
    public List<ComparedRun> runs() {
        return runs;
    }

    public int failures() {
        return runs.size() - (int) scores().count();
    }

    /** The median RMSE, with each failure counted as worse than any score; empty if half or more of the runs failed. */
    public OptionalDouble median() {
        double median = ErrorStatistics.median(runs.stream()
                .mapToDouble(run -> run.rmse().orElse(Double.POSITIVE_INFINITY))
                .toArray());
        return Double.isFinite(median) ? OptionalDouble.of(median) : OptionalDouble.empty();
    }

    /** The lowest RMSE; empty if every run failed. */
    public OptionalDouble min() {
        return scores().min();
    }

    /** The highest RMSE of the runs that did not fail; empty if all did. */
    public OptionalDouble max() {
        return scores().max();
    }

    /** The mean coverage of all runs, from 0 to 1. */
    public double coverage() {
        return runs.stream().mapToDouble(ComparedRun::coverage).sum() / runs.size();
    }

    @Override
    public String toString() {
        return Text.format(
                "%s on %s: median %s, %d of %d failed", algorithm, sequence, text(median()), failures(), runs.size());
    }

    static String text(OptionalDouble value) {
        return value.isEmpty() ? "-" : Text.significant(value.getAsDouble(), 3);
    }

    private DoubleStream scores() {
        return runs.stream().flatMapToDouble(run -> run.rmse().stream());
    }
}
