package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.Progress;
import io.github.navlab.lanes.logs.LoggedPoses;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What an adapter makes of each pose of a log when no command is running. A few bytes and numbers a pose, on all cores. */
@SuppressWarnings("EnumOrdinal") // A byte for each pose, never stored elsewhere.
final class JudgedLog {
    private static final PoseCause[] CAUSES = PoseCause.values();
    private static final int BATCH = 1 << 18;
    private static final int SLICE = 1 << 13;

    /** A robot with no more stays than this has stood at one place. */
    private static final int STAYS_AT_ONE_PLACE = 2;

    /** One {@code compute_plan_starts} gives no start off closed lanes. */
    static final int MISSED = 1;

    /** Only a retry places the pose. */
    static final int RETRIED = 2;

    /** The adapter places the pose nowhere. */
    static final int LOST = 4;

    static final int ACROSS_WALL = 8;

    /** The adapter logged that it could not place the pose, but this graph and these settings do place it. */
    static final int DISPUTED = 16;

    final PlacedLog placed;
    final double horizon;
    final double[] placedAbove;
    final double[] ambiguousAbove;

    /** Metres to each pose's lane. */
    final float[] distances;

    final LogShares shares = new LogShares("", "");

    /** By context. */
    final List<LogShares> parts;

    /** By context, for each robot that stood at one place where a mistake with the transform explains it. */
    final Map<Integer, FrameMistake.Match> mistakes = new TreeMap<>();

    /** One for each known level, mismatches first. */
    final List<FrameFit> frames;

    private final byte[] causes;
    private final byte[] flags;

    JudgedLog(PlacedLog placed) {
        this.placed = placed;
        int size = placed.log.size();
        causes = new byte[size];
        flags = new byte[size];
        distances = new float[size];
        placedAbove = new double[size];
        ambiguousAbove = new double[size];
        horizon = placed.contexts.stream()
                .mapToDouble(one -> MergeSweep.horizon(one.settings()))
                .max()
                .orElse(MergeSweep.horizon(placed.settings));
        Progress progress = new Progress("Placing poses", size);
        for (int batch = 0; batch < size; batch += BATCH) {
            progress.reached(batch);
            IntStream.range(batch / SLICE, (Math.min(size, batch + BATCH) + SLICE - 1) / SLICE)
                    .parallel()
                    .forEach(slice -> judge(slice * SLICE, Math.min(size, (slice + 1) * SLICE)));
        }
        Map<List<String>, LogShares> byRobotAndLevel = new HashMap<>();
        parts = placed.contexts.stream()
                .map(one -> byRobotAndLevel.computeIfAbsent(
                        List.of(one.robot(), one.levelName()), key -> new LogShares(one.robot(), one.levelName())))
                .toList();
        for (int i = 0; i < size; i++) {
            shares.add(cause(i), flags[i], placed.weights[i]);
            parts.get(placed.log.poses.track(i)).add(cause(i), flags[i], placed.weights[i]);
        }
        findMistakes();
        frames = placed.contexts.stream()
                .flatMap(one -> Stream.ofNullable(one.level()))
                .distinct()
                .map(level -> FrameCheck.of(level, placed, mistakes))
                .sorted(Comparator.comparing(fit -> !fit.isMismatch()))
                .toList();
    }

    PoseCause cause(int index) {
        return CAUSES[causes[index]];
    }

    /** Whether a pose has any of these flags. */
    boolean is(int index, int flag) {
        return (flags[index] & flag) != 0;
    }

    /** Whether this pose is in another frame: as all on its level are, or by a mistake that its robot shows. */
    boolean isInAnotherFrame(int index) {
        return mistakes.containsKey(placed.log.poses.track(index))
                || frames.stream()
                        .anyMatch(fit -> fit.isMismatch()
                                && !fit.restsOnOnePose()
                                && fit.level()
                                        .name()
                                        .equals(placed.context(index).levelName()));
    }

    /** How many poses are {@link #DISPUTED}, and not explained by a wrong frame. */
    long disputed() {
        return !placed.holdsOnlyFailures()
                ? 0
                : IntStream.range(0, flags.length)
                        .filter(pose -> is(pose, DISPUTED) && !isInAnotherFrame(pose))
                        .count();
    }

    private void judge(int from, int to) {
        Probe[] probes = new Probe[placed.contexts.size()];
        for (int i = from; i < to; i++) {
            int track = placed.log.poses.track(i);
            PlacedLog.Context context = placed.contexts.get(track);
            if (probes[track] == null) {
                probes[track] = new Probe(context.level(), context.settings(), horizon);
            }
            Probe probe = probes[track];
            Point position = placed.position(i);
            causes[i] = (byte) probe.measure(position.x(), position.y()).ordinal();
            int outcome = outcome(context, position, probe);
            flags[i] = (byte) ((placed.holdsOnlyFailures() && outcome != LOST ? LOST | DISPUTED : outcome)
                    | (probe.placedAbove < context.settings().laneDistance() ? 0 : MISSED)
                    | (probe.isAcrossWall(position) ? ACROSS_WALL : 0));
            distances[i] = (float) probe.distance;
            placedAbove[i] = probe.placedAbove;
            ambiguousAbove[i] = probe.ambiguousAbove;
        }
    }

    /** {@link #RETRIED}, {@link #LOST} or 0. The adapter's whole search runs only where its filters could matter. */
    private int outcome(PlacedLog.Context context, Point position, Probe probe) {
        MergeSettings settings = context.settings();
        if (probe.placedAbove >= settings.widestTry()) {
            return LOST;
        }
        boolean firstTry = probe.placedAbove < settings.laneDistance();
        if (probe.placedBy == null
                || ((firstTry || !settings.hasClosedLanes()) && passesFilters(probe.placedBy, position, settings))) {
            return firstTry ? 0 : RETRIED;
        }
        LocationUpdate update = placed.graph.update(context.levelName(), position, settings, NavCommand.idle());
        return update.status() != LocationUpdate.Status.LOCATED ? LOST : update.placedByRetry() ? RETRIED : 0;
    }

    /** Whether the start that this lane gives is sure to remain: no stack, lift or strict lane has a say. */
    private boolean passesFilters(Lane lane, Point position, MergeSettings settings) {
        Waypoint end = StartRule.endPassed(lane, position.x(), position.y(), settings);
        return LocationSearch.below(placed.graph, end == null ? lane.entry() : end, settings) == null
                && (end == null
                        ? lane.length() > 0
                                && lane.entry().level().equals(lane.exit().level())
                                && !settings.isStrict(lane)
                        : placed.graph.site.cabins().isEmpty());
    }

    /** Where another robot does fit the level, the transform is probably right, and only the robot's charger convinces. */
    private void findMistakes() {
        Set<String> levelsThatFit = parts.stream()
                .filter(part -> part.lostAfterRetries() < 1)
                .map(LogShares::level)
                .collect(Collectors.toSet());
        for (int track = 0; track < parts.size(); track++) {
            PlacedLog.Context context = placed.contexts.get(track);
            int pose = placed.firstPose[track];
            LoggedPoses.Loss loss =
                    placed.holdsOnlyFailures() ? placed.log.poses.losses.get(placed.log.poses.loss(pose)) : null;
            boolean workedLater = loss != null && loss.found() && !loss.refused();
            if (context.level() != null
                    && placed.stays[track] <= STAYS_AT_ONE_PLACE
                    && cause(pose).isOffLanes()
                    && parts.get(track).lost() == 1
                    && !workedLater) {
                boolean anywhere = (is(pose, LOST) || distances[pose] >= ChangeFinder.TOO_FAR)
                        && (parts.size() == 1 || !levelsThatFit.contains(context.levelName()));
                int explained = track;
                FrameMistake.explaining(
                                placed.position(pose),
                                context.level(),
                                context.settings(),
                                new FrameMistake.Source(placed.fleet, context.robot(), placed.log.frame()),
                                anywhere)
                        .ifPresent(match -> mistakes.put(explained, match));
            }
        }
    }
}
