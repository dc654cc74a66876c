package io.github.navlab.lanes;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.navlab.Fixtures;
import io.github.navlab.core.LaneRule;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CoreLaneRuleTest {
    @Test
    void aLanesOwnArithmeticIsTheCoresToTheLastBit(@TempDir Path folder) {
        Random random = new Random(1);
        StringBuilder vertices = new StringBuilder("[0, 0, {}]");
        StringBuilder lanes = new StringBuilder("[1, 0, {}]");
        for (int i = 1; i <= 50; i++) {
            vertices.append(", [" + random.nextInt(1, 9) + ", " + random.nextInt(-9, 9) + ", {}]");
            lanes.append(", [0, " + i + ", {}]");
        }
        NavLevel level = NavGraph.read(Fixtures.write(
                        folder, "star.yaml", "levels: {L1: {vertices: [" + vertices + "], lanes: [" + lanes + "]}}"))
                .level("L1");
        MergeSettings settings = MergeSettings.defaults();
        for (Lane lane : level.lanes()) {
            Segment segment = lane.segment();
            Point direction = segment.end().minus(segment.start());
            for (int i = 0; i < 60; i++) {
                // Two in three lie exactly abreast of an end, where rounding decides.
                Point point = segment.at(i % 3 == 2 ? random.nextDouble(-0.2, 1.2) : i % 3)
                        .plus(new Point(-direction.y(), direction.x()).times(random.nextInt(-8, 8) / 64.0));
                LaneRule.Projection plain = LaneRule.OPEN_RMF.project(segment, point);
                assertThat(lane.isBeside(point.x(), point.y())).isEqualTo(plain.isInside());
                assertThat(lane.across(point.x(), point.y())).isEqualTo(plain.distanceToLine());
                assertThat(level.eligible(point, settings).lanes().contains(lane))
                        .isEqualTo(plain.isInside() && plain.distanceToLine() <= settings.laneDistance());
            }
        }
    }
}
