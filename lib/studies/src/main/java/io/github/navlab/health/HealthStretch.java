package io.github.navlab.health;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Consecutive scans with one problem: a large offset, no fit, or a corridor.
 *
 * @param from the stamp of the first scan, in seconds
 * @param to the stamp of the last
 * @param scan the scan at which a large offset peaks; for the other problems, the middle scan
 */
public record HealthStretch(double from, double to, ScanFit scan) {
    /** A stretch needs this many scans, and a peak must last as long, since one scan may have matched by chance. */
    static final int FEWEST_SCANS = 3;
    /** Scans without the problem do not end a stretch unless they last this long, in seconds. */
    private static final double BRIDGED_SECONDS = 1;
    /** A view through an open door can spoil the fit for a moment, but a lost robot stays lost for this many seconds. */
    private static final double SHORTEST_LOSS = 1;
    /** Places nearer to each other than this, in metres, are one place. */
    private static final double SAME_PLACE = 1;

    public double seconds() {
        return to - from;
    }

    /** The stretches with this verdict, longest first. */
    static List<HealthStretch> with(ScanVerdict verdict, List<ScanFit> scans) {
        return runs(scans, i -> scans.get(i).verdict() == verdict).stream()
                .map(run -> of(scans, run, run.get(run.size() / 2)))
                .sorted(Comparator.comparingDouble(stretch -> -stretch.seconds()))
                .toList();
    }

    /** The stretches without a fit, longest first, then those with an offset of this size, largest first. One a place. */
    static List<HealthStretch> worst(List<ScanFit> scans, double limit) {
        List<HealthStretch> ranked = new ArrayList<>(with(ScanVerdict.NO_FIT, scans));
        ranked.removeIf(lost -> lost.seconds() < SHORTEST_LOSS);
        runs(scans, i -> size(scans.get(i)) >= limit).stream()
                .map(run -> of(scans, run, peak(scans, run)))
                .sorted(Comparator.comparingDouble(stretch -> -size(stretch.scan)))
                .forEach(ranked::add);
        return ranked;
    }

    /** The first few of these stretches that lie at different places. */
    static List<HealthStretch> apart(List<HealthStretch> ranked, int most) {
        List<HealthStretch> kept = new ArrayList<>();
        for (int i = 0; i < ranked.size() && kept.size() < most; i++) {
            HealthStretch next = ranked.get(i);
            if (kept.stream().noneMatch(next::isAtPlaceOf)) {
                kept.add(next);
            }
        }
        return List.copyOf(kept);
    }

    /** The size of the offset that a scan shows; 0 if it shows none. */
    static double size(ScanFit scan) {
        return scan.shownOffset().map(ScanFit::size).orElse(0.0);
    }

    private boolean isAtPlaceOf(HealthStretch other) {
        return scan.verdict() == other.scan.verdict()
                && scan.pose().position().distanceTo(other.scan.pose().position()) < SAME_PLACE;
    }

    private static HealthStretch of(List<ScanFit> scans, List<Integer> run, int chosen) {
        return new HealthStretch(
                scans.get(run.get(0)).time(), scans.get(run.get(run.size() - 1)).time(), scans.get(chosen));
    }

    /** The scan with the largest offset that several consecutive scans of the run all reach. */
    private static int peak(List<ScanFit> scans, List<Integer> run) {
        Comparator<Integer> bySize = Comparator.comparingDouble(i -> size(scans.get(i)));
        return IntStream.rangeClosed(0, run.size() - FEWEST_SCANS)
                .mapToObj(i ->
                        run.subList(i, i + FEWEST_SCANS).stream().min(bySize).orElseThrow())
                .max(bySize)
                .orElseThrow();
    }

    /** The indices of the scans with a problem, in runs. */
    private static List<List<Integer>> runs(List<ScanFit> scans, IntPredicate problem) {
        List<List<Integer>> runs = new ArrayList<>();
        int last = -1;
        for (int i : IntStream.range(0, scans.size()).filter(problem).toArray()) {
            if (last < 0
                    || (i > last + 1 && scans.get(i).time() - scans.get(last).time() > BRIDGED_SECONDS)) {
                runs.add(new ArrayList<>());
            }
            runs.get(runs.size() - 1).add(i);
            last = i;
        }
        runs.removeIf(run -> run.size() < FEWEST_SCANS);
        return runs;
    }
}
