package io.github.navlab.trajectory.random;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.trajectory.Alignment;
import io.github.navlab.trajectory.Ate;
import io.github.navlab.trajectory.Delta;
import io.github.navlab.trajectory.DriftOptions;
import io.github.navlab.trajectory.MatchedPoses;
import io.github.navlab.trajectory.PoseRelation;
import io.github.navlab.trajectory.Rpe;
import io.github.navlab.trajectory.SegmentDrift;
import io.github.navlab.trajectory.Suspect;
import io.github.navlab.trajectory.Trajectory;
import io.github.navlab.trajectory.TrajectoryBuilder;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;

/**
 * A seeded random run and an estimate of it with ordinary errors: noise, slow wander, odometry's drift, and a jump. The
 * robot drives or flies, along a free path, a circle or a line, and the estimate may have its own world frame.
 */
public record RandomPair(Trajectory truth, Trajectory estimate, boolean ownFrame, boolean manoeuvres, boolean drifts) {
    private static final double STEP = 0.1;

    /** The measures that the commands offer, by their flags. */
    public static final List<String> MEASURES = List.of(
            "ape", "ape -a", "ape -as", "ape --align_origin", "ape -a -r angle_deg", "rpe", "rpe -d 20", "drift");

    public static RandomPair of(long seed) {
        Random random = new Random(new Random(seed).nextLong());
        int shape = random.nextInt(6);
        boolean flies = shape < 4 && random.nextBoolean();
        double speed = 0.3 * Math.pow(10, random.nextDouble());
        double[] phases = random.doubles(6, 0, 2 * Math.PI).toArray();
        double noise = 0.002 * Math.pow(10, random.nextDouble());
        double wander = random.nextBoolean() ? 2 * noise : 0;
        boolean drifts = random.nextInt(3) == 0;
        double stretch = drifts ? 1 + 0.01 * random.nextGaussian() : 1;
        double gyro = drifts ? 2e-4 * random.nextGaussian() : 0;
        int count = 300 + random.nextInt(900);
        int jump = random.nextInt(4) == 0 ? random.nextInt(count) : count;
        boolean ownFrame = random.nextBoolean();
        Pose truth = new Pose(Rotation.aboutZ(phases[0]), gaussian(random, 5, false));
        Pose odometry = ownFrame ? Pose.IDENTITY : truth;
        Vector3 slow = Vector3.ZERO;
        TrajectoryBuilder truths = Trajectory.builder("truth");
        TrajectoryBuilder estimates = Trajectory.builder("estimate");
        for (int i = 0; i < count; i++) {
            double t = i * STEP;
            double turn = shape == 5
                    ? 0
                    : shape == 4 ? 0.2 : 0.5 * Math.sin(0.23 * t + phases[1]) + 0.4 * Math.sin(0.61 * t + phases[2]);
            double ahead = speed * STEP * (shape >= 4 ? 1 : Math.max(0, 0.8 + Math.sin(0.37 * t + phases[3])));
            Vector3 step = new Vector3(ahead, 0, flies ? 0.03 * Math.sin(0.4 * t) : 0);
            truth = truth.times(new Pose(Rotation.aboutZ(turn * STEP), step));
            odometry = odometry.times(new Pose(
                    Rotation.aboutZ(turn * STEP + gyro * (1 + 3 * random.nextGaussian())), step.times(stretch)));
            Pose tilt = new Pose(
                    flies
                            ? Rotation.aboutY(0.4 * Math.sin(0.7 * t + phases[5]))
                                    .times(Rotation.aboutX(0.4 * Math.sin(0.9 * t + phases[4])))
                            : Rotation.IDENTITY,
                    Vector3.ZERO);
            slow = slow.times(0.98).plus(gaussian(random, 0.2 * wander, flies));
            Vector3 error =
                    slow.plus(gaussian(random, noise, flies)).plus(new Vector3(i >= jump ? 10 * noise : 0, 0, 0));
            Pose seen = odometry.times(tilt);
            truths.add(t, truth.times(tilt));
            estimates.add(
                    t,
                    new Pose(
                            seen.rotation().times(Rotation.aboutZ(noise / 4 * random.nextGaussian())),
                            seen.position().plus(error)));
        }
        return new RandomPair(truths.build(), estimates.build(), ownFrame, shape < 4, drifts);
    }

    /** The estimate with a mistake planted in it. */
    public RandomPair with(Suspect.Cause mistake) {
        Trajectory wrong = switch (mistake) {
            case BODY_FRAME ->
                estimate.transformedRight(
                        new Pose(Rotation.aboutZ(1.2).times(Rotation.aboutX(0.3)), new Vector3(-0.9, 0.6, 0.2)));
            case INVERSE_POSES -> mapped(Pose::inverse);
            case DEGREES ->
                mapped(pose -> new Pose(
                        pose.rotation(),
                        new Vector3(
                                60 + pose.position().y() / 111_412,
                                10 + pose.position().x() / 55_800,
                                pose.position().z())));
            case PLACEHOLDER_ORIENTATIONS -> mapped(pose -> new Pose(Rotation.IDENTITY, pose.position()));
            case SCALE -> estimate.transformed(new Similarity(0.4, Rotation.IDENTITY, Vector3.ZERO));
            case QUATERNION_ORDER ->
                mapped(pose -> {
                    double[] q = pose.rotation().quaternion();
                    return new Pose(Rotation.ofQuaternion(q[3], q[0], q[1], q[2]), pose.position());
                });
        };
        return new RandomPair(truth, wrong, ownFrame, manoeuvres, drifts);
    }

    /** The suspects of one of the {@link #MEASURES}. */
    public List<Suspect> suspects(String measure) {
        Alignment alignment = measure.contains("-as")
                ? Alignment.SIMILARITY
                : measure.contains("origin")
                        ? Alignment.ORIGIN
                        : measure.contains("-a") ? Alignment.RIGID : Alignment.NONE;
        if (measure.equals("drift")) {
            return SegmentDrift.of(
                            truth,
                            estimate,
                            DriftOptions.defaults().withLengths(truth.length() / 10, truth.length() / 4))
                    .suspects();
        }
        MatchedPoses matched = MatchedPoses.of(truth, estimate, alignment);
        return (measure.startsWith("rpe")
                        ? Rpe.of(matched, Delta.frames(measure.contains("20") ? 20 : 1), PoseRelation.TRANSLATION)
                        : Ate.of(
                                matched,
                                measure.contains("angle") ? PoseRelation.ANGLE_DEGREES : PoseRelation.TRANSLATION))
                .suspects();
    }

    private Trajectory mapped(UnaryOperator<Pose> change) {
        TrajectoryBuilder changed = Trajectory.builder("estimate");
        for (int i = 0; i < estimate.size(); i++) {
            changed.add(estimate.time(i), change.apply(estimate.pose(i)));
        }
        return changed.build();
    }

    private static Vector3 gaussian(Random random, double size, boolean spatial) {
        return new Vector3(random.nextGaussian(), random.nextGaussian(), spatial ? random.nextGaussian() : 0)
                .times(size);
    }
}
