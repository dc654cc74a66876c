package io.github.navlab.replay;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Joins ghost cells that lie near each other at the same time into ghosts, and keeps the worst of them. */
final class GhostGroups {
    /** Cells in the same or touching squares of this size, in metres, belong together. */
    private static final double SQUARE = 0.2;
    /** Of more ghosts than this, or more cells in all, only the worst are kept. Totals count them all. */
    private static final int MOST_GHOSTS = 1000, MOST_CELLS = 200_000;

    private static final Comparator<Ghost> LEAST_FIRST = Comparator.comparingDouble(
                    (Ghost ghost) -> ghost.cells() * ghost.seconds())
            .thenComparingDouble(ghost -> -ghost.goneAt());

    /** A ghost that still has lethal cells. When two meet, the smaller hands all to the larger. */
    static final class Group {
        private final Long2ObjectLinkedOpenHashMap<Ghost.Cell> past = new Long2ObjectLinkedOpenHashMap<>();
        private final Map<Causes.Blame, DoubleSummaryStatistics> votes = new LinkedHashMap<>();
        private @Nullable Group heir;
        private int lethal;
        private double markedAt = Double.NEGATIVE_INFINITY;
        private double seconds;
        private double cellSeconds;
        private boolean wasInTheWay;

        void vote(Causes.Vote vote) {
            root().votes
                    .computeIfAbsent(vote.blame(), key -> new DoubleSummaryStatistics())
                    .accept(vote.figure());
        }

        private Group root() {
            Group root = this;
            while (root.heir != null) {
                root = root.heir;
            }
            return root;
        }

        private void add(long key, Ghost.Cell cell) {
            past.merge(
                    key,
                    cell,
                    (a, b) -> new Ghost.Cell(a.centre(), Math.min(a.from(), b.from()), Math.max(a.to(), b.to())));
        }

        private Group joined(Group other) {
            if (equals(other)) {
                return this;
            }
            if (other.lethal + other.past.size() > lethal + past.size()) {
                return other.joined(this);
            }
            other.past.long2ObjectEntrySet().forEach(cell -> add(cell.getLongKey(), cell.getValue()));
            other.past.clear();
            other.votes.forEach((blame, figures) -> votes.computeIfAbsent(blame, key -> new DoubleSummaryStatistics())
                    .combine(figures));
            other.heir = this;
            lethal += other.lethal;
            markedAt = Math.max(markedAt, other.markedAt);
            seconds = Math.max(seconds, other.seconds);
            cellSeconds += other.cellSeconds;
            wasInTheWay |= other.wasInTheWay;
            return this;
        }
    }

    private static final class Square {
        final Group group;
        int lethal;

        Square(Group group) {
            this.group = group;
        }
    }

    int count;
    double cellSeconds;

    private final Run run;
    private final Causes causes;
    private final Long2ObjectOpenHashMap<Square> squares = new Long2ObjectOpenHashMap<>();
    private final PriorityQueue<Ghost> worst = new PriorityQueue<>(LEAST_FIRST);
    /** For each update, how many more cells are ghosts than at the one before. */
    private final IntArrayList changes = new IntArrayList();

    private int keptCells;

    GhostGroups(Run run, Causes causes) {
        this.run = run;
        this.causes = causes;
    }

    void join(MarkedCell cell) {
        Group group = null;
        for (int n = 0; n < 9; n++) {
            Square near = squares.get(square(cell, n % 3 - 1, n / 3 - 1));
            if (near != null) {
                group = group == null ? near.group.root() : group.joined(near.group.root());
            }
        }
        Group joined = group == null ? new Group() : group;
        squares.computeIfAbsent(square(cell, 0, 0), (long key) -> new Square(joined)).lethal++;
        joined.lethal++;
        cell.ghost = joined;
    }

    /** Ends a cell's time as a ghost, if it is one. */
    void leave(MarkedCell cell, double time) {
        if (cell.ghost == null) {
            return;
        }
        Group group = cell.ghost.root();
        double from = cell.ghostSince();
        group.add(cell.key(), new Ghost.Cell(run.probe.centre(cell.column, cell.row), from, time));
        for (Mark mark = cell.marks; mark != null; mark = mark.next) {
            group.markedAt = mark.isGone() ? Math.max(group.markedAt, mark.time()) : group.markedAt;
        }
        group.markedAt = group.markedAt < 0 ? from : group.markedAt;
        group.seconds = Math.max(group.seconds, time - from);
        group.cellSeconds += time - from;
        group.wasInTheWay |= cell.wasInTheWay;
        changes.size(Math.max(changes.size(), run.updates + 1));
        changes.elements()[Math.min(run.updates, (int) Math.ceil((from - Run.TICK) / run.period))]++;
        changes.elements()[run.updates]--;
        withdraw(cell);
    }

    /** Takes a cell out of its ghost as if it had never joined. */
    void withdraw(MarkedCell cell) {
        if (cell.ghost == null) {
            return;
        }
        Group group = cell.ghost.root();
        cell.ghost = null;
        cell.wasInTheWay = false;
        if (--Objects.requireNonNull(squares.get(square(cell, 0, 0))).lethal == 0) {
            squares.remove(square(cell, 0, 0));
        }
        if (--group.lethal == 0 && !group.past.isEmpty()) {
            keep(group);
        }
    }

    /** Worst first. */
    List<Ghost> ghosts() {
        return worst.stream().sorted(LEAST_FIRST.reversed()).toList();
    }

    /** For each update, the cells that were part of a ghost. */
    int[] timeline() {
        int[] cells = Arrays.copyOf(changes.toIntArray(), run.updates);
        Arrays.parallelPrefix(cells, Integer::sum);
        return cells;
    }

    private void keep(Group group) {
        count++;
        cellSeconds += group.cellSeconds;
        var winner = group.votes.entrySet().stream()
                .max(Comparator.comparingDouble(votes ->
                        votes.getKey().cause().weight * votes.getValue().getCount()))
                .orElseThrow();
        Ghost ghost = new Ghost(
                new ArrayList<>(group.past.values()),
                new Ghost.Times(group.markedAt, group.seconds, group.cellSeconds),
                group.wasInTheWay,
                causes.verdict(winner.getKey(), winner.getValue()));
        worst.add(ghost);
        keptCells += ghost.cells();
        while (worst.size() > MOST_GHOSTS || (keptCells > MOST_CELLS && worst.size() > 1)) {
            keptCells -= worst.remove().cells();
        }
    }

    private long square(MarkedCell cell, int right, int up) {
        int side = (int) Math.max(1, Math.round(SQUARE / run.probe.resolution()));
        return MarkedCell.key(Math.floorDiv(cell.column, side) + right, Math.floorDiv(cell.row, side) + up);
    }
}
