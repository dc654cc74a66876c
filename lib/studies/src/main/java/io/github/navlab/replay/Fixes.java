package io.github.navlab.replay;

import io.github.navlab.costmap.Block;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fixes that were tried for a replay. The worst problems are taken, each of their remedies is replayed, and the best
 * is advised if it gains more than it loses. Where several are advised, they are replayed together too. A cause that
 * shows only once the first is fixed gets one more round.
 */
record Fixes(boolean wereTried, List<ReplayComparison> advised, List<ReplayComparison> rejected) {
    static final Fixes NOT_TRIED = new Fixes(false, List.of(), List.of());

    private static final int MOST_PROBLEMS = 4;

    /** A problem with less than this share of all wrong marks is left alone. */
    private static final double NEGLIGIBLE = 0.02;

    /** A fix must remove this share of its problem, and a larger change must remove that much more. */
    private static final double WORTHWHILE = 0.25, BETTER = 0.1;

    /** Fewer cells may be the edge of an obstacle that is kept. */
    private static final int CELLS_OF_AN_OBSTACLE = 3;

    /** Marks that decay within this many seconds need no fix. */
    private static final double QUICK_DECAY = 1.5;

    /** A larger change also wins if it removes as much, and loses less than this share. */
    private static final double SAFER = 0.75;

    /** Losing a real obstacle near the robot is this many times worse than keeping a ghost for as long. */
    private static final double NEAR_WEIGHT = 5;

    /** A far obstacle is usually marked again as the robot comes nearer, and an unseen one may have gone. */
    private static final double OTHER_WEIGHT = 0.25;

    /** The ghosts of one cause and parameter, or one false mark. */
    private record Problem(Object name, double cellSeconds, List<UnaryOperator<Trial>> remedies) {
        Stream<Trial> trials(Trial base) {
            return remedies.stream().map(remedy -> remedy.apply(base)).filter(trial -> !trial.equals(base));
        }
    }

    static Fixes tryFor(Replay replay) {
        List<Problem> problems = problems(replay);
        List<Trial> trials = problems.stream()
                .flatMap(problem -> problem.trials(replay.trial))
                .distinct()
                .toList();
        List<ReplayComparison> tried = new ArrayList<>(replay.compare(trials));
        List<ReplayComparison> advised = new ArrayList<>();
        Trial together = replay.trial;
        for (Problem problem : problems) {
            ReplayComparison best = null;
            UnaryOperator<Trial> bestRemedy = UnaryOperator.identity();
            for (UnaryOperator<Trial> remedy : problem.remedies) {
                int index = trials.indexOf(remedy.apply(replay.trial));
                if (index >= 0 && beats(tried.get(index), best, problem.cellSeconds)) {
                    best = tried.get(index);
                    bestRemedy = remedy;
                }
            }
            if (best != null && !advised.contains(best)) {
                advised.add(best);
                together = bestRemedy.apply(together);
            }
        }
        advised.sort(Comparator.comparingDouble(Fixes::gain).reversed());
        if (advised.size() > 1 && !trials.contains(together)) {
            ReplayComparison all = replay.compare(List.of(together)).get(0);
            tried.add(all);
            if (gain(all) > gain(advised.get(0)) && !dropsAnObstacle(all)) {
                advised.add(0, all);
            }
        }
        if (!tried.isEmpty()) {
            Replay changed = (advised.isEmpty() ? tried : advised).get(0).after();
            for (ReplayComparison further : replay.compare(forHiddenCause(changed, problems, wrong(replay)))) {
                tried.add(further);
                if (beats(further, advised.isEmpty() ? null : advised.get(0), wrong(replay))) {
                    advised.add(0, further);
                }
            }
        }
        tried.removeAll(advised);
        return new Fixes(true, List.copyOf(advised), List.copyOf(tried));
    }

    /** Of changes that are not advised, the least harmful of those that help, unless it loses many times more. */
    static Optional<ReplayComparison> tradeOff(List<ReplayComparison> rejected) {
        return rejected.stream()
                .filter(change -> wrong(change.after()) <= (1 - WORTHWHILE) * wrong(change.before()))
                .filter(change -> gain(change) > -NEAR_WEIGHT * wrong(change.before()))
                .max(Comparator.comparingDouble(Fixes::gain));
    }

    /** The remedies for the worst problem that a change has left, if that is large and the first replay had not shown it. */
    private static List<Trial> forHiddenCause(Replay changed, List<Problem> known, double wrongAtFirst) {
        return problems(changed).stream()
                .limit(1)
                .filter(left -> left.cellSeconds > WORTHWHILE * wrongAtFirst)
                .filter(left -> known.stream().noneMatch(problem -> problem.name.equals(left.name)))
                .flatMap(left -> left.trials(changed.trial))
                .distinct()
                .toList();
    }

    private static boolean beats(ReplayComparison change, @Nullable ReplayComparison best, double problem) {
        if (dropsAnObstacle(change)) {
            return false;
        }
        if (best == null) {
            return gain(change) > WORTHWHILE * problem;
        }
        boolean isSafer = wrong(change.after()) <= wrong(best.after()) && cost(change) < SAFER * cost(best);
        return isSafer || gain(change) > gain(best) + BETTER * problem;
    }

    /** No amount of ghosts makes up for that. */
    private static boolean dropsAnObstacle(ReplayComparison change) {
        return change.lost().orElse(MarksLost.NONE).lastingCells() >= CELLS_OF_AN_OBSTACLE;
    }

    /** The cell-seconds of ghosts and false marks that a change removes, less those of real or unseen obstacles. */
    private static double gain(ReplayComparison change) {
        return wrong(change.before()) - wrong(change.after()) - cost(change);
    }

    private static double cost(ReplayComparison change) {
        MarksLost lost = change.lost().orElse(MarksLost.NONE);
        return NEAR_WEIGHT * lost.nearCellSeconds()
                + OTHER_WEIGHT * (lost.realCellSeconds() - lost.nearCellSeconds() + lost.unseenCellSeconds());
    }

    /** The cell-seconds of ghosts and false marks together. */
    static double wrong(Replay replay) {
        return replay.ghostTime() + ReplayComparison.falseMarkTime(replay);
    }

    static boolean decaysQuickly(Ghost ghost) {
        return ghost.cause() == GhostCause.DECAYING && ghost.seconds() <= QUICK_DECAY;
    }

    private static List<Problem> problems(Replay replay) {
        Map<List<Object>, List<Ghost>> byCause = new LinkedHashMap<>();
        replay.ghosts().stream()
                .filter(ghost -> !decaysQuickly(ghost))
                .forEach(ghost -> byCause.computeIfAbsent(
                                List.of(ghost.cause(), ghost.parameter()), key -> new ArrayList<>())
                        .add(ghost));
        Stream<Problem> ofGhosts = byCause.entrySet().stream()
                .map(ghosts -> new Problem(
                        ghosts.getKey(),
                        ghosts.getValue().stream()
                                .mapToDouble(Ghost::cellSeconds)
                                .sum(),
                        Remedies.of(widest(ghosts.getValue()), replay.player)));
        Stream<Problem> ofFalseMarks = replay.falseMarks().stream()
                .map(mark -> new Problem(
                        List.of(mark.kind(), mark.layer(), mark.source()),
                        mark.cellSeconds(),
                        Remedies.of(mark, new Block(replay.settings(), mark.layer()).source(mark.source()))));
        return Stream.concat(ofGhosts, ofFalseMarks)
                .filter(problem -> !problem.remedies.isEmpty() && problem.cellSeconds >= NEGLIGIBLE * wrong(replay))
                .sorted(Comparator.comparingDouble(Problem::cellSeconds).reversed())
                .limit(MOST_PROBLEMS)
                .toList();
    }

    /** The worst ghost's verdict, with the figures of them all. */
    private static Causes.Verdict widest(List<Ghost> ghosts) {
        Causes.Verdict worst = ghosts.get(0).verdict;
        double least = ghosts.stream()
                .mapToDouble(ghost -> ghost.verdict.least())
                .min()
                .orElseThrow();
        double most =
                ghosts.stream().mapToDouble(ghost -> ghost.verdict.most()).max().orElseThrow();
        return new Causes.Verdict(
                worst.cause(), worst.marker(), worst.culprit(), worst.key(), least, most, worst.why());
    }
}
