/** Trajectories, their file formats, and the errors of an estimate against a reference: ATE, RPE and segment drift. */
@NullMarked
package io.github.navlab.trajectory;

import org.jspecify.annotations.NullMarked;
