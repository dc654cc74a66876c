/**
 * Trajectories, their file formats, and the errors of an estimate against a reference. The formulas are in {@link
 * io.github.navlab.core}. In reading order:
 *
 * <ol>
 *   <li>{@link io.github.navlab.trajectory.Trajectory}, made by {@code TrajectoryReader} with {@code PoseColumns}, or by
 *       {@code RecordedPoses}; {@code GnssFixes} turns degrees into metres.
 *   <li>{@link io.github.navlab.trajectory.MatchedPoses}: {@code Pairing} converts and pairs the poses as the {@link
 *       io.github.navlab.trajectory.MatchOptions} say, and {@code Aligner} aligns them.
 *   <li>The measures: {@link io.github.navlab.trajectory.Ate}, {@link io.github.navlab.trajectory.Rpe} and {@link
 *       io.github.navlab.trajectory.SegmentDrift}.
 *   <li>What can be fitted first: {@link io.github.navlab.trajectory.ClockOffset}, and {@link
 *       io.github.navlab.trajectory.BodyOffset} with its solver {@code HandEye}.
 *   <li>The usual mistakes: {@code Suspects} puts each {@code Hypothesis} to the {@code Judge}, which runs {@code Trials}
 *       and may return a {@link io.github.navlab.trajectory.Suspect}.
 *   <li>Many runs: {@link io.github.navlab.trajectory.TrajectoryComparison} and {@link
 *       io.github.navlab.trajectory.BaselineCheck}.
 * </ol>
 */
@NullMarked
package io.github.navlab.trajectory;

import org.jspecify.annotations.NullMarked;
