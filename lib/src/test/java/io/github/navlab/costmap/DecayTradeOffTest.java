package io.github.navlab.costmap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class DecayTradeOffTest {
    private static final CostmapSettings SETTINGS = Robots.inflated(Robots.STVL);
    private static final DecayAssumptions ASSUMED = DecayAssumptions.defaults();
    private static final DecayTradeOff STUDY = DecayTradeOff.of(SETTINGS, ASSUMED);

    @Test
    void theWindowsEndsAreExactToAnUpdate() {
        double shortest = STUDY.shortestDecay().orElseThrow();
        double longest = STUDY.longestDecay().orElseThrow();
        assertThat(STUDY.hasWindow()).isTrue();
        assertThat(STUDY.at(shortest).keepsObstacle()).isTrue();
        assertThat(STUDY.at(shortest - 0.2).keepsObstacle()).isFalse();
        assertThat(STUDY.at(longest).blockedSeconds()).isEqualTo(10);
        assertThat(STUDY.at(longest + 0.2).blockedSeconds()).isEqualTo(10.2);
        assertThat(STUDY.toString()).contains("5 s meets both", "half circle", "real robot", "0.218 m/s");
    }

    @Test
    void theShortestDecayIsTheBlindDriveOverTheSpeed() {
        double radius = 0.12 + 0.014 + 0.05 * Math.sqrt(2) + 0.05;
        double lostAt = 0.05 + 0.25 + 0.05;
        double seconds = (lostAt - radius + Math.PI * radius) / 0.218;
        assertThat(STUDY.blindSeconds()).isCloseTo(seconds, within(0.2));
        assertThat(STUDY.shortestDecay().orElseThrow()).isCloseTo(seconds, within(0.2));
        assertThat(STUDY.withAssumptions(ASSUMED.withPause(2)).blindSeconds())
                .isCloseTo(STUDY.blindSeconds() + 2, within(1e-9));
        DecayTradeOff shortSighted =
                STUDY.withAssumptions(ASSUMED.withCamera(ASSUMED.camera().withRange(0.75, 1.2)));
        assertThat(shortSighted.shortestDecay().orElseThrow()).isCloseTo(seconds + 0.5 / 0.218, within(0.3));
    }

    @Test
    void theRunsShownAgreeWithTheVerdict() {
        assertThat(STUDY.goAround(2).lethalCells()).endsWith(0);
        int[] kept = STUDY.goAround(5).lethalCells();
        assertThat(kept[kept.length - 1]).isPositive();
        ScenarioRun crossing = STUDY.passerBy(5);
        assertThat(Arrays.stream(crossing.blockedAreas()).max())
                .hasValue(STUDY.at(5).blockedArea());
        assertThat(crossing.ghostsGoneAt()).isPresent();
        assertThat(STUDY.at(5).inflatedArea()).isGreaterThan(STUDY.at(5).blockedArea());
    }

    @Test
    void saysWhenNoDecayWillDo() {
        DecayTradeOff slow = STUDY.withAssumptions(ASSUMED.withSpeed(0.07));
        assertThat(slow.hasWindow()).isFalse();
        assertThat(slow.toString())
                .startsWith("No decay meets both needs: the go-around takes")
                .contains("too short");
        DecayTradeOff persistent = DecayTradeOff.of(SETTINGS.with("cam.decay_model", -1), ASSUMED);
        assertThat(persistent.longestDecay()).isEmpty();
        assertThat(persistent.at(5).blockedSeconds()).isInfinite();
        assertThat(STUDY.withAssumptions(ASSUMED.withObstacleHeight(0.01)).toString())
                .contains("never marked");
        assertThatThrownBy(() -> DecayTradeOff.of(Robots.VOXEL, ASSUMED)).hasMessageContaining("only STVL");
        assertThatThrownBy(() -> STUDY.withAssumptions(ASSUMED.withSpeed(1e-4))).hasMessageContaining("limit");
    }

    @Test
    void aTrueFrustumFreesThePasserByWhateverTheDecay() {
        CostmapSettings clearing = SETTINGS.with("cam.depth.clearing", true)
                .with("cam.depth.decay_acceleration", 5)
                .with("cam.depth.min_z", 0.4);
        assertThat(DecayTradeOff.of(clearing, ASSUMED).longestDecay()).hasValue(Double.POSITIVE_INFINITY);
    }

    @Test
    void slowClocksAndCoarseVoxelsDoNotMissThePasserBy() {
        for (double hertz : new double[] {0.5, 1, 2, 3}) {
            for (DecayTradeOff study : List.of(
                    DecayTradeOff.of(SETTINGS.with("update_frequency", hertz), ASSUMED),
                    STUDY.withAssumptions(ASSUMED.withCamera(ASSUMED.camera().withRate(hertz))))) {
                assertThat(study.longestDecay().orElseThrow()).isBetween(8.0, 10.5);
            }
        }
        assertThat(DecayTradeOff.of(SETTINGS.with("cam.voxel_size", 0.5), ASSUMED)
                        .longestDecay()
                        .orElseThrow())
                .isBetween(8.0, 10.0);
    }

    @Test
    void aPasserByWhoIsNeverMarkedIsNotCalledHarmless() {
        DecayTradeOff study = DecayTradeOff.of(SETTINGS.with("width", 1).with("robot_radius", 0.6), ASSUMED);
        assertThat(study.toString()).contains("passer-by is never marked").doesNotContain("meets both");
        assertThat(study.hasWindow()).isFalse();
    }

    @Test
    void aLidarsFrustumIsSaidNotToFitTheCamera() {
        CostmapSettings lidar = SETTINGS.with("cam.depth.clearing", true).with("cam.depth.model_type", 1);
        assertThat(DecayTradeOff.of(lidar, ASSUMED).toString()).contains("3-D lidar");
        assertThat(STUDY.toString()).doesNotContain("3-D lidar");
    }
}
