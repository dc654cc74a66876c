package io.github.navlab.cli;

import io.github.navlab.geometry.Point;
import io.github.navlab.replay.CellHistory;
import io.github.navlab.replay.DecaySweep;
import io.github.navlab.replay.FalseMark;
import io.github.navlab.replay.Ghost;
import io.github.navlab.replay.MarksLost;
import io.github.navlab.replay.Replay;
import io.github.navlab.replay.ReplayComparison;
import io.github.navlab.replay.ReplaySnapshot;
import io.github.navlab.replay.ReplayedSource;
import java.util.List;

/** The JSON of {@code replay}. */
final class ReplayJson {
    private ReplayJson() {}

    /** The keys of one run. */
    static Json put(Json json, Replay replay) {
        return json.put("startStampNanoseconds", Long.toString(replay.startStamp()))
                .put("duration", rounded(replay.duration()))
                .put("updates", replay.times().length)
                .put("updatesSkipped", replay.skippedUpdates())
                .put("ghostCount", replay.ghostCount())
                .put("ghostCellSeconds", rounded(replay.ghostTime()))
                .put("ghosts", replay.ghosts().stream().map(ReplayJson::of))
                .put("falseMarks", replay.falseMarks().stream().map(ReplayJson::of))
                .put("sources", replay.sources().stream().map(ReplayJson::of))
                .put("snapshots", replay.snapshots().stream().map(ReplayJson::of));
    }

    static Json of(ReplayComparison change) {
        return new Json()
                .put("set", change.changes())
                .put("needsLaserFilter", change.needsLaserFilter())
                .put("ghostCellSecondsBefore", rounded(change.before().ghostTime()))
                .put("ghostCellSecondsAfter", rounded(change.after().ghostTime()))
                .put("lost", change.lost().map(ReplayJson::of));
    }

    static Json of(DecaySweep sweep) {
        return new Json()
                .put("layer", sweep.layer())
                .put("shortestSafeDecay", sweep.shortestSafe().decay())
                .put(
                        "steps",
                        sweep.steps().stream()
                                .map(step -> new Json()
                                        .put("decay", step.decay())
                                        .put("ghostCount", step.ghosts())
                                        .put("ghostCellSeconds", rounded(step.ghostTime()))
                                        .put("lost", of(step.lost()))));
    }

    static Json of(CellHistory cell) {
        return at(cell.centre())
                .put("secondsFromStart", rounded(cell.time()))
                .put("state", cell.state())
                .put(
                        "mark",
                        cell.marking()
                                .map(mark -> new Json()
                                        .put("source", mark.source())
                                        .put("topic", mark.topic())
                                        .put("message", mark.message())
                                        .put("markedAt", mark.time())
                                        .put("height", rounded(mark.point().z()))))
                .put(
                        "nearestRay",
                        cell.nearestRay()
                                .map(ray -> new Json()
                                        .put("source", ray.source())
                                        .put("secondsFromStart", ray.time())
                                        .put("distance", rounded(ray.distance()))));
    }

    private static Json of(Ghost ghost) {
        return at(ghost.position())
                .put("cells", ghost.cells())
                .put("markedAt", ghost.markedAt())
                .put("goneAt", rounded(ghost.goneAt()))
                .put("seconds", rounded(ghost.seconds()))
                .put("layer", ghost.layer())
                .put("source", ghost.source())
                .put("inTheWay", ghost.wasInTheWay())
                .put("cause", ghost.cause())
                .put("parameter", ghost.parameter().isEmpty() ? null : ghost.parameter())
                .put("line", ghost.line())
                .put("explanation", ghost.explanation());
    }

    private static Json of(FalseMark mark) {
        return at(mark.position())
                .put("kind", mark.kind())
                .put("source", mark.source())
                .put("cells", mark.cells())
                .put("cellSeconds", rounded(mark.cellSeconds()))
                .put("explanation", mark.explanation());
    }

    private static Json of(ReplayedSource source) {
        return new Json()
                .put("name", source.name())
                .put("layer", source.layer())
                .put("topic", source.topic().isEmpty() ? null : source.topic())
                .put("messages", source.messages())
                .put("used", source.used())
                .put("dropped", source.dropped())
                .put("marked", source.hasMarked())
                .put(
                        "pointsLost",
                        source.losses().stream()
                                .map(loss -> new Json()
                                        .put("reason", loss.reason())
                                        .put("parameter", loss.parameter().isEmpty() ? null : loss.parameter())
                                        .put("points", loss.points())));
    }

    private static Json of(ReplaySnapshot snapshot) {
        return new Json()
                .put("secondsFromStart", rounded(snapshot.time()))
                .put(
                        "robot",
                        List.of(
                                snapshot.robot().x(),
                                snapshot.robot().y(),
                                snapshot.robot().yaw()))
                .put("origin", pair(snapshot.costs().origin()))
                .put("lethal", snapshot.costs().lethalCells().stream().map(ReplayJson::pair));
    }

    private static Json of(MarksLost lost) {
        return new Json()
                .put("realCells", lost.realCells())
                .put("realCellSeconds", rounded(lost.realCellSeconds()))
                .put(
                        "nearestReal",
                        lost.nearest().isPresent() ? rounded(lost.nearest().getAsDouble()) : null)
                .put("lastingCells", lost.lastingCells())
                .put("unseenCells", lost.unseenCells())
                .put("unseenCellSeconds", rounded(lost.unseenCellSeconds()));
    }

    private static Json at(Point point) {
        return new Json().put("x", rounded(point.x())).put("y", rounded(point.y()));
    }

    private static List<Double> pair(Point point) {
        return List.of(rounded(point.x()), rounded(point.y()));
    }

    /** To a millionth, which removes the noise of adding up cells and periods. */
    private static double rounded(double value) {
        return Math.rint(value * 1e6) / 1e6 + 0.0;
    }
}
