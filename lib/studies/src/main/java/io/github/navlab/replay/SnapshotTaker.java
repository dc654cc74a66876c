package io.github.navlab.replay;

import io.github.navlab.geometry.Point;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Watches a run, and keeps its costmap at some times. */
final class SnapshotTaker {
    private static final int MOST_POINTS = 1500;

    private final Run run;
    private final List<Double> times;
    private final Map<Long, ReplaySnapshot.Moment> moments = new HashMap<>();

    SnapshotTaker(Run run, List<Double> times) {
        this.run = run;
        this.times = times;
        Set<Long> wanted = times.stream().map(run::updateAt).collect(Collectors.toSet());
        run.watchers.add(updated -> {
            if (wanted.contains((long) updated.updates)) {
                moments.put((long) updated.updates, moment(updated));
            }
        });
    }

    /** In the order of the times. Which cells were ghosts is known only when the whole recording has been played. */
    List<ReplaySnapshot> snapshots(List<Ghost> ghosts, List<Path> inputs) {
        List<ReplaySnapshot> snapshots = new ArrayList<>();
        for (double time : times) {
            ReplaySnapshot.Moment moment = moments.get(run.updateAt(time));
            if (moment == null) {
                throw Replay.afterTheEnd(time, run.time());
            }
            snapshots.add(new ReplaySnapshot(moment, ghosts, inputs));
        }
        return List.copyOf(snapshots);
    }

    private static ReplaySnapshot.Moment moment(Run run) {
        List<Point> returns = new ArrayList<>();
        for (Reading reading : run.feeds.stream()
                .flatMap(feed -> Stream.ofNullable(feed.latest))
                .distinct()
                .toList()) {
            for (int i = 0; i < reading.size(); i += (reading.size() / MOST_POINTS) | 1) {
                Reading.Beam beam = reading.beam(i);
                if (beam.echo() == Reading.Echo.RETURN
                        && (reading instanceof ScanReading
                                || !reading.floor()
                                        .surelyHolds(
                                                beam.end().x(),
                                                beam.end().y(),
                                                beam.end().z()))) {
                    returns.add(beam.end().xy());
                }
            }
        }
        List<Point> footprint =
                run.settings.footprint().stream().map(run.robot::apply).toList();
        return new ReplaySnapshot.Moment(run.time(), run.probe.costs(), run.robot, footprint, List.copyOf(returns));
    }
}
