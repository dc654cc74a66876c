package io.github.navlab.trajectory;

import io.github.navlab.geometry.Vector3;

/**
 * A part of a run, and the RMSE within it in the errors' unit.
 *
 * @param start its first time on the reference's clock, in seconds, or its first frame number
 * @param end its last
 * @param place the reference's position in the middle of it, in metres
 */
public record ErrorStretch(double start, double end, Vector3 place, double rmse) {}
