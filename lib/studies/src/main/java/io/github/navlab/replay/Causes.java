package io.github.navlab.replay;

import io.github.navlab.costmap.Block;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.costmap.decay.MarkingZone;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.Text;
import io.github.navlab.replay.Reading.Beam;
import io.github.navlab.replay.Reading.Echo;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Says why the last update did not remove a mark, by following the beams towards it through the layer's rules. */
final class Causes {
    private static final int LINEAR = 0, EXPONENTIAL = 1;

    /** A cause, the source that marked, and the source and parameter that are at fault. The key may be empty. */
    record Blame(GhostCause cause, Feed marker, Feed culprit, String key) {}

    /** One observation of a cause, with the distance or height that goes with it. */
    record Vote(Blame blame, double figure) {}

    /** The cause of a whole ghost, with the least and greatest of its figures. */
    record Verdict(GhostCause cause, Block marker, Block culprit, String key, double least, double most, String why) {}

    private final Run run;

    Causes(Run run) {
        this.run = run;
    }

    /** {@code goneAt} is when the mark's object was first seen to be gone. */
    Vote of(Mark mark, double goneAt) {
        Feed marker = mark.feed;
        Block keys = marker.keys;
        if (mark.kind == Mark.Kind.MISS) {
            return vote(GhostCause.INF_MARKED, mark, marker, keys.key(keys.markingRange()), mark.origin.missRange());
        }
        boolean isStvl = keys.kind() == LayerKind.STVL;
        if (mark.update == run.updates && mark.time() < goneAt) {
            boolean rereads = isStvl && marker.persistence == 0;
            String key = keys.key(rereads ? "clear_after_reading" : "observation_persistence");
            return vote(GhostCause.STALE_BUFFER, mark, marker, key, run.time() - mark.time());
        }
        return isStvl ? ofDecay(mark) : ofRays(mark);
    }

    private Vote ofDecay(Mark mark) {
        Block keys = mark.feed.keys;
        double model = keys.ofLayer().number("decay_model");
        if (run.settings.flag(keys.ofLayer().key("mapping_mode"))) {
            return vote(GhostCause.NEVER_DECAYS, mark, mark.feed, keys.ofLayer().key("mapping_mode"), 0);
        }
        // The exponential only nears zero: without a frustum's help, it never ends.
        boolean ends = model == LINEAR
                || (model == EXPONENTIAL
                        && clearers(mark).stream().anyMatch(feed -> feed.keys.number("decay_acceleration") > 0));
        return ends
                ? vote(GhostCause.DECAYING, mark, mark.feed, keys.ofLayer().key("voxel_decay"), 0)
                : vote(GhostCause.NEVER_DECAYS, mark, mark.feed, keys.ofLayer().key("decay_model"), 0);
    }

    private Vote ofRays(Mark mark) {
        Feed marker = mark.feed;
        List<Feed> clearers = clearers(mark);
        for (Feed feed : run.feeds) {
            if (!clearers.isEmpty()
                    && feed.keys.layer().equals(marker.keys.layer())
                    && feed.keys.kind() == LayerKind.OBSTACLE
                    && feed.inlet.isOverdue(run.time())
                    && feed.keys.flag("marking")) {
                return vote(GhostCause.SOURCE_OVERDUE, mark, feed, feed.keys.key("expected_update_rate"), 0);
            }
        }
        Vote vote = marker.clears ? ofSource(mark, marker) : null;
        for (int i = 0; i < clearers.size() && (vote == null || vote.blame.cause == GhostCause.NO_RETURN_BEHIND); i++) {
            Vote other = ofSource(mark, clearers.get(i));
            vote = other == null ? vote : other;
        }
        if (vote != null && (marker.clears || vote.blame.cause == GhostCause.RAYS_AT_OTHER_HEIGHT)) {
            return vote;
        }
        // Where another source is meant to clear, and looks there, that source's fault is the cause.
        if (vote != null && !vote.blame.culprit.keys.flag("marking")) {
            return vote;
        }
        return marker.clears
                ? vote(GhostCause.OUT_OF_VIEW, mark, marker, "", 0)
                : vote(GhostCause.NOT_CLEARING, mark, marker, marker.keys.key("clearing"), 0);
    }

    /** Why one clearing source's newest message leaves a mark; null if it does not look there. */
    private @Nullable Vote ofSource(Mark mark, Feed feed) {
        Reading reading = feed.latest;
        if (reading == null) {
            return null;
        }
        Block keys = feed.keys;
        Vector3 sensor = reading.sensor.position();
        Vector3 point = mark.point();
        boolean in3d = keys.kind() == LayerKind.VOXEL;
        if (!run.probe.inWindow(run.probe.column(sensor.x()), run.probe.row(sensor.y()))) {
            return vote(GhostCause.SENSOR_OUTSIDE_GRID, mark, feed, "rolling_window", sensor.z());
        }
        Block layer = keys.ofLayer();
        if (in3d && sensor.z() >= MarkingZone.gridTop(layer)) {
            return vote(GhostCause.SENSOR_OUTSIDE_GRID, mark, feed, layer.key("z_resolution"), sensor.z());
        }
        if (in3d && sensor.z() < layer.number("origin_z")) {
            return vote(GhostCause.SENSOR_OUTSIDE_GRID, mark, feed, layer.key("origin_z"), sensor.z());
        }
        double distance = point.xy().distanceTo(sensor.xy());
        List<Beam> towards = reading.beamsTowards(point);
        List<Beam> passing = towards.stream()
                .filter(beam -> beam.echo() != Echo.TOO_CLOSE && beam.end().xy().distanceTo(sensor.xy()) > distance)
                .toList();
        if (passing.isEmpty()) {
            boolean isOpen = !keys.takesScans() && reading.look(mark, reading) == Reading.Sight.GONE;
            return isOpen ? vote(GhostCause.NO_RETURN_BEHIND, mark, feed, "", 0) : null;
        }
        double reach = in3d ? point.distanceTo(sensor) : distance;
        double longest = keys.number("raytrace_max_range");
        // A source that marks farther than it clears is at fault there, whatever else is wrong with its beams.
        if (Math.min(reach, mark.range()) > longest + run.probe.resolution()) {
            return vote(GhostCause.BEYOND_RAY_RANGE, mark, feed, keys.key("raytrace_max_range"), reach);
        }
        // In a plane any ray will do. In a voxel grid, only one through the mark.
        boolean aims = in3d && reading.aimsAt(point) && passing.get(0).equals(towards.get(0));
        if (in3d && !aims && !keys.takesScans()) {
            double voxel = layer.number("z_resolution");
            passing = passing.stream()
                    .filter(beam -> Math.abs(heightAt(distance, sensor, beam) - point.z()) <= voxel)
                    .toList();
        }
        Vote dropped = null;
        for (Beam beam : aims ? passing.subList(0, 1) : passing) {
            dropped = whyDropped(mark, feed, beam);
            if (dropped == null) {
                break;
            }
        }
        if (dropped != null && (aims || !in3d || !keys.takesScans())) {
            return dropped;
        }
        boolean tooFar = reach > longest - run.probe.resolution();
        if (tooFar || reach < keys.number("raytrace_min_range")) {
            String key = keys.key(tooFar ? "raytrace_max_range" : "raytrace_min_range");
            return vote(GhostCause.BEYOND_RAY_RANGE, mark, feed, key, reach);
        }
        return in3d && !aims
                ? vote(GhostCause.RAYS_AT_OTHER_HEIGHT, mark, feed, layer.key("z_resolution"), point.z())
                : vote(GhostCause.BETWEEN_RAYS, mark, feed, "resolution", distance);
    }

    /** How high a beam is at this horizontal distance from its sensor. */
    private static double heightAt(double distance, Vector3 sensor, Beam beam) {
        return sensor.z()
                + (beam.end().z() - sensor.z()) * distance / beam.end().xy().distanceTo(sensor.xy());
    }

    private @Nullable Vote whyDropped(Mark mark, Feed feed, Beam beam) {
        GhostCause cause = whyDropped(feed, beam, run.missesAsInf);
        if (cause == null) {
            return null;
        }
        double height = beam.end().z();
        if (cause == GhostCause.OUTSIDE_HEIGHT_BAND) {
            boolean low = height < feed.keys.number("min_obstacle_height");
            return vote(cause, mark, feed, feed.keys.key(low ? "min_obstacle_height" : "max_obstacle_height"), height);
        }
        double missRange = feed.latest == null ? Double.NaN : feed.latest.missRange();
        return vote(cause, mark, feed, feed.keys.key("inf_is_valid"), missRange);
    }

    /** Why a source of an ObstacleLayer or VoxelLayer casts no ray for a beam; null if it casts one. */
    static @Nullable GhostCause whyDropped(Feed feed, Beam beam, boolean missesAsInf) {
        Echo echo = missesAsInf && beam.echo() != Echo.RETURN ? Echo.INF : beam.echo();
        float height = (float) beam.end().z();
        return switch (echo) {
            case ZERO, TOO_CLOSE -> GhostCause.ZERO_FOR_MISS;
            case NAN -> GhostCause.NAN_FOR_MISS;
            case MAXIMUM -> GhostCause.MAX_FOR_MISS;
            case INF, RETURN -> {
                if (echo == Echo.INF && !feed.keepsMisses) {
                    yield GhostCause.INF_DROPPED;
                }
                yield height < feed.lowest || height > feed.highest ? GhostCause.OUTSIDE_HEIGHT_BAND : null;
            }
        };
    }

    String explanation(Vote vote) {
        return verdict(vote.blame, DoubleStream.of(vote.figure).summaryStatistics()).why;
    }

    Verdict verdict(Blame blame, DoubleSummaryStatistics figures) {
        String stated = blame.key.isEmpty() ? "" : SettingText.stated(run.settings, blame.key);
        String source = Text.quote(blame.culprit.keys.name());
        String least = Text.measured(figures.getMin());
        String most = Text.measured(figures.getMax());
        String span = least.equals(most) ? least : least + " to " + most;
        String why = switch (blame.cause) {
            case INF_DROPPED ->
                "The beams of " + source + " through the ghost hit nothing and report +inf. Nav2 drops them, because "
                        + stated + ".";
            case INF_MARKED ->
                "With inf_is_valid, a beam of " + source + " that hits nothing ends at range_max, " + most
                        + " m. Nav2 marks that end, because " + stated + ".";
            case ZERO_FOR_MISS, NAN_FOR_MISS, MAX_FOR_MISS ->
                "The beams of " + source + " through the ghost hit nothing, and " + blame.cause.phrase()
                        + ". Nav2 drops such beams. inf_is_valid keeps only +inf, so it cannot help alone; " + stated
                        + ".";
            case NOT_CLEARING -> source + " marks but does not clear: " + stated + ".";
            case BEYOND_RAY_RANGE ->
                "The beams of " + source + " go through the ghost at " + span + " m from the sensor, but " + stated
                        + ".";
            case OUTSIDE_HEIGHT_BAND ->
                "The beams of " + source + " through the ghost end at a height of "
                        + Text.coordinate(figures.getAverage()) + " m. Nav2 does not clear with them, because " + stated
                        + ".";
            case RAYS_AT_OTHER_HEIGHT ->
                "The marks are at a height of " + span + " m, and the rays of " + source + " pass above or below them."
                        + " A VoxelLayer clears only the voxels that a ray crosses, and " + stated + ".";
            case SOURCE_OVERDUE ->
                source + " is silent for too long: " + stated
                        + ". While a marking source is overdue, an ObstacleLayer clears with none of its sources.";
            case STALE_BUFFER ->
                "A message of " + source + " that is up to " + most + " s old marks the ghost again at each update,"
                        + " because " + stated + ".";
            case DECAYING -> "STVL casts no rays. A mark stays until it has decayed, and " + stated + ".";
            case NEVER_DECAYS -> "STVL casts no rays, and its marks never expire, because " + stated + ".";
            case NO_RETURN_BEHIND ->
                "Nav2 clears only along the way to a point, and the clouds of " + source
                        + " have no point behind the ghost.";
            case SENSOR_OUTSIDE_GRID ->
                "Nav2 casts no rays from " + source + ", because the sensor is outside the layer's grid: " + stated
                        + ".";
            case BETWEEN_RAYS ->
                "The rays of " + source + " pass on both sides of the ghost, but none crosses its cells; " + stated
                        + ".";
            case OUT_OF_VIEW ->
                "No clearing source of " + Text.quote(blame.marker.keys.layer()) + " looks there again.";
        };
        return new Verdict(
                blame.cause, blame.marker.keys, blame.culprit.keys, blame.key, figures.getMin(), figures.getMax(), why);
    }

    private List<Feed> clearers(Mark mark) {
        return run.feeds.stream()
                .filter(feed -> feed.clears && feed.keys.layer().equals(mark.feed.keys.layer()))
                .toList();
    }

    private static Vote vote(GhostCause cause, Mark mark, Feed culprit, String key, double figure) {
        return new Vote(new Blame(cause, mark.feed, culprit, key), figure);
    }
}
