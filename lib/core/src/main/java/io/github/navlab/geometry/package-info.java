/** Points, poses, rotations, segments and similarity transforms, in metres and radians. */
@NullMarked
package io.github.navlab.geometry;

import org.jspecify.annotations.NullMarked;
