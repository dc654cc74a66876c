package io.github.navlab.costmap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.maps.OccupancyMap;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SensingGeometryTest {
    private static final Scene WALL = Scene.of(SceneObject.box(new Point(3, 0), 2, 20, 9));

    private static void assertPoints(SensorCloud cloud, Vector3... expected) {
        assertThat(cloud.points()).hasSameSizeAs(expected);
        for (Vector3 point : expected) {
            assertThat(cloud.points()).anyMatch(found -> found.distanceTo(point) < 1e-6);
        }
    }

    @Test
    void beamsLieInTheMiddlesOfEqualSectors() {
        PlanarLidar lidar = PlanarLidar.defaults().withBeams(3, Math.toRadians(135));
        assertPoints(
                lidar.sense(WALL, 0, PlanarPose.ORIGIN),
                new Vector3(2, -2, 0.2),
                new Vector3(2, 0, 0.2),
                new Vector3(2, 2, 0.2));
        assertPoints(lidar.withRange(0.1, 2).sense(WALL, 0, PlanarPose.ORIGIN), new Vector3(2, 0, 0.2));
        assertPoints(
                lidar.withRange(2.1, 3).sense(WALL, 0, PlanarPose.ORIGIN),
                new Vector3(2, -2, 0.2),
                new Vector3(2, 2, 0.2));
    }

    /** The image plane, 2 m off, is 4 m wide and 2 m high. */
    @Test
    void pixelsLieInTheMiddlesOfEqualTiles() {
        DepthCamera camera = DepthCamera.defaults()
                .withMount(0, 0, 1)
                .withRange(0.1, 5)
                .withPixels(2, 2)
                .withFieldOfView(Math.PI / 2, 2 * Math.atan(0.5));
        assertPoints(
                camera.sense(WALL, 0, PlanarPose.ORIGIN),
                new Vector3(2, 1, 1.5),
                new Vector3(2, -1, 1.5),
                new Vector3(2, 1, 0.5),
                new Vector3(2, -1, 0.5));
    }

    @Test
    void aCameraTippedFurtherThanItKnowsSeesARaisedFloor() {
        DepthCamera camera =
                DepthCamera.defaults().withMount(0, 0, 0.5).withPixels(1, 1).withPitchError(Math.PI / 6);
        assertPoints(camera.sense(Scene.of(), 0, PlanarPose.ORIGIN), new Vector3(1, 0, 0.5));
    }

    @Test
    void anObjectIsMeasuredToItsSide() {
        SceneObject box = SceneObject.box(new Point(1, 2), 4, 2, 1);
        assertThat(box.distanceTo(new Point(6, 7), 0)).isEqualTo(5);
        assertThat(SceneObject.person(new Point(1, 2)).distanceTo(new Point(4, 6), 0))
                .isCloseTo(4.8, within(1e-12));
        assertThat(box.outline(0)).map(Point::toString).containsExactly("(3, 3)", "(-1, 3)", "(-1, 1)", "(3, 1)");
        assertThat(SceneObject.person(new Point(0, 0)).outline(0)).allMatch(p -> Math.abs(p.length() - 0.2) < 1e-12);
    }

    @Test
    void aGridsCellsAndAreasAreInMetres() {
        CostmapSettings settings = CostmapSettings.defaults().withLayer("map", LayerKind.STATIC);
        Costmap costmap = Costmap.of(
                settings, OccupancyMap.of(4, 3, 0.5, new Point(-1, 2), (i, j) -> j < 2 ? 0 : i == 0 ? 99 : 100));
        costmap.update(0, PlanarPose.ORIGIN);
        CostGrid costs = costmap.costs();
        assertThat(costs.blockedArea()).isEqualTo(1);
        assertThat(List.of(costs.column(0.75), costs.row(3.25), costs.column(-1.1), costs.row(1.9)))
                .containsExactly(3, 2, -1, -1);
        assertThat(Stream.of(new Point(-1, 2), new Point(1, 2), new Point(0, 3.5), new Point(-1.1, 2))
                        .map(costs::contains))
                .containsExactly(true, false, false, false);
        assertThat(costs.cost(new Point(-1, 2))).isZero();
    }

    /** The only wall is the map's lower-left cell, and each beam is aimed at the middle of one of its sides. */
    @ParameterizedTest
    @CsvSource({"4.5, 0.75, 1, 0.5", "0.75, 4.5, 0.5, 1", "-3, 0.25, 0, 0.5", "0.25, -3, 0.5, 0"})
    void aBeamFromOutsideTheMapMeetsItsWalls(double x, double y, double hitX, double hitY) {
        Scene scene = Scene.of().withWalls(OccupancyMap.of(3, 3, 1, new Point(0, 0), (i, j) -> i + j == 0 ? 100 : 0));
        PlanarPose robot = new PlanarPose(x, y, Math.atan2(hitY - y, hitX - x));
        assertThat(PlanarLidar.defaults().withBeams(1, 1).sense(scene, 0, robot).points())
                .singleElement()
                .matches(p -> p.xy().distanceTo(new Point(hitX, hitY)) < 1e-3);
    }

    @Test
    void aCameraMayLookStraightDown() {
        DepthCamera camera =
                DepthCamera.defaults().withMount(2, 0, 1).withPixels(1, 1).withFloorPoints();
        assertPoints(camera.withPitch(Math.PI / 2).sense(Scene.of(), 0, PlanarPose.ORIGIN), new Vector3(2, 0, 0));
    }

    @Test
    void refusesAViewOrAnImageThatCannotBe() {
        DepthCamera camera = DepthCamera.defaults();
        for (double angle : new double[] {0, Math.PI}) {
            assertThatThrownBy(() -> camera.withFieldOfView(angle, 1)).hasMessageContaining("between 0 and π");
            assertThatThrownBy(() -> camera.withFieldOfView(1, angle)).hasMessageContaining("between 0 and π");
        }
        assertThatThrownBy(() -> camera.withPixels(3000, 2000)).hasMessageStartingWith("6,000,000 pixels");
        assertThatThrownBy(() -> PlanarLidar.defaults().withBeams(9, 0)).hasMessageContaining("A lidar's view");
    }
}
