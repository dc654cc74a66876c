/**
 * The search for a change of frame that puts poses on lanes. It knows only points and segments. Read {@code
 * FrameSearch}, the way in; then {@code FrameGuess}, which refines a candidate; then {@code FrameSeeds} and {@code
 * StraightRun}, which find candidates.
 *
 * @hidden
 */
@NullMarked
package io.github.navlab.lanes.frames;

import org.jspecify.annotations.NullMarked;
