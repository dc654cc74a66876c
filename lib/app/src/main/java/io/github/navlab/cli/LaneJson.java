package io.github.navlab.cli;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.lanes.GraphFinding;
import io.github.navlab.lanes.Lane;
import io.github.navlab.lanes.LaneProjection;
import io.github.navlab.lanes.LocationUpdate;
import io.github.navlab.lanes.MergeSettings;
import io.github.navlab.lanes.NavLevel;
import io.github.navlab.lanes.PlanStart;
import io.github.navlab.lanes.PoseCause;
import io.github.navlab.lanes.PoseDiagnosis;
import io.github.navlab.lanes.ReferenceFit;
import io.github.navlab.lanes.Waypoint;
import java.util.Arrays;
import java.util.List;

/** The JSON of {@code navlab locate} for a pose and for an audit. {@link LogJson} has that of a log. */
final class LaneJson {
    private LaneJson() {}

    static void describe(Json json, PoseDiagnosis pose) {
        LocationUpdate update = pose.update();
        json.put("starts", starts(pose.starts()))
                .put("finding", pose.finding())
                .put("distance", pose.distance())
                .put("acrossWall", pose.isAcrossWall())
                .put("restsOnOnePose", pose.cause() == PoseCause.FRAME_MISMATCH)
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

    static Json of(GraphFinding finding) {
        return new Json()
                .put("kind", finding.kind())
                .put("problem", finding.isProblem())
                .put("stopsAdapter", finding.stopsAdapter())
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
                .put("swappedPairs", fit.swappedPairs())
                .put("mirrored", fit.isMirrored());
    }

    static Json of(MergeSettings settings) {
        return new Json()
                .put("waypointDistance", settings.waypointDistance())
                .put("laneDistance", settings.laneDistance())
                .put("minLaneLength", settings.minLaneLength())
                .put("retries", settings.retries());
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

    static Json of(Similarity transform) {
        return new Json()
                .put("rotation", transform.rotation().yaw())
                .put("scale", transform.scale())
                .put(
                        "translation",
                        List.of(
                                transform.translation().x(),
                                transform.translation().y()));
    }

    static List<Json> starts(List<PlanStart> starts) {
        return starts.stream()
                .map(start -> new Json()
                        .put("waypoint", start.waypoint())
                        .put("lane", start.lane())
                        .put("hasLocation", start.hasLocation()))
                .toList();
    }

    static Json place(Json json, Point point) {
        return json.put("x", point.x()).put("y", point.y());
    }
}
