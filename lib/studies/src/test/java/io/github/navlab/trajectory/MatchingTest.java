package io.github.navlab.trajectory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatchingTest {
    private static final Similarity FRAME =
            new Similarity(1, Rotation.aboutZ(2).times(Rotation.aboutX(0.4)), new Vector3(5, -3, 1));

    private final Trajectory truth = Runs.flown(600);
    private final Trajectory estimate = Runs.noisy(truth, 0.005, 1);

    @Test
    void theSweepPairsAsASearchOfAllStampsWould() {
        Random random = new Random(1);
        for (int trial = 0; trial < 300; trial++) {
            Trajectory reference = onQuarters(random, 30);
            Trajectory sparse = onQuarters(random, 12);
            List<Double> expected = new ArrayList<>();
            for (double time : sparse.times) {
                int nearest = IntStream.range(0, 30)
                        .reduce(
                                0,
                                (best, i) -> Math.abs(reference.time(i) - time) < Math.abs(reference.time(best) - time)
                                        ? i
                                        : best);
                if (Math.abs(reference.time(nearest) - time) <= 0.25) {
                    expected.add((double) nearest);
                }
            }
            MatchedPoses matched =
                    MatchedPoses.of(reference, sparse, MatchOptions.defaults().withMaxTimeDifference(0.25));
            assertThat(matched.reference().positions()).extracting(Vector3::x).isEqualTo(expected);
        }
    }

    @Test
    void interpolationRemovesTheErrorOfUnequalStampsButBridgesNoLongGap() {
        Trajectory line =
                Runs.sampled("line", 101, 0, 0.1, t -> new Pose(Rotation.aboutZ(t / 4), new Vector3(t, 0, 0)));
        Trajectory holed = line.select(
                IntStream.range(0, 101).filter(i -> i <= 40 || i >= 60).toArray());
        Trajectory between =
                Runs.sampled("between", 20, 0.04, 0.5, line::poseAt).shifted(-3);
        MatchOptions options = MatchOptions.defaults().withTimeOffset(3);

        Ate bridged = Ate.of(MatchedPoses.of(holed, between, options.withInterpolation()), PoseRelation.FULL);
        assertThat(bridged.size()).isEqualTo(16);
        assertThat(bridged.rmse()).isLessThan(1e-12);
        assertThat(Ate.of(between, holed, options.withTimeOffset(-3).withInterpolation(2.5))
                        .size())
                .isEqualTo(20);
        assertThat(Ate.of(line, between, options.withMaxTimeDifference(0.05)).rmse())
                .isCloseTo(0.04, within(1e-12));
        assertThatThrownBy(() -> Ate.of(line, between, options)).hasMessageContaining("closest two are 0.04 s apart");
    }

    @ParameterizedTest
    @CsvSource({
        "1000,1.7e12,milliseconds",
        "1e6,1.7e15,microseconds",
        "1e9,500,nanoseconds",
        "1e9,500,by 1e9",
        "1,0,from 1970",
        "1,1384035200,GPS",
        "1,1700007200,local time"
    })
    void stampsThatDoNotOverlapAreExplained(double factor, double start, String cause) {
        Trajectory other = Runs.sampled("other", 600, start, 0.1 * factor, t -> Runs.at(0, 0));
        assertThatThrownBy(() -> Ate.of(truth.shifted(1.7e9), other, Alignment.NONE))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("No stamps match")
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({"0,0,600", "0.137,0,600", "-4.21,10,400", "1700000000.25,30,150"})
    void theClockOffsetIsFoundInAnyFrameAndScale(double offset, double from, int poses) {
        Trajectory late = Runs.noisy(Runs.sampled("late", poses, from + 0.03, 0.09, Runs::flight), 0.005, 2)
                .transformed(new Similarity(0.4, FRAME.rotation(), FRAME.translation()))
                .shifted(-offset);
        assertThat(ClockOffset.between(truth, late).seconds()).isCloseTo(offset, within(0.004));
        assertThat(ClockOffset.between(late, truth).seconds()).isCloseTo(-offset, within(0.004));
    }

    @Test
    void steadyMotionShowsNoClockOffset() {
        Trajectory line = Runs.sampled("line", 300, 0, 0.1, t -> Runs.at(t, 0));
        Trajectory circle = Runs.sampled("circle", 300, 0, 0.1, t -> Runs.at(Math.cos(t / 3), Math.sin(t / 3)));
        for (Trajectory steady : List.of(line, circle)) {
            assertThatThrownBy(() -> ClockOffset.between(steady, Runs.noisy(steady, 0.002, 1)))
                    .hasMessageContaining("no clock offset");
        }
    }

    @Test
    void eachAlignmentUndoesWhatItShouldAndNoMore() {
        Trajectory moved = truth.transformed(FRAME);
        Trajectory scaled = moved.transformed(new Similarity(2, Rotation.IDENTITY, Vector3.ZERO));
        Trajectory yawed = truth.transformed(Similarity.planar(1, 2, new Point(1, 2)));
        Map.of(
                        Alignment.RIGID,
                        moved,
                        Alignment.ORIGIN,
                        moved,
                        Alignment.SIMILARITY,
                        scaled,
                        Alignment.SCALE_AND_ORIGIN,
                        scaled,
                        Alignment.YAW,
                        yawed)
                .forEach((alignment, path) -> assertThat(
                                Ate.of(MatchedPoses.of(truth, path, alignment), PoseRelation.FULL)
                                        .rmse())
                        .isLessThan(1e-12));
        assertThat(Ate.of(truth, moved, Alignment.YAW).rmse()).isGreaterThan(0.3);
        assertThat(Ate.of(truth, scaled, Alignment.RIGID).warnings())
                .singleElement()
                .asString()
                .contains("2 times", "Alignment.SIMILARITY");
    }

    @Test
    void aGoodEstimateDrawsNoWarningAndShowsNoJump() {
        MatchedPoses matched = MatchedPoses.of(truth, estimate.transformed(FRAME), Alignment.RIGID);
        assertThat(matched.warnings()).isEmpty();
        assertThat(matched.jumps()).isEmpty();
        assertThat(matched.coverage()).isEqualTo(1);
    }

    @Test
    void aWrongQuaternionOrderIsBlamedOnItsFile() {
        TrajectoryBuilder swapped = Trajectory.builder("swapped");
        for (int i = 0; i < estimate.size(); i++) {
            Pose pose = FRAME.apply(estimate.pose(i));
            double[] q = pose.rotation().quaternion();
            swapped.add(
                    estimate.time(i),
                    pose.position().x(),
                    pose.position().y(),
                    pose.position().z(),
                    q[3],
                    q[0],
                    q[1],
                    q[2]);
        }
        assertThat(Ate.of(truth, swapped.build(), Alignment.RIGID).warnings())
                .singleElement()
                .asString()
                .contains("order of swapped");
        assertThat(Ate.of(swapped.build(), truth, Alignment.RIGID).warnings())
                .singleElement()
                .asString()
                .contains("order of swapped");
    }

    @Test
    void aJumpAndItsStretchAreFound() {
        Trajectory jumping = Runs.sampled(
                "jumping",
                600,
                0,
                0.1,
                t -> Runs.at(t > 29.95 && t < 32.95 ? 1 : 0, 0).times(estimate.poseAt(t)));
        Ate ate = Ate.of(truth, jumping, Alignment.NONE);
        assertThat(ate.matched().jumps()).extracting(PoseJump::index).containsExactly(300, 330);
        assertThat(ate.worstStretches().get(0).start()).isCloseTo(30, within(1e-9));
        assertThat(ate.worstStretches().get(0).rmse()).isCloseTo(1, within(0.01));
        assertThat(ate.worstStretches().get(1).rmse()).isLessThan(0.02);
        assertThat(MatchedPoses.of(jumping, estimate, Alignment.NONE).jumps())
                .as("jumps of the reference, as GNSS makes them")
                .isEmpty();
    }

    @Test
    void aStraightRunAlignsWithANoteAndAMirroredFloorIsNoticed() {
        Trajectory line = Runs.sampled("line", 100, 0, 0.1, t -> Runs.at(t, 0));
        Ate ate = Ate.of(line, line.transformed(FRAME), Alignment.RIGID);
        assertThat(ate.rmse()).isLessThan(1e-12);
        assertThat(ate.warnings()).anyMatch(warning -> warning.contains("straight line"));

        Trajectory bend = Runs.sampled("bend", 100, 0, 0.1, t -> Runs.at(t, t * t / 5));
        Trajectory mirrored = Runs.sampled("mirrored", 100, 0, 0.1, t -> Runs.at(t, -t * t / 5));
        assertThat(Ate.of(bend, mirrored, Alignment.RIGID).warnings())
                .anyMatch(warning -> warning.contains("upside down"));
        assertThatThrownBy(() -> Ate.of(truth, estimate.between(0, 0.1), Alignment.RIGID))
                .hasMessageContaining("Too few poses");
    }

    @Test
    void coverageLeavesOutWhatTheEstimateLost() {
        Trajectory lost = estimate.select(
                IntStream.range(0, 600).filter(i -> i < 200 || i >= 350).toArray());
        assertThat(MatchedPoses.of(truth, lost, Alignment.NONE).coverage()).isEqualTo(0.75);
        assertThat(MatchedPoses.of(truth, estimate.downsampled(50), Alignment.NONE)
                        .coverage())
                .isEqualTo(1);
        assertThat(MatchedPoses.of(truth, estimate.downsampled(2), Alignment.NONE)
                        .coverage())
                .isLessThan(0.01);
    }

    @Test
    void anInterpolatedPartnerKeepsItsOwnClockAndALongGapFallsBackOnTheNearest() {
        Trajectory holed = stamped("holed", 0, 2, 4, 8, 9);
        MatchOptions options = MatchOptions.defaults().withTimeOffset(-100).withMaxTimeDifference(0.5);
        Trajectory partners = MatchedPoses.of(holed, stamped("late", 101, 104.25, 106), options.withInterpolation(2))
                .reference();
        assertThat(partners.times).containsExactly(1, 4.25);
        assertThat(partners.positions()).extracting(Vector3::x).containsExactly(0.5, 2.0);
    }

    @Test
    void aLongFirstStepIsNotTheUsualOne() {
        MatchedPoses matched = MatchedPoses.of(
                stamped("slow start", 0, 6, 7, 8, 9),
                stamped("two", 3, 7.5),
                MatchOptions.defaults().withInterpolation());
        assertThat(matched.estimate().times).containsExactly(7.5);
        assertThat(matched.warnings()).noneMatch(warning -> warning.contains("were paired"));
    }

    @Test
    void rowsWithoutTimesPairByPositionIfTheFilesHadAsMany() {
        Trajectory timed = stamped("timed", 5, 6, 7);
        assertThat(MatchedPoses.of(points(3), points(3), Alignment.NONE).warnings())
                .isEmpty();
        assertThat(MatchedPoses.of(timed, points(3), Alignment.NONE).warnings())
                .containsExactly("points has no times, so the rows were paired by position.");
        assertThatThrownBy(() -> MatchedPoses.of(timed, points(4), Alignment.NONE))
                .hasMessageStartingWith("timed has 3 poses and points has 4.");
        assertThatThrownBy(() ->
                        MatchedPoses.of(points(7).downsampled(3), points(9).downsampled(3), Alignment.NONE))
                .hasMessageStartingWith("points has 7 poses and points has 9.");
        assertThatThrownBy(() -> MatchedPoses.of(
                        points(3), timed, MatchOptions.defaults().withTimeOffset(1)))
                .hasMessageStartingWith("A time offset needs times, and points");
    }

    @ParameterizedTest
    @CsvSource({
        "1 1 2 2, false",
        "1 1 1 2 2, true",
        "1.5 1.5 1.5, true",
        "1 1 1 2 2 3 3, true",
        "1 1 1 2 2 2.5 2.5, false"
    })
    void stampsThatMostlyRepeatAreRefusedIfWholeOrFewerThanThree(String stamps, boolean refused) {
        Trajectory path = stamped(
                "path",
                Arrays.stream(stamps.split(" "))
                        .mapToDouble(Double::parseDouble)
                        .toArray());
        if (refused) {
            assertThatThrownBy(() -> MatchedPoses.of(truth, path, Alignment.NONE))
                    .hasMessageContaining("lost their decimals");
        } else {
            assertThat(MatchedPoses.of(truth, path, Alignment.NONE).warnings())
                    .anyMatch(w -> w.endsWith("All were kept."));
        }
    }

    @ParameterizedTest
    @CsvSource({"30, 3, 21, -20", "1, 2, 5, 9"})
    void theGapCountsTheOffsetGivenAndTheOffsetProposedDoesNot(int start, int offset, int gap, int proposed) {
        MatchOptions options = MatchOptions.defaults().withTimeOffset(offset);
        assertThatThrownBy(() -> MatchedPoses.of(stamped("a", 10, 12), stamped("b", start, start + 2), options))
                .hasMessageContainingAll(
                        "offset of " + offset + ".000 s",
                        "lie " + gap + ".000 s apart",
                        "withTimeOffset(" + proposed + ".000)");
    }

    @Test
    void aRobotThatStandsStillShowsNeitherRotationNorScale() {
        Trajectory parked = Runs.sampled("parked", 5, 0, 1, t -> Runs.at(1, 2));
        assertThat(MatchedPoses.of(truth, parked, Alignment.RIGID).warnings())
                .satisfiesExactly(
                        first -> assertThat(first).contains("rotation is undetermined"),
                        second -> assertThat(second).contains("coverage is low"));
        assertThatThrownBy(() -> MatchedPoses.of(truth, parked, Alignment.SIMILARITY))
                .hasMessageContaining("no scale");
    }

    @Test
    void anAlignmentIsNamedInAnyCaseAndFitsAtLeastOnePose() {
        assertThat(Alignment.named(" None ")).isEqualTo(Alignment.NONE);
        assertThatThrownBy(() -> Alignment.named("rigit")).hasMessageContaining("Did you mean 'rigid'");
        assertThat(MatchOptions.defaults().withAlignedPoses(1).alignedPoses()).hasValue(1);
        assertThatThrownBy(() -> MatchOptions.defaults().withAlignedPoses(0)).hasMessageContaining("at least 1");
    }

    private static Trajectory points(int count) {
        return Trajectory.ofPoints("points", Collections.nCopies(count, new Point(1, 2)));
    }

    /** Each pose's x is its index. */
    private static Trajectory stamped(String name, double... times) {
        return Trajectory.of(
                name,
                times,
                IntStream.range(0, times.length).mapToObj(i -> Runs.at(i, 0)).toList());
    }

    private static Trajectory onQuarters(Random random, int count) {
        double[] times =
                random.ints(count, 0, 60).sorted().mapToDouble(i -> i / 4.0).toArray();
        return stamped("quarters", times);
    }

    @Test
    void aLongStretchInWhichNoStampsPairIsNotCovered() {
        Trajectory truth = Runs.sampled("truth", 1200, 0, 0.1, Runs::flight);
        Trajectory slipped = Trajectory.merged(
                "slipped",
                List.of(
                        Runs.sampled("before", 200, 0, 0.1, Runs::flight),
                        Runs.sampled("after", 1000, 20.05, 0.1, Runs::flight)));
        assertThat(MatchedPoses.of(truth, slipped, Alignment.NONE).coverage()).isCloseTo(21.0 / 120, within(0.002));
        assertThat(MatchedPoses.of(truth, slipped, MatchOptions.defaults().withInterpolation())
                        .coverage())
                .isEqualTo(1);
        // Rates that differ a little pair in bursts, which still sample the whole run.
        Trajectory beating = Runs.sampled("beating", 1177, 0, 0.102, Runs::flight);
        assertThat(MatchedPoses.of(truth, beating, Alignment.NONE).coverage()).isGreaterThan(0.97);
    }

    @Test
    void aReferenceThatSlowsDownDoesNotHideAnEarlyEnd() {
        Trajectory truth = Trajectory.merged(
                "truth",
                List.of(
                        Runs.sampled("fast", 2000, 0, 0.01, Runs::flight),
                        Runs.sampled("slow", 101, 20, 1, Runs::flight)));
        Trajectory dying = Runs.sampled("dying", 201, 0, 0.1, Runs::flight);
        assertThat(MatchedPoses.of(truth, dying, Alignment.NONE).coverage()).isCloseTo(20.0 / 120, within(0.002));
    }
}
