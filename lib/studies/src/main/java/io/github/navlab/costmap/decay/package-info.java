/**
 * How the decay studies of {@code costmap} are set up and run. Nothing here is promised. In reading order:
 *
 * <ol>
 *   <li>{@code StudiedLayer} picks a layer and sets it up alone.
 *   <li>{@code MarkingZone} is where a source can mark, {@code BenchTarget} an obstacle placed there, and {@code
 *       AssumedSensors} the sensors that look at it.
 *   <li>{@code LiveRun} plays one scene with working sensors, and {@code LiveScenes} all of them.
 *   <li>{@code Suspects} and {@code ClearingSuspects} list the settings that may be at fault, and {@code Remedies} tries
 *       their fixes.
 *   <li>{@code GoAround} and {@code PasserBy} are the trade-off's manoeuvres, played from {@code RenderedClouds}.
 * </ol>
 */
@NullMarked
package io.github.navlab.costmap.decay;

import org.jspecify.annotations.NullMarked;
