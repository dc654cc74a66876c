package io.github.navlab.replay;

import io.github.navlab.costmap.LayerKind;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.replay.CellHistory.Marking;
import io.github.navlab.replay.CellHistory.NearestRay;
import io.github.navlab.replay.CellHistory.Ray;
import io.github.navlab.replay.CellHistory.State;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Watches one cell through a run. */
final class CellWatcher {
    private static final int MOST_RAYS = 24;
    /** A message older than this, in seconds, does not show the present. */
    private static final double RECENT = 1;

    private final Run run;
    private final Point point;
    private final List<Vector3> marks = new ArrayList<>();
    private @Nullable Marking marking;
    private @Nullable NearestRay nearest;
    private State state = State.NEVER_MARKED;
    private double since;
    private String reason = "";

    CellWatcher(Run run, Point point) {
        this.run = run;
        this.point = run.probe.centre(run.probe.column(point.x()), run.probe.row(point.y()));
        run.watchers.add(updated -> watch());
    }

    CellHistory history(List<Path> inputs) {
        int column = run.probe.column(point.x());
        int row = run.probe.row(point.y());
        boolean isLethal = run.probe.isLethal(column, row);
        if (!run.probe.inWindow(column, row)) {
            state = State.OUTSIDE_WINDOW;
        } else if (isLethal && (state == State.NEVER_MARKED || state == State.CLEARED)) {
            state = State.IN_THE_MAP;
        }
        return new CellHistory(
                new CellHistory.Status(point, run.time(), state, since, reason),
                Optional.ofNullable(marking),
                Optional.ofNullable(nearest),
                new CellHistory.SideView(List.copyOf(marks), rays()),
                inputs);
    }

    private void watch() {
        MarkedCell cell = run.tracker.cell(point);
        cell = cell == null || (Double.isNaN(cell.lethalSince) && !cell.isRemembered()) ? null : cell;
        boolean wasLethal = state != State.NEVER_MARKED && state != State.CLEARED && state != State.NOT_LETHAL;
        if (cell != null) {
            Mark mark = cell.decisiveMark();
            if (marking == null || mark.time() > marking.time()) {
                nearest = null;
            }
            Feed feed = mark.feed;
            marking = new Marking(
                    feed.keys.layer(), feed.keys.name(), feed.topic, mark.origin.number(), mark.time(), mark.point());
            marks.clear();
            for (Mark each = cell.marks; each != null; each = each.next) {
                if (each.isRemembered()) {
                    marks.add(each.point());
                }
            }
            judge(cell, mark);
        } else if (state != State.NEVER_MARKED && state != State.CLEARED) {
            state = State.CLEARED;
            since = run.time();
            reason = "";
        }
        if (marking != null && (wasLethal || cell != null)) {
            Marking last = marking;
            run.feeds.stream()
                    .filter(feed -> castsRays(feed) && feed.keys.layer().equals(last.layer()))
                    .forEach(feed -> measure(feed, last));
        }
    }

    private void judge(MarkedCell cell, Mark mark) {
        reason = "";
        since = mark.time();
        if (Double.isNaN(cell.lethalSince)) {
            state = State.NOT_LETHAL;
        } else if (!Double.isNaN(cell.emptySince)) {
            state = State.GHOST;
            since = cell.emptySince;
            if (run.updates == run.lastUpdate) {
                Causes causes = new Causes(run);
                reason = causes.explanation(causes.of(mark, cell.emptySince));
            }
        } else if (mark.kind == Mark.Kind.FLOOR || mark.kind == Mark.Kind.BODY) {
            state = mark.kind == Mark.Kind.FLOOR ? State.FLOOR : State.BODY;
        } else {
            Reading latest = mark.feed.latest;
            boolean isSeen = latest != null
                    && run.time() - run.seconds(latest.stamp) <= RECENT
                    && (latest.look(mark, latest) == Reading.Sight.THERE || mark.time() == run.seconds(latest.stamp));
            state = isSeen ? State.OCCUPIED : State.UNSEEN;
        }
    }

    /** An ObstacleLayer clears in the plane, so there the distance is measured from above. */
    private void measure(Feed feed, Marking last) {
        Reading reading = feed.latest;
        if (reading == null || run.seconds(reading.stamp) <= last.time() || !feed.inlet.layerClears(run.time())) {
            return;
        }
        double height = feed.keys.kind() == LayerKind.VOXEL ? 1 : 0;
        double near = feed.keys.number("raytrace_min_range");
        double far = feed.keys.number("raytrace_max_range");
        Vector3 from = flattened(reading.sensor.position(), height);
        Vector3 target = flattened(last.point(), height).minus(from);
        for (int i = 0; i < reading.size(); i++) {
            Reading.Beam beam = reading.beam(i);
            Vector3 ray = flattened(beam.end(), height).minus(from);
            double length = Math.sqrt(ray.dot(ray));
            if (length > near && Causes.whyDropped(feed, beam, run.missesAsInf) == null) {
                double along = Math.max(near, Math.min(Math.min(far, length), ray.dot(target) / length));
                double distance = ray.times(along / length).distanceTo(target);
                if (nearest == null || distance < nearest.distance()) {
                    nearest = new NearestRay(feed.keys.name(), run.seconds(reading.stamp), distance);
                }
            }
        }
    }

    /** The beams of each source's newest message that pass over or under the cell. */
    private List<Ray> rays() {
        List<Ray> rays = new ArrayList<>();
        for (Feed feed : run.feeds) {
            Reading reading = feed.latest;
            if (reading == null) {
                continue;
            }
            Vector3 from = reading.sensor.position();
            Point towards = point.minus(from.xy());
            List<Reading.Beam> beams = reading instanceof ScanReading
                    ? reading.beamsTowards(new Vector3(point.x(), point.y(), from.z()))
                    : IntStream.range(0, reading.size())
                            .mapToObj(reading::beam)
                            .filter(beam -> isOver(beam.end().minus(from).xy(), towards))
                            .sorted(Comparator.comparingDouble(beam ->
                                    (beam.end().z() - from.z()) / beam.end().distanceTo(from)))
                            .toList();
            int shown = Math.min(MOST_RAYS, beams.size());
            for (int n = 0; n < shown; n++) {
                Reading.Beam beam = beams.get((int) (n * (beams.size() - 1L) / Math.max(1, shown - 1)));
                boolean clears = castsRays(feed)
                        && (marking == null || marking.layer().equals(feed.keys.layer()))
                        && feed.inlet.layerClears(run.time())
                        && Causes.whyDropped(feed, beam, run.missesAsInf) == null;
                double reach = clears ? feed.keys.number("raytrace_max_range") : 0;
                rays.add(new Ray(feed.keys.name(), from, beam.end(), beam.echo() == Reading.Echo.RETURN, reach));
            }
        }
        return List.copyOf(rays);
    }

    private boolean isOver(Point ray, Point towards) {
        return ray.dot(towards) > 0 && Math.abs(ray.cross(towards)) <= run.probe.resolution() / 2 * ray.length();
    }

    private static boolean castsRays(Feed feed) {
        return feed.clears && feed.keys.kind() != LayerKind.STVL;
    }

    private static Vector3 flattened(Vector3 point, double height) {
        return new Vector3(point.x(), point.y(), point.z() * height);
    }
}
