/**
 * Plays a recording through a costmap, finds the ghosts, names their causes and tries fixes. Start from
 * {@link io.github.navlab.replay.Replay}. To read the code, follow a message:
 *
 * <ol>
 *   <li>{@code Player} reads the recording. A {@code SensorTopic} places each message by TF as a {@code Reading}, a
 *       {@code Relay} takes them to a second thread, and {@code StampOrder} sorts them.
 *   <li>A {@code Run} is one costmap and its clock, with a {@code Feed} for each source. Several runs share a pass.
 *   <li>{@code GhostTracker} keeps a {@code MarkedCell} for each cell with a {@code Mark}, and asks each new
 *       {@code ScanReading} and {@code CloudReading} whether the marked point is gone.
 *   <li>{@code Causes} says why such a cell stays, and {@code GhostGroups} joins the cells into ghosts.
 *       {@code FalseMarks}, with {@code FloorPlane} and {@code BodyFinder}, keeps the floor and the robot apart.
 *   <li>{@code Fixes} replays the {@code Remedies} of each cause, such as a {@code FittedFrustum}, and {@code LostMarks} counts what they cost.
 * </ol>
 *
 * <p>Apart from these, {@code MeasuredRobot} measures a robot's speed and sensors for the decay studies, with
 * {@code SensorSurvey} and {@code MeasuredSensor}.
 */
@NullMarked
package io.github.navlab.replay;

import org.jspecify.annotations.NullMarked;
