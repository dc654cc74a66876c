package io.github.navlab.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TransformTest {
    static Vector3 vector(Random random) {
        return new Vector3(random.nextGaussian(), random.nextGaussian(), random.nextGaussian());
    }

    static Rotation rotation(Random random) {
        return Rotation.ofQuaternion(
                random.nextGaussian(), random.nextGaussian(), random.nextGaussian(), random.nextGaussian());
    }

    static void assertSame(Vector3 actual, Vector3 expected) {
        assertThat(actual.distanceTo(expected))
                .as("%s against %s", actual, expected)
                .isLessThan(1e-9);
    }

    @Test
    void quarterTurnsAreRightHanded() {
        assertSame(Rotation.aboutZ(Math.PI / 2).apply(new Vector3(1, 2, 3)), new Vector3(-2, 1, 3));
        assertSame(Rotation.aboutX(Math.PI / 2).apply(new Vector3(1, 2, 3)), new Vector3(1, -3, 2));
        assertSame(Rotation.aboutY(Math.PI / 2).apply(new Vector3(1, 2, 3)), new Vector3(3, 2, -1));
        assertSame(Rotation.ofQuaternion(2, 2, 2, 2).apply(new Vector3(1, 2, 3)), new Vector3(3, 1, 2));
    }

    @Test
    void tinyAndHalfTurnsKeepTheirAngles() {
        assertThat(Rotation.aboutY(1e-10).angle()).isCloseTo(1e-10, within(1e-20));
        assertThat(Rotation.aboutX(Math.PI).angle()).isCloseTo(Math.PI, within(1e-12));
        assertThat(Rotation.aboutZ(-2.5).yaw()).isCloseTo(-2.5, within(1e-12));
        assertThat(Rotation.ofMatrix(1, 0, 0, 0, -1, 0, 0, 0, -1).quaternion()).containsExactly(1, 0, 0, 0);
        assertThat(Rotation.ofMatrix(-1, 0, 0, 0, 1, 0, 0, 0, -1).quaternion()).containsExactly(0, 1, 0, 0);
        assertThat(Rotation.ofMatrix(-1, 0, 0, 0, -1, 0, 0, 0, 1).quaternion()).containsExactly(0, 0, 1, 0);
    }

    @Test
    void slerpTakesTheShortestArc() {
        assertThat(Rotation.aboutZ(3).towards(Rotation.aboutZ(-3), 0.25).yaw())
                .isCloseTo(3 + (2 * Math.PI - 6) / 4, within(1e-12));
        assertThat(Rotation.IDENTITY.towards(Rotation.IDENTITY, 0.5))
                .isEqualTo(Rotation.IDENTITY)
                .isNotEqualTo(Rotation.aboutZ(1));
    }

    @Test
    void whatIsNoTransformIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> Rotation.ofQuaternion(0, 0, 0, 0));
        assertThatIllegalArgumentException().isThrownBy(() -> Rotation.ofMatrix(1, 0, 0));
        assertThatIllegalArgumentException().isThrownBy(() -> Similarity.planar(0, 0, new Point(0, 0)));
        assertThatIllegalArgumentException().isThrownBy(() -> new Point(0, Double.NaN));
        assertThatIllegalArgumentException().isThrownBy(() -> new PlanarPose(0, 0, Double.NaN));
    }

    @Test
    void valuesPrintWithoutRoundingNoise() {
        assertThat(new Point(0.1 + 0.2, -1e-17)).hasToString("(0.3, 0)");
        assertThat(Similarity.planar(2, Math.PI / 2, new Point(1, 0)).apply(new PlanarPose(1, 0, Math.PI)))
                .hasToString("(1, 2, -1.570796)");
    }

    @Property(seed = "1")
    void quaternionsSurviveARoundTrip(@ForAll long seed) {
        Random random = new Random(seed);
        Rotation turn = rotation(random);
        double[] q = turn.quaternion();
        Vector3 v = vector(random);
        assertThat(q[3]).isCloseTo(Math.cos(turn.angle() / 2), within(1e-12));
        assertSame(Rotation.ofQuaternion(q[0], q[1], q[2], q[3]).apply(v), turn.apply(v));
        Rotation end = rotation(random);
        assertSame(turn.towards(end, 1).apply(v), end.apply(v));
    }

    @Property(seed = "1")
    void productsAndInversesActInOrder(@ForAll long seed) {
        Random random = new Random(seed);
        Vector3 v = vector(random);
        Pose a = new Pose(rotation(random), vector(random));
        Pose b = new Pose(rotation(random), vector(random));
        assertSame(a.times(b).apply(v), a.apply(b.apply(v)));
        assertSame(a.inverse().apply(a.apply(v)), v);
        Similarity s = new Similarity(0.5 + random.nextDouble(), a.rotation(), a.position());
        Similarity t = new Similarity(0.5 + random.nextDouble(), b.rotation(), b.position());
        assertSame(s.times(t).apply(v), s.apply(t.apply(v)));
        assertSame(s.inverse().apply(s.apply(v)), v);
        PlanarPose p = a.toPlanar();
        PlanarPose q = b.toPlanar();
        assertSame(p.times(q).toPose().apply(v), p.toPose().times(q.toPose()).apply(v));
        assertSame(p.inverse().toPose().apply(v), p.toPose().inverse().apply(v));
        assertThat(p.times(q).yaw()).isBetween(-Math.PI, Math.PI);
    }
}
