package io.github.navlab.geometry;

import static io.github.navlab.geometry.TransformTest.assertSame;
import static io.github.navlab.geometry.TransformTest.rotation;
import static io.github.navlab.geometry.TransformTest.vector;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class UmeyamaTest {
    @Property(seed = "1")
    void recoversAKnownTransform(@ForAll long seed) {
        Random random = new Random(seed);
        Similarity truth = new Similarity(0.2 + 3 * random.nextDouble(), rotation(random), vector(random));
        List<Vector3> source = Stream.generate(() -> vector(random))
                .limit(3 + random.nextInt(9))
                .toList();
        Umeyama fit = Umeyama.spatial(source, source.stream().map(truth::apply).toList());
        Vector3 probe = vector(random);
        assertSame(fit.similarity().apply(probe), truth.apply(probe));
        assertThat(fit.rigid().scale()).isEqualTo(1);
        assertThat(fit.rank()).isEqualTo(source.size() == 3 ? 2 : 3);
    }

    @Property(seed = "1")
    void recoversAKnownPlanarTransform(@ForAll long seed) {
        Random random = new Random(seed);
        Similarity truth = Similarity.planar(
                0.2 + random.nextDouble(),
                6 * random.nextDouble(),
                vector(random).xy());
        List<Point> source = Stream.generate(() -> vector(random).xy()).limit(5).toList();
        Vector3 probe = vector(random);
        assertSame(
                Umeyama.planar(source, source.stream().map(truth::apply).toList())
                        .similarity()
                        .apply(probe),
                truth.apply(probe));
    }

    /** The example of Umeyama's paper, whose unguarded fit is a reflection. */
    @Test
    void aMirroredSetGetsARotation() {
        Similarity fit = Umeyama.planar(
                        List.of(new Point(0, 0), new Point(1, 0), new Point(0, 2)),
                        List.of(new Point(0, 0), new Point(-1, 0), new Point(0, 2)))
                .similarity();
        assertThat(fit.scale()).isCloseTo(0.721, within(5e-4));
        assertThat(fit.rotation().get(0, 0)).isCloseTo(0.832, within(5e-4));
        assertThat(fit.rotation().get(0, 1)).isCloseTo(0.555, within(5e-4));
        assertSame(fit.translation(), new Vector3(-0.8, 0.4, 0));
    }

    @Test
    void aMirroredSolidFlipsItsThinnestAxis() {
        List<Vector3> solid = Stream.of(new Vector3(3, 0, 0), new Vector3(0, 2, 0), new Vector3(0, 0, 1))
                .flatMap(v -> Stream.of(v, v.times(-1)))
                .toList();
        Umeyama fit = Umeyama.spatial(
                solid,
                solid.stream().map(v -> new Vector3(-v.x(), v.y(), v.z())).toList());
        assertSame(fit.rigid().apply(new Vector3(1, 1, 1)), new Vector3(-1, 1, -1));
        assertThat(fit.similarity().scale()).isCloseTo((9 + 4 - 1) / 14.0, within(1e-12));
    }

    @Property(seed = "1")
    void aLineIsTurnedNoFurtherThanNeeded(@ForAll long seed) {
        Random random = new Random(seed);
        Vector3 from = vector(random);
        Vector3 to = vector(random);
        Umeyama fit =
                Umeyama.spatial(List.of(Vector3.ZERO, from, from.times(2)), List.of(Vector3.ZERO, to, to.times(2)));
        assertThat(fit.rank()).isEqualTo(1);
        assertSame(fit.similarity().apply(from), to);
        assertThat(fit.rigid().rotation().angle())
                .isCloseTo(Math.acos(from.dot(to) / from.length() / to.length()), within(1e-9));
    }

    @Test
    void aReversedLineOnTheFloorStaysUpright() {
        Similarity fit = Umeyama.spatial(
                        List.of(Vector3.ZERO, new Vector3(1, 1, 0)), List.of(Vector3.ZERO, new Vector3(-1, -1, 0)))
                .rigid();
        assertSame(fit.apply(new Vector3(1, 1, 1)), new Vector3(-1, -1, 1));
        Similarity lift = Umeyama.spatial(
                        List.of(Vector3.ZERO, new Vector3(0, 0, 1)), List.of(Vector3.ZERO, new Vector3(0, 0, -1)))
                .rigid();
        assertSame(lift.apply(new Vector3(0, 0, 1)), new Vector3(0, 0, -1));
    }

    @Test
    void onePlaceGivesAShift() {
        Umeyama fit = Umeyama.spatial(
                List.of(new Vector3(1, 1, 1), new Vector3(1, 1, 1)), List.of(Vector3.ZERO, new Vector3(4, 0, 0)));
        assertThat(fit.rank()).isZero();
        assertThat(fit.similarity()).isEqualTo(new Similarity(1, Rotation.IDENTITY, new Vector3(1, -1, -1)));
    }

    @Test
    void yawOnlyNeverTilts() {
        Random random = new Random(1);
        List<Vector3> source = Stream.generate(() -> vector(random)).limit(9).toList();
        Rotation fit = Umeyama.yawOnly(
                        source, source.stream().map(Rotation.aboutX(0.3)::apply).toList())
                .rigid()
                .rotation();
        assertSame(fit.apply(new Vector3(0, 0, 1)), new Vector3(0, 0, 1));
    }

    @Test
    void unusablePairsAreRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> Umeyama.spatial(List.of(), List.of()));
        assertThatIllegalArgumentException().isThrownBy(() -> Umeyama.spatial(List.of(Vector3.ZERO), List.of()));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Umeyama.spatial(List.of(Vector3.ZERO), List.of(new Vector3(0, Double.NaN, 0))));
    }
}
