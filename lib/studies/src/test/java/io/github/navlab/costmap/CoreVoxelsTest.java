package io.github.navlab.costmap;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.navlab.core.Frustum;
import io.github.navlab.core.VoxelMemory;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Vector3;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CoreVoxelsTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void theLayersQueuedVoxelsAreThoseOfThePlainMemory(int model) {
        Random random = new Random(model);
        CostmapSettings settings = Robots.with(
                Robots.STVL,
                "cam.voxel_size=0.25 cam.voxel_decay=1.3 cam.depth.model_type=1 cam.depth.decay_acceleration=4.0"
                        + " cam.depth.horizontal_fov_angle=2.0 cam.depth.vertical_fov_angle=2.0 cam.decay_model="
                        + model);
        DecayingVoxels tuned = new DecayingVoxels(settings.block("cam"));
        VoxelMemory plain = new VoxelMemory(0.25, StvlDecay.law(settings.block("cam")));
        int forgotten = 0;
        for (double now = 0; now < 40; now += random.nextDouble(0.01, 0.4)) {
            PlanarPose sensor = new PlanarPose(0, 0, random.nextDouble(-3, 3));
            List<Frustum> frusta =
                    now % 10 < 5 ? List.of() : List.of(StvlDecay.frustum(settings.block("cam.depth"), sensor.toPose()));
            LongArrayList removed = new LongArrayList();
            tuned.sweep(now, frusta, removed::add);
            plain.forget(now, frusta);
            forgotten += removed.size();
            assertThat(Set.copyOf(tuned.centres())).isEqualTo(Set.copyOf(plain.voxels()));

            List<Vector3> points = new ArrayList<>();
            LongArrayList keys = new LongArrayList();
            for (int i = random.nextInt(20); i > 0; i--) {
                float x = random.nextFloat(-1, 1);
                float y = random.nextFloat(-1, 1);
                float z = random.nextFloat(-0.3f, 0.3f);
                points.add(new Vector3(x, y, z));
                keys.add(VoxelKeys.key(x, y, z, tuned.keys.perMetre));
            }
            tuned.mark(keys, now);
            plain.mark(points, now);
        }
        assertThat(forgotten > 0).as("all but persistent voxels expire").isEqualTo(model != 2);
    }
}
