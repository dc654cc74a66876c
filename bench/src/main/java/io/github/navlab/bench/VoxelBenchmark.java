package io.github.navlab.bench;

import io.github.navlab.costmap.Costmap;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.DecayBench;
import io.github.navlab.costmap.DepthCamera;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.costmap.Scene;
import io.github.navlab.costmap.SceneObject;
import io.github.navlab.costmap.SensorCloud;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The decaying voxel layer beside a plain HashMap grid: the 26 s bench, marking a cloud, and an update. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 4, time = 1)
@Fork(1)
public class VoxelBenchmark {
    static final double VOXEL = 0.05;
    private static final double RANGE = 1000;
    private static final double HIGHEST = 3;

    static CostmapSettings stvl(double decay) {
        return CostmapSettings.defaults()
                .with("rolling_window", true)
                .with("resolution", 0.05)
                .withLayer("stvl", LayerKind.STVL)
                .with("stvl.voxel_size", VOXEL)
                .with("stvl.voxel_decay", decay)
                .with("stvl.observation_sources", "camera")
                .with("stvl.camera.obstacle_range", RANGE)
                .with("stvl.camera.min_obstacle_height", -HIGHEST)
                .with("stvl.camera.clear_after_reading", true);
    }

    /** One point in each of {@code count} voxels, from number {@code first} of a slab 500 wide and {@code levels} high. */
    static SensorCloud slab(int first, int count, int levels) {
        List<Vector3> points = IntStream.range(first, first + count)
                .mapToObj(n -> new Vector3(n / levels % 500, Math.floorDiv(n, levels * 500), n % levels))
                .map(corner -> corner.plus(new Vector3(0.5, 0.5, 0.5)).times(VOXEL))
                .toList();
        return SensorCloud.of(0, Pose.IDENTITY, points);
    }

    /** The baseline: each point is tested and stamped, and each sweep visits every voxel. */
    static final class HashMapGrid {
        record Voxel(int i, int j, int k) {}

        /** A record's own hash collides on nearby voxels; this is the usual spatial one. */
        record HashedVoxel(int i, int j, int k) {
            @Override
            public int hashCode() {
                return (i * 73856093) ^ (j * 19349663) ^ (k * 83492791);
            }
        }

        interface KeyMaker {
            Object key(int i, int j, int k);
        }

        final Map<Object, Double> stamps = new HashMap<>();
        private final KeyMaker keys;

        HashMapGrid(KeyMaker keys) {
            this.keys = keys;
        }

        static float[] coordinates(SensorCloud cloud) {
            List<Vector3> points = cloud.points();
            float[] xyz = new float[3 * points.size()];
            for (int p = 0; p < points.size(); p++) {
                xyz[3 * p] = (float) points.get(p).x();
                xyz[3 * p + 1] = (float) points.get(p).y();
                xyz[3 * p + 2] = (float) points.get(p).z();
            }
            return xyz;
        }

        void mark(float[] xyz, Double now) {
            for (int p = 0; p < xyz.length; p += 3) {
                double x = xyz[p];
                double y = xyz[p + 1];
                double z = xyz[p + 2];
                if (Math.abs(z) <= HIGHEST && x * x + y * y + z * z <= RANGE * RANGE) {
                    stamps.put(keys.key(index(x), index(y), index(z)), now);
                }
            }
        }

        void sweep(double now, double decay) {
            stamps.values().removeIf(stamp -> now - stamp > decay);
        }

        private static int index(double coordinate) {
            return (int) Math.floor(coordinate / VOXEL);
        }
    }

    @State(Scope.Thread)
    public static class Bench {
        final CostmapSettings settings =
                stvl(5).with("width", 3).with("height", 3).with("stvl.voxel_size", 0.025);
    }

    /** Simulates 26 s, so 26 ms would be 1,000 times real time. */
    @Benchmark
    public DecayBench bench(Bench bench) {
        return DecayBench.of(bench.settings);
    }

    /** A 640×480 image in which every pixel returns: floor, a person, a box and a wall 4 m off, with 5 mm of noise. */
    @State(Scope.Thread)
    public static class Image {
        final SensorCloud cloud = DepthCamera.defaults()
                .withMount(0, 0, 0.8)
                .withPixels(640, 480)
                .withRange(0.2, 8)
                .withNoise(0.005, 1)
                .withFloorPoints()
                .sense(
                        Scene.of(
                                SceneObject.box(new Point(4.5, 0), 1, 10, 3),
                                SceneObject.box(new Point(2.5, -0.7), 0.6, 0.8, 1),
                                SceneObject.person(new Point(2, 0.5))),
                        0,
                        PlanarPose.ORIGIN);
        final float[] xyz = HashMapGrid.coordinates(cloud);
        final Costmap costmap = Costmap.of(stvl(5));
        final HashMapGrid plain = new HashMapGrid(HashMapGrid.Voxel::new);
        final HashMapGrid tuned = new HashMapGrid(HashMapGrid.HashedVoxel::new);
    }

    /** Marks an empty layer. The time includes the rest of the update. */
    @Benchmark
    public Costmap markCloud(Image image) {
        image.costmap.clear();
        image.costmap.observe(image.cloud);
        image.costmap.update(0, PlanarPose.ORIGIN);
        return image.costmap;
    }

    @Benchmark
    public Object markCloudHashMap(Image image) {
        image.plain.stamps.clear();
        image.plain.mark(image.xyz, 0.0);
        return image.plain;
    }

    @Benchmark
    public Object markCloudTunedHashMap(Image image) {
        image.tuned.stamps.clear();
        image.tuned.mark(image.xyz, 0.0);
        return image.tuned;
    }

    /** A steady state: at each update, one second apart, 1,000 voxels are marked and 1,000 expire. */
    @State(Scope.Thread)
    public static class Turnover {
        private static final int BATCH = 1000;

        @Param({"10000", "1000000"})
        int alive;

        List<SensorCloud> clouds = List.of();
        List<float[]> coordinates = List.of();
        Costmap costmap = Costmap.of(stvl(1));
        final HashMapGrid grid = new HashMapGrid(HashMapGrid.HashedVoxel::new);
        double decay;
        int second;

        @Setup
        public void fill() {
            int batches = alive / BATCH;
            decay = batches - 0.5;
            costmap = Costmap.of(stvl(decay));
            clouds = IntStream.rangeClosed(0, batches)
                    .mapToObj(n -> slab(n * BATCH, BATCH, 10))
                    .toList();
            coordinates = clouds.stream().map(HashMapGrid::coordinates).toList();
            for (second = 0; second < batches; second++) {
                costmap.observe(clouds.get(second));
                costmap.update(second, PlanarPose.ORIGIN);
                grid.mark(coordinates.get(second), (double) second);
            }
        }
    }

    @Benchmark
    public Costmap update(Turnover state) {
        state.costmap.observe(state.clouds.get(state.second % state.clouds.size()));
        state.costmap.update(state.second++, PlanarPose.ORIGIN);
        return state.costmap;
    }

    @Benchmark
    public Object updateTunedHashMap(Turnover state) {
        state.grid.sweep(state.second, state.decay);
        state.grid.mark(state.coordinates.get(state.second % state.clouds.size()), (double) state.second++);
        return state.grid;
    }
}
