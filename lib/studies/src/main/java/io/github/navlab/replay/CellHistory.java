package io.github.navlab.replay;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** One cell of a replay at one time: which message marked it, and how near a clearing ray has come since. Immutable. */
public final class CellHistory extends Result {
    /** What the cell is. */
    public enum State {
        NEVER_MARKED,
        /** It was marked, and the layer has removed the mark. */
        CLEARED,
        /** A layer holds a mark, but the cell is not lethal: it is under the footprint, or below the mark threshold. */
        NOT_LETHAL,
        /** It is lethal, and the sensor sees something there. */
        OCCUPIED,
        /** It is lethal, and no sensor has looked there again. */
        UNSEEN,
        /** It is lethal, and the sensors have shown that nothing is there. */
        GHOST,
        FLOOR,
        BODY,
        /** Only the static layer makes it lethal. */
        IN_THE_MAP,
        OUTSIDE_WINDOW
    }

    /** The last mark: message number {@code message} of its topic, counted from 1, with its time and its point. */
    public record Marking(String layer, String source, String topic, long message, double time, Vector3 point) {}

    /** The metres from the marked point to the nearest clearing ray since: in 3-D in a VoxelLayer, else from above. */
    public record NearestRay(String source, double time, double distance) {}

    /** A beam over or under the cell. It clears for {@code reach} metres at most, which is 0 if Nav2 does not use it. */
    public record Ray(String source, Vector3 from, Vector3 to, boolean hasReturn, double reach) {}

    record Status(Point centre, double time, State state, double since, String reason) {}

    record SideView(List<Vector3> marks, List<Ray> rays) {}

    private final Status status;
    private final Optional<Marking> marking;
    private final Optional<NearestRay> nearestRay;
    private final SideView view;
    private final List<Path> inputs;

    CellHistory(
            Status status,
            Optional<Marking> marking,
            Optional<NearestRay> nearestRay,
            SideView view,
            List<Path> inputs) {
        this.status = status;
        this.marking = marking;
        this.nearestRay = nearestRay;
        this.view = view;
        this.inputs = inputs;
    }

    public Point centre() {
        return status.centre;
    }

    /** The time of the update that is described, in seconds from the start. */
    public double time() {
        return status.time;
    }

    public State state() {
        return status.state;
    }

    /** Empty if no source has marked the cell. */
    public Optional<Marking> marking() {
        return marking;
    }

    /** Empty if the layer has cast no clearing ray since the mark. STVL never casts one. */
    public Optional<NearestRay> nearestRay() {
        return nearestRay;
    }

    /** The marked points that the layers last held in this cell, one for each height. */
    public List<Vector3> marks() {
        return view.marks;
    }

    /** Beams of each source's newest message towards the cell. */
    public List<Ray> rays() {
        return view.rays;
    }

    @Override
    public Summary summary() {
        String since = Text.measured(status.since) + " s";
        String what = switch (state()) {
            case NEVER_MARKED -> "has never been marked";
            case CLEARED -> "is not lethal: its mark was removed at " + since;
            case NOT_LETHAL ->
                "is marked but not lethal: the mark is new, under the footprint, or below mark_threshold";
            case OCCUPIED -> "is lethal, and the sensor sees something there";
            case UNSEEN -> "is lethal and unseen: no sensor has shown since " + since + " that it is empty";
            case GHOST -> "is lethal, but has been seen to be empty since " + since;
            case FLOOR -> "is lethal, and holds only the floor";
            case BODY -> "is lethal, and holds only the robot's own body";
            case IN_THE_MAP -> "is lethal in the map";
            case OUTSIDE_WINDOW -> "is outside the costmap's window";
        };
        Summary summary = new Summary("At " + Text.number(time()) + " s the cell at "
                + Text.position(centre().x(), centre().y()) + " " + what + ".");
        marking.ifPresent(mark -> summary.line(Text.format(
                        "Message %,d of %s marked it last, at %s s, with a point at a height of %s m (source %s).",
                        mark.message,
                        mark.topic,
                        Text.number(mark.time),
                        Text.coordinate(mark.point.z()),
                        Text.quote(mark.source)))
                .line(nearestRay
                        .map(ray -> Text.format(
                                "Since then, the nearest clearing ray passed %s m from that point (source %s, at %s s).",
                                Text.coordinate(ray.distance), Text.quote(ray.source), Text.number(ray.time)))
                        .orElse("Since then, its layer has cast no clearing ray.")));
        return status.reason.isEmpty() ? summary : summary.line(status.reason);
    }

    @Override
    public List<Path> inputs() {
        return inputs;
    }
}
