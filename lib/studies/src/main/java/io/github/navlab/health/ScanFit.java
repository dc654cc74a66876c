package io.github.navlab.health;

import io.github.navlab.geometry.PlanarPose;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * One scan against the map. Seconds, metres and radians, in the map's frame.
 *
 * @param time the scan's stamp
 * @param pose where the localiser reported the robot to be
 * @param returns the number of ranges from {@code range_min} up to {@code range_max}
 * @param agreement the share of the returns within 0.1 m of the centre of an occupied cell
 * @param shownOffset as much of the {@link #offset} as the scan shows; in a corridor, its part along the corridor is 0
 * @param openDirection the direction of a corridor, from −π/2 to π/2
 * @param correctedAgreement the agreement once {@code shownOffset} is added; NaN without one
 */
public record ScanFit(
        double time,
        PlanarPose pose,
        int returns,
        double agreement,
        ScanVerdict verdict,
        Optional<PlanarPose> shownOffset,
        OptionalDouble openDirection,
        double correctedAgreement) {
    /** To compare a turn with a shift, the turn counts by how far it moves a point at this distance, in metres. */
    static final double LEVER = 2;

    /**
     * What to add to the reported x, y and yaw so that the scan fits the map: the estimate of the localisation error,
     * with its sign reversed. Empty unless the scan shows all three.
     */
    public Optional<PlanarPose> offset() {
        return shownOffset.filter(offset -> verdict == ScanVerdict.MATCHED);
    }

    /** The length of the {@link #offset}; NaN without one. */
    public double positionError() {
        return offset().map(offset -> offset.position().length()).orElse(Double.NaN);
    }

    /** The larger of an offset's shift and its turn, in metres. */
    static double size(PlanarPose offset) {
        return Math.max(offset.position().length(), LEVER * Math.abs(offset.yaw()));
    }

    /** What to add to {@code from} to get {@code to}. */
    static PlanarPose difference(PlanarPose to, PlanarPose from) {
        return new PlanarPose(to.x() - from.x(), to.y() - from.y(), PlanarPose.wrap(to.yaw() - from.yaw()));
    }
}
