package io.github.navlab.geometry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FitPrecisionTest {
    private static final List<Vector3> CORNER =
            List.of(Vector3.ZERO, new Vector3(1.1, 0, 0), new Vector3(0, 2.3, 0), new Vector3(0.2, 0.1, 0.7));

    @Test
    void onePairGivesAShift() {
        assertThat(Umeyama.spatial(List.of(new Vector3(1, 2, 3)), List.of(new Vector3(5, 5, 5)))
                        .rigid()
                        .translation())
                .isEqualTo(new Vector3(4, 3, 2));
    }

    @Test
    void pointsFarFromTheOriginKeepTheirRotation() {
        Vector3 far = new Vector3(4e6, 5e6, 3e6);
        Rotation turn = Rotation.ofQuaternion(1, 2, 3, 4);
        Umeyama fit = Umeyama.spatial(
                CORNER.stream().skip(1).map(far::plus).toList(),
                CORNER.stream().skip(1).map(turn::apply).map(far::plus).toList());
        assertThat(fit.rigid().rotation().inverse().times(turn).angle()).isLessThan(1e-8);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-6, 1, 1e6})
    void theRankDoesNotDependOnTheUnit(double unit) {
        List<Vector3> solid = CORNER.stream().map(point -> point.times(unit)).toList();
        List<Vector3> line = Stream.of(0.0, 0.3, 1.7)
                .map(along -> new Vector3(1, 2, 3).times(along * unit))
                .toList();
        assertThat(Umeyama.spatial(solid, solid).rank()).isEqualTo(3);
        assertThat(Umeyama.spatial(line, line).rank()).isEqualTo(1);
    }
}
