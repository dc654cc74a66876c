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
    private static final class Group {
        private final Long2ObjectLinkedOpenHashMap<Ghost.Cell> past = new Long2ObjectLinkedOpenHashMap<>();
        private final Map<Causes.Blame, DoubleSummaryStatistics> votes = new LinkedHashMap<>();
        private @Nullable Group heir;
        private int lethal;
        private double markedAt = Double.NEGATIVE_INFINITY;
        private double seconds;
        private double cellSeconds;
        private boolean wasInTheWay;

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

    /** One cell's time as part of a ghost. */
    static final class Membership {
        double markedAt;

        /** When the cell was cleared; NaN while it is lethal. */
        double clearedAt = Double.NaN;

        boolean wasInTheWay;

        private final Group group;
        private final double from;

        private Membership(Group group, double from) {
            this.group = group;
            this.from = from;
        }

        void vote(Causes.Vote vote) {
            group.root()
                    .votes
                    .computeIfAbsent(vote.blame(), key -> new DoubleSummaryStatistics())
                    .accept(vote.figure());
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

    Membership join(MarkedCell cell) {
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
        cell.ghost = new Membership(joined, cell.ghostSince());
        return cell.ghost;
    }

    /** Ends a cell's time as a ghost, if it is one: at this time, or earlier if it was cleared. */
    void leave(MarkedCell cell, double time) {
        Membership member = cell.ghost;
        if (member == null) {
            return;
        }
        Group group = member.group.root();
        boolean isCleared = !Double.isNaN(member.clearedAt);
        double to = isCleared ? member.clearedAt : time;
        group.add(cell.key(), new Ghost.Cell(run.probe.centre(cell.column, cell.row), member.from, to));
        group.markedAt = Math.max(group.markedAt, member.markedAt);
        group.seconds = Math.max(group.seconds, to - member.from);
        group.cellSeconds += to - member.from;
        group.wasInTheWay |= member.wasInTheWay;
        changes.size(Math.max(changes.size(), run.updates + 1));
        changes.elements()[firstUpdateFrom(member.from)]++;
        changes.elements()[isCleared ? firstUpdateFrom(to) : run.updates]--;
        withdraw(cell);
    }

    /** Takes a cell out of its ghost as if it had never joined. */
    void withdraw(MarkedCell cell) {
        if (cell.ghost == null) {
            return;
        }
        Group group = cell.ghost.group.root();
        cell.ghost = null;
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
        for (int update = 1; update < cells.length; update++) {
            cells[update] += cells[update - 1];
        }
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

    private int firstUpdateFrom(double time) {
        return Math.min(run.updates, (int) Math.ceil((time - Run.TICK) / run.period));
    }

    private long square(MarkedCell cell, int right, int up) {
        int side = (int) Math.max(1, Math.round(SQUARE / run.probe.resolution()));
        return MarkedCell.key(Math.floorDiv(cell.column, side) + right, Math.floorDiv(cell.row, side) + up);
    }
}
