package io.github.navlab.cli;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.lanes.GraphFinding;
import io.github.navlab.lanes.Lane;
import io.github.navlab.lanes.LaneProjection;
import io.github.navlab.lanes.LocationUpdate;
import io.github.navlab.lanes.LogDiagnosis;
import io.github.navlab.lanes.LogShares;
import io.github.navlab.lanes.MergeSettings;
import io.github.navlab.lanes.MergeSweep;
import io.github.navlab.lanes.NavLevel;
import io.github.navlab.lanes.PlanStart;
import io.github.navlab.lanes.PoseCause;
import io.github.navlab.lanes.PoseDiagnosis;
import io.github.navlab.lanes.ReferenceFit;
import io.github.navlab.lanes.Waypoint;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The JSON of {@code navlab locate}. */
final class LaneJson {
    /** Which of the lists that grow with a log are written. */
    enum Detail {
        BRIEF,
        POSES,
        POSES_AND_STEPS
    }

    private LaneJson() {}

    static void describe(Json json, PoseDiagnosis pose) {
        LocationUpdate update = pose.update();
        json.put("starts", starts(pose.starts()))
                .put("finding", pose.finding())
                .put("levels", pose.graph().levels().stream().map(NavLevel::name))
                .put("settings", of(pose.settings()))
                .put("nearestLanes", pose.nearestLanes().stream().map(LaneJson::of))
                .put(
                        "eligible",
                        new Json()
                                .put(
                                        "lanes",
                                        pose.eligible().stream()
                                                .flatMap(sets -> sets.lanes().stream())
                                                .map(Lane::index))
                                .put(
                                        "waypoints",
                                        pose.eligible().stream()
                                                .flatMap(sets -> sets.waypoints().stream())
                                                .map(Waypoint::index)))
                .put(
                        "update",
                        new Json()
                                .put("outcome", update.status())
                                .put("starts", starts(update.starts()))
                                .put("usedFallback", update.usedFallback())
                                .put("multiplier", update.multiplier())
                                .put("placedByRetry", update.placedByRetry()))
                .put(
                        "changes",
                        pose.changes().stream()
                                .map(change -> new Json()
                                        .put("setting", change.setting())
                                        .put("value", change.value())
                                        .put("effect", change.effect())
                                        .put("sideEffects", change.sideEffects())));
    }

    static void describe(Json json, LogDiagnosis log, Detail detail) {
        json.put("cause", log.cause())
                .put("finding", log.finding())
                .put("levels", log.graph().levels().stream().map(NavLevel::name))
                .put("settings", of(log.settings()))
                .put("shares", shares(new Json(), log.shares()))
                .put(
                        "robots",
                        log.sharesByRobot().stream()
                                .map(part -> shares(
                                        new Json()
                                                .put("robot", part.robot())
                                                .put("map", part.level())
                                                .put("cause", part.cause()),
                                        part)))
                .put("sweep", of(log.sweep(), detail))
                .put(
                        "hotspots",
                        log.hotspots().stream()
                                .map(spot -> place(new Json().put("map", spot.level()), spot.centre())
                                        .put("near", spot.landmark())
                                        .put("cause", spot.cause())
                                        .put("count", spot.poses())
                                        .put("share", spot.share())))
                .put(
                        "frames",
                        log.frames().stream()
                                .map(frame -> new Json()
                                        .put("map", frame.level().name())
                                        .put("mismatch", frame.isMismatch())
                                        .put("decided", frame.isDecided())
                                        .put("mirrored", frame.isMirrored())
                                        .put("transform", frame.transform().map(LaneJson::of))
                                        .put("message", frame)));
        if (detail != Detail.BRIEF) {
            json.put("poses", new PoseListJson(log));
        }
    }

    static Json of(GraphFinding finding) {
        return new Json()
                .put("kind", finding.kind())
                .put("problem", finding.isProblem())
                .put("map", finding.level())
                .put("x", finding.place().map(Point::x))
                .put("y", finding.place().map(Point::y))
                .put("value", finding.value())
                .put("message", finding.message());
    }

    static Json of(ReferenceFit fit) {
        return new Json()
                .put("map", fit.level())
                .put("transform", of(fit.transform()))
                .put("residuals", Arrays.stream(fit.residuals()))
                .put("meanSquaredError", fit.meanSquaredError())
                .put("badPair", fit.badPair())
                .put("mirrored", fit.isMirrored());
    }

    static Json of(MergeSettings settings) {
        return new Json()
                .put("waypointDistance", settings.waypointDistance())
                .put("laneDistance", settings.laneDistance())
                .put("minLaneLength", settings.minLaneLength());
    }

    private static Json of(MergeSweep sweep, Detail detail) {
        Json json = new Json()
                .put("hasWindow", sweep.hasWindow())
                .put("lossFreeAbove", sweep.lossFreeAbove())
                .put("unambiguousUpTo", sweep.unambiguousUpTo())
                .put("lastLost", sweep.lastLost())
                .put("firstAmbiguous", sweep.firstAmbiguous())
                .put("horizon", sweep.horizon());
        if (detail != Detail.POSES_AND_STEPS) {
            return json;
        }
        double[] steps = sweep.steps();
        double[] justAbove = Arrays.stream(steps).map(Math::nextUp).toArray();
        return json.put("above", Arrays.stream(steps))
                .put("lost", Arrays.stream(sweep.lostShares(justAbove)))
                .put("ambiguous", Arrays.stream(sweep.ambiguousShares(justAbove)));
    }

    private static Json of(LaneProjection near) {
        Lane lane = near.lane();
        return new Json()
                .put("lane", lane.index())
                .put(
                        "entry",
                        place(
                                new Json().put("waypoint", lane.entry().index()),
                                lane.entry().position()))
                .put(
                        "exit",
                        place(
                                new Json().put("waypoint", lane.exit().index()),
                                lane.exit().position()))
                .put("factor", near.factor())
                .put("distanceToLine", near.distanceToLine())
                .put("distance", near.distance());
    }

    private static Json of(Similarity transform) {
        return new Json()
                .put("rotation", transform.rotation().yaw())
                .put("scale", transform.scale())
                .put(
                        "translation",
                        List.of(
                                transform.translation().x(),
                                transform.translation().y()));
    }

    private static Json shares(Json json, LogShares shares) {
        Map<PoseCause, Integer> counts = new EnumMap<>(PoseCause.class);
        Arrays.stream(PoseCause.values())
                .filter(cause -> shares.poses(cause) > 0)
                .forEach(cause -> counts.put(cause, shares.poses(cause)));
        return json.put("count", shares.poses())
                .put("counts", counts)
                .put("lost", shares.lost())
                .put("ambiguous", shares.share(PoseCause.AMBIGUOUS))
                .put("placedByRetry", shares.placedByRetry());
    }

    static List<Json> starts(List<PlanStart> starts) {
        return starts.stream()
                .map(start -> new Json()
                        .put("waypoint", start.waypoint())
                        .put("lane", start.lane())
                        .put("hasLocation", start.hasLocation()))
                .toList();
    }

    private static Json place(Json json, Point point) {
        return json.put("x", point.x()).put("y", point.y());
    }
}
