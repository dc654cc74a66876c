/**
 * Points, poses, rotations, segments and similarity transforms, in metres and radians.
 *
 * <p>Read the plane first: {@code Point}, {@code Segment} and {@code PlanarPose}. Then space: {@code Vector3},
 * {@code Rotation}, {@code Pose} and {@code Similarity}. {@code Umeyama} fits a {@code Similarity} to pairs of points.
 */
@NullMarked
package io.github.navlab.geometry;

import org.jspecify.annotations.NullMarked;
