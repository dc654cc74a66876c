package io.github.navlab.cli;

import io.github.navlab.geometry.Point;
import io.github.navlab.lanes.FrameFit;
import io.github.navlab.lanes.Hotspot;
import io.github.navlab.lanes.LaneDistanceAdvice;
import io.github.navlab.lanes.LogDiagnosis;
import io.github.navlab.lanes.LogShares;
import io.github.navlab.lanes.MergeSweep;
import io.github.navlab.lanes.NavLevel;
import io.github.navlab.lanes.OffGraphStretch;
import io.github.navlab.lanes.PoseCause;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The JSON of {@code navlab locate --poses}. */
final class LogJson {
    private static final int STRETCHES_IF_BRIEF = 100;

    /** Which of the lists that grow with a log are written. */
    enum Detail {
        BRIEF,
        POSES,
        POSES_AND_STEPS
    }

    private LogJson() {}

    static void describe(Json json, LogDiagnosis log, Detail detail, UnaryOperator<String> withFlags) {
        long stretches = detail == Detail.BRIEF ? STRETCHES_IF_BRIEF : Long.MAX_VALUE;
        LaneDistanceAdvice advice = log.advice();
        json.put("cause", log.log().size() == 0 ? null : log.cause())
                .put("finding", log.finding())
                .put("incidents", log.incidents().stream().map(LogJson::of))
                .put(
                        "savedByRetry",
                        log.savedByRetry().stream().limit(stretches).map(LogJson::of))
                .put(
                        "advice",
                        new Json()
                                .put("laneDistance", advice.laneDistance())
                                .put("leastLaneDistance", advice.leastLaneDistance())
                                .put("change", advice.isChange())
                                .put("outlierShare", advice.outlierShare())
                                .put("graphAmbiguousAbove", advice.graphAmbiguousAbove())
                                .put("configLines", advice.configLines())
                                .put("message", advice.finding())
                                .put(
                                        "outliers",
                                        advice.outliers().stream()
                                                .limit(stretches)
                                                .map(LogJson::of)))
                .put("levels", log.graph().levels().stream().map(NavLevel::name))
                .put("settings", LaneJson.of(log.settings()))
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
                .put("hotspots", log.hotspots().stream().map(LogJson::of))
                .put(
                        "frames",
                        log.frames().stream()
                                .map(frame -> of(frame).put("message", withFlags.apply(frame.toString()))));
        if (detail != Detail.BRIEF) {
            json.put("poses", new PoseListJson(log));
        }
    }

    private static Json of(OffGraphStretch stretch) {
        return new Json()
                .put("robot", stretch.robot().isEmpty() ? null : stretch.robot())
                .put("map", stretch.level())
                .put("start", stretch.start())
                // To the microsecond: a difference of two times since 1970 is no finer.
                .put("seconds", Math.rint(1e6 * stretch.seconds().orElse(Double.NaN)) / 1e6)
                .put("x", stretch.place().map(Point::x))
                .put("y", stretch.place().map(Point::y))
                .put("distance", stretch.distance())
                .put("cause", stretch.cause())
                .put("end", stretch.end())
                .put("over", stretch.isOver())
                .put("refused", stretch.isRefusal())
                .put("acrossWall", stretch.isAcrossWall())
                .put("restsOnOnePose", stretch.restsOnOnePose())
                .put("pose", stretch.farthestPose());
    }

    private static Json of(Hotspot spot) {
        return LaneJson.place(new Json().put("map", spot.level()), spot.centre())
                .put("near", spot.landmark())
                .put("cause", spot.cause())
                .put("count", spot.poses())
                .put("share", spot.share());
    }

    private static Json of(FrameFit frame) {
        return new Json()
                .put("map", frame.level().name())
                .put("mismatch", frame.isMismatch())
                .put("decided", frame.isDecided())
                .put("restsOnOnePose", frame.restsOnOnePose())
                .put("mirrored", frame.isMirrored())
                .put("transform", frame.transform().map(LaneJson::of));
    }

    private static Json of(MergeSweep sweep, Detail detail) {
        Json json = new Json()
                .put("hasWindow", sweep.hasWindow())
                .put("lossFreeAbove", sweep.lossFreeAbove())
                .put("unambiguousUpTo", sweep.unambiguousUpTo())
                .put("lastLost", sweep.lastLost() < 0 ? null : sweep.lastLost())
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

    private static Json shares(Json json, LogShares shares) {
        Map<PoseCause, Integer> counts = new EnumMap<>(PoseCause.class);
        Arrays.stream(PoseCause.values())
                .filter(cause -> shares.poses(cause) > 0)
                .forEach(cause -> counts.put(cause, shares.poses(cause)));
        // A log without a position has no shares.
        double unit = shares.poses() == 0 ? Double.NaN : 1;
        return json.put("count", shares.poses())
                .put("counts", counts)
                .put("lost", unit * shares.lost())
                .put("ambiguous", unit * shares.share(PoseCause.AMBIGUOUS))
                .put("placedByRetry", unit * shares.placedByRetry())
                .put("lostAfterRetries", unit * shares.lostAfterRetries())
                .put("acrossWall", unit * shares.acrossWall());
    }
}
