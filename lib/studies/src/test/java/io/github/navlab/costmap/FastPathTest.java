package io.github.navlab.costmap;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.navlab.core.Frustum;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.maps.OccupancyMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each short cut, on random input, against the slow and obvious way. */
class FastPathTest {
    private final Random random = new Random(1);

    @Test
    void inflationEqualsTheNearestLethalCell() {
        for (int trial = 0; trial < 60; trial++) {
            double density = Math.pow(10, -random.nextDouble(0.3, 2.7));
            OccupancyMap map = OccupancyMap.of(
                    random.nextInt(1, 40),
                    random.nextInt(1, 40),
                    0.0625,
                    new Point(0, 0),
                    (i, j) -> random.nextDouble() < density ? 100 : random.nextDouble() < 0.02 ? -1 : 0);
            int radius = random.nextInt(1, 30);
            boolean overUnknown = random.nextBoolean();
            boolean aroundUnknown = random.nextBoolean();
            CostmapSettings settings = Robots.inflated(
                            CostmapSettings.defaults().withLayer("map", LayerKind.STATIC))
                    .with("track_unknown_space", true)
                    .with("inflation.custom_inscribed_radius", 0.15)
                    .with("inflation.inflate_unknown", overUnknown)
                    .with("inflation.inflate_around_unknown", aroundUnknown)
                    .with("inflation.inflation_radius", radius * 0.0625);
            Costmap costmap = Costmap.of(settings, map);
            costmap.update(0, PlanarPose.ORIGIN);
            int width = map.width();
            int[] sources = IntStream.range(0, width * map.height())
                    .filter(c -> map.occupancy(c % width, c / width) == 100
                            || (aroundUnknown && map.occupancy(c % width, c / width) == -1))
                    .toArray();
            int[] expected = new int[width * map.height()];
            for (int cell = 0; cell < expected.length; cell++) {
                double d = Double.POSITIVE_INFINITY;
                for (int source : sources) {
                    int di = source % width - cell % width;
                    int dj = source / width - cell / width;
                    d = Math.min(d, Math.sqrt(di * di + dj * dj));
                }
                int cost = d > radius
                        ? 0
                        : d == 0 ? 254 : d * 0.0625 <= 0.15 ? 253 : (int) (252 * Math.exp(-3 * (d * 0.0625 - 0.15)));
                boolean staysUnknown =
                        map.occupancy(cell % width, cell / width) == -1 && cost < (overUnknown ? 1 : 253);
                expected[cell] = staysUnknown ? 255 : cost;
            }
            assertThat(cells(costmap.costs())).isEqualTo(expected);
        }
    }

    @Test
    void theDirtyBoxMissesNothing() {
        OccupancyMap map =
                OccupancyMap.of(90, 70, 0.05, new Point(-2, -2), (i, j) -> i % 89 == 0 || j % 69 == 0 ? 100 : 0);
        for (int trial = 0; trial < 8; trial++) {
            CostmapSettings mapped = CostmapSettings.defaults()
                    .with("rolling_window", trial % 2 == 0)
                    .with("track_unknown_space", trial % 4 < 2)
                    .withLayer("map", LayerKind.STATIC);
            CostmapSettings settings =
                    Robots.inflated(Robots.withStvl(Robots.withLidar(mapped))).with("cam.voxel_decay", 1);
            // A layer that does nothing after the inflation makes each update recompute the whole grid.
            Costmap whole =
                    Costmap.of(settings.withLayer("idle", LayerKind.INFLATION).with("idle.inflation_radius", 0), map);
            Costmap boxed = Costmap.of(settings, map);
            PlanarPose robot = PlanarPose.ORIGIN;
            for (int k = 0; k < 40; k++) {
                robot = random.nextInt(3) == 0 ? robot.times(new PlanarPose(0.1, 0, random.nextGaussian())) : robot;
                List<Vector3> point = List.of(new Vector3(random.nextDouble(-1, 1), random.nextDouble(-1, 1), 0.1));
                SensorCloud cloud = SensorCloud.of(k * 0.2, robot.toPose(), point);
                boolean lidar = random.nextBoolean();
                for (Costmap costmap : List.of(whole, boxed)) {
                    costmap.observe(lidar ? "lidar" : "cam", lidar ? "scan" : "depth", cloud);
                    costmap.update(k * 0.2, robot);
                }
                assertThat(cells(boxed.costs())).isEqualTo(cells(whole.costs()));
            }
        }
    }

    @Test
    void queuedExpiryEqualsSweepingEveryVoxel() {
        CostmapSettings settings = Robots.STVL
                .with("width", 1)
                .with("height", 1)
                .with("resolution", 0.125)
                .with("cam.voxel_size", 0.125)
                .with("cam.voxel_decay", 1.3)
                .with("cam.mark_threshold", 2)
                .with("cam.update_footprint_enabled", false)
                .with("cam.observation_sources", "depth view")
                .with("cam.depth.filter", "none")
                .with("cam.depth.obstacle_range", 9)
                .with("cam.view.marking", false)
                .with("cam.view.clearing", true)
                .with("cam.view.clear_after_reading", true)
                .with("cam.view.decay_acceleration", 2);
        Frustum frustum = StvlDecay.frustum(settings.block("cam.view"), Robots.CAMERA_POSE);
        Costmap costmap = Costmap.of(settings);
        Map<Vector3, Double> stamps = new HashMap<>();
        double now = 0;
        for (int k = 0; k < 300; k++) {
            now += random.nextDouble(0, 0.4);
            boolean viewed = random.nextInt(4) == 0;
            Map<Point, Integer> columns = new HashMap<>();
            for (Vector3 voxel : List.copyOf(stamps.keySet())) {
                double age = now - stamps.getOrDefault(voxel, 0.0);
                double loss = viewed && frustum.holds(voxel) ? 2 * age * age * age / 6 : 0;
                if (1.3 - age - loss < 0) {
                    stamps.remove(voxel);
                } else {
                    stamps.merge(voxel, -loss, Double::sum);
                    columns.merge(voxel.xy(), 1, Integer::sum);
                }
            }
            List<Vector3> points = IntStream.range(0, random.nextInt(100))
                    .mapToObj(n -> new Vector3(
                                    random.nextInt(-4, 10) + 0.5,
                                    random.nextInt(-6, 6) + 0.5,
                                    random.nextInt(-1, 2) + 0.5)
                            .times(0.125))
                    .toList();
            for (Vector3 point : points) {
                stamps.put(point, now);
            }
            costmap.observe("cam", "depth", SensorCloud.of(now, Robots.CAMERA_POSE, points));
            if (viewed) {
                costmap.observe("cam", "view", SensorCloud.of(now, Robots.CAMERA_POSE, List.of()));
            }
            costmap.update(now, new PlanarPose(k / 3 % 5 * 0.2, -k / 7 % 3 * 0.2, 0));
            Set<Point> lethal = new HashSet<>(columns.keySet());
            lethal.removeIf(column ->
                    columns.getOrDefault(column, 0) < 2 || !costmap.costs().contains(column));
            assertThat(Set.copyOf(costmap.voxels())).isEqualTo(stamps.keySet());
            assertThat(Set.copyOf(costmap.costs().lethalCells())).isEqualTo(lethal);
        }
    }

    @Test
    void multiplyingIndexesVoxelsAsDividingDoes() {
        for (float size : new float[] {0.05f, 0.025f, 0.1f, 0.25f, 0.03f}) {
            VoxelKeys keys = new VoxelKeys(size);
            for (int n = 0; n < 6000; n++) {
                float edge = (n < 3000 ? n / 3 - 500 : random.nextInt(-8_000_000, 8_000_000)) * size;
                float x = n % 3 == 0 ? edge : n % 3 == 1 ? Math.nextUp(edge) : Math.nextDown(edge);
                int index = (int) ((x < 0 ? (double) x - size : x) / size);
                assertThat(keys.centre(VoxelKeys.key(x, x, -0f, keys.perMetre)))
                        .isEqualTo(new Vector3(index + 0.5, index + 0.5, 0.5).times(size));
            }
        }
    }

    private static int[] cells(CostGrid costs) {
        return IntStream.range(0, costs.width() * costs.height())
                .map(cell -> costs.cost(cell % costs.width(), cell / costs.width()))
                .toArray();
    }
}
