package io.github.navlab.lanes;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.navlab.Fixtures;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Similarity;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** EasyFullControl's update at its defaults: 0.001 m to a waypoint and 0.3 m to a lane. */
class LocationUpdateTest {
    private static final MergeSettings SETTINGS = MergeSettings.defaults();

    @TempDir
    Path folder;

    private NavGraph graph(String vertices, String lanes) {
        return NavGraph.read(Fixtures.write(
                folder,
                "graph.yaml",
                "lifts: {up: {position: [4, 9, 0], dims: [0.5, 1]}}\nlevels: {L1: {vertices: [" + vertices
                        + "], lanes: [" + lanes + "]}}\n"));
    }

    private static PlanStart along(int lane, int exit) {
        return new PlanStart(exit, OptionalInt.of(lane), true);
    }

    private static PlanStart laneless(int waypoint) {
        return new PlanStart(waypoint, OptionalInt.empty(), true);
    }

    private static List<PlanStart> idle(NavGraph graph, double x, double y) {
        return graph.update("L1", new Point(x, y), SETTINGS, NavCommand.idle()).starts();
    }

    @Test
    void whatIsTrackedComesBeforeTheSearch() {
        NavGraph tee = graph("[0, 0], [4, 0], [4, 4], [8, 0]", "[0, 1], [1, 2], [1, 0], [1, 3]");
        assertThat(tee.update("L1", new Point(4, 0), SETTINGS.withClosedLanes(1), NavCommand.along(tee, 0))
                        .starts())
                .containsExactly(laneless(1), along(2, 0), along(3, 3));
        assertThat(tee.update("L1", new Point(3.9, 0.2), SETTINGS, NavCommand.along(tee, 0))
                        .starts())
                .containsExactly(along(0, 1), along(2, 0));
        assertThat(tee.update("L1", new Point(3.9, 0.2), SETTINGS, NavCommand.along(tee, 0, 1))
                        .starts())
                .containsExactly(along(1, 2));
        assertThat(tee.update("L1", new Point(2, 0), SETTINGS, NavCommand.idle().withLanes(4))
                        .status())
                .isEqualTo(LocationUpdate.Status.NO_UPDATE);
        assertThat(tee.update("L1", new Point(2, 0), SETTINGS, NavCommand.idle())
                        .placedByRetry())
                .isFalse();
    }

    @Test
    void aStartMovesDownAStackUnlessItLoopsOrIsTooFar() {
        assertThat(idle(graph("[0, 0], [0, 0], [4, 0]", "[0, 1], [1, 2]"), 2, 0.1))
                .containsExactly(laneless(0));
        assertThat(idle(graph("[0, 0], [0, 0], [4, 0]", "[0, 1], [1, 2], [1, 0]"), 2, 0.1))
                .containsExactly(along(1, 2));
        assertThat(idle(graph("[0, 0, {merge_radius: 1}], [0, 0], [4, 0]", "[0, 1], [1, 2]"), 2, 0.1))
                .isEmpty();
    }

    @Test
    void aLanelessStartNeedsPoseAndWaypointOnOneSideOfTheCabinWall() {
        NavGraph inside = graph("[0, 9], [4, 9, {lift: up}]", "[0, 1]");
        assertThat(idle(inside, 4.25, 9.5)).containsExactly(laneless(1));
        assertThat(idle(inside, 4.26, 9)).isEmpty();
        assertThat(idle(inside, 4.1, 9.51)).isEmpty();
        assertThat(idle(inside.transformed(Similarity.planar(2, 0, new Point(0, 0))), 8.45, 18.9))
                .containsExactly(laneless(1));
        NavGraph outside = graph("[0, 9], [3.6, 9]", "[0, 1]");
        assertThat(idle(outside, 3.7, 9)).containsExactly(laneless(1));
        assertThat(idle(outside, 3.8, 9)).isEmpty();
    }

    @Test
    void aStackAndItsRadiusIncludeTheirLimits() {
        assertThat(idle(graph("[0, 0], [0.001, 0], [4, 0]", "[0, 1], [1, 2]"), 2, 0.1))
                .containsExactly(laneless(0));
        assertThat(idle(graph("[0, 0, {merge_radius: 2}], [0, 0], [4, 0]", "[0, 1], [1, 2]"), 2, 0))
                .containsExactly(laneless(0));
    }
}
