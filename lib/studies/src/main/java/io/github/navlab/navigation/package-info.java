/**
 * A robot that drives: planning, error budgets, behaviour trees, map validation and stopping distance.
 *
 * <p>Read it in this order:
 *
 * <ol>
 *   <li>{@link GridPlanner} plans a {@link PlannedRoute} on a costmap.
 *   <li>{@link RouteClosure} finds the localisation error that closes a route.
 *   <li>{@link RobotDrive} lets a behaviour tree drive a simulated robot, and gives a {@link DriveRun}. {@link TickTrace}
 *       ticks a tree without a robot.
 *   <li>{@link ErrorBudget} tries lanes, routes and drives with errors in every direction.
 *   <li>{@link MapValidation}, {@link ScanAgreement} and {@link RecoveryPlaces} check a map and a robot's logs.
 *   <li>{@link ProtectiveField} stands alone: it gives the {@link StoppingDistance}.
 * </ol>
 */
@NullMarked
package io.github.navlab.navigation;

import org.jspecify.annotations.NullMarked;
