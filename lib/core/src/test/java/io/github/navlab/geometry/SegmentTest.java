package io.github.navlab.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.LineSegment;

class SegmentTest {
    @Test
    void theFactorIsNotClamped() {
        Segment lane = new Segment(new Point(0, 0), new Point(2, 0));
        Point beyond = new Point(2.0625, 0.0625);
        assertThat(lane.projectionFactor(beyond)).isEqualTo(1.03125);
        assertThat(lane.projectionFactor(new Point(-1, 5))).isEqualTo(-0.5);
        assertThat(lane.distanceToLine(beyond)).isEqualTo(0.0625);
        assertThat(lane.distanceTo(beyond)).isCloseTo(0.088388, within(1e-6));
    }

    @Test
    void equalEndsHaveADistanceButNoProjection() {
        Segment lift = new Segment(new Point(1, 1), new Point(1, 1));
        assertThat(lift.distanceTo(new Point(4, 5))).isEqualTo(5);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> lift.projectionFactor(new Point(0, 0)))
                .withMessageContaining("(1, 1)");
        assertThatIllegalArgumentException().isThrownBy(() -> lift.distanceToLine(new Point(0, 0)));
    }

    @Property(seed = "1")
    void agreesWithJts(
            @ForAll @DoubleRange(min = -9, max = 9) double x, @ForAll @DoubleRange(min = -9, max = 9) double y) {
        Segment ours = new Segment(new Point(1, -2), new Point(4, 3));
        LineSegment theirs = new LineSegment(1, -2, 4, 3);
        assertThat(ours.projectionFactor(new Point(x, y)))
                .isCloseTo(theirs.projectionFactor(new Coordinate(x, y)), within(1e-12));
        assertThat(ours.distanceTo(new Point(x, y))).isCloseTo(theirs.distance(new Coordinate(x, y)), within(1e-12));
        assertThat(ours.distanceToLine(new Point(x, y)))
                .isCloseTo(theirs.distancePerpendicular(new Coordinate(x, y)), within(1e-12));
    }
}
