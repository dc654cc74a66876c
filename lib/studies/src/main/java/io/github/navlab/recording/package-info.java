/**
 * Poses out of ROS 1 bags and ROS 2 recordings. Internal: nothing here is promised.
 *
 * <p>Three containers stream the wanted messages through a {@code FilePass}. {@code PoseTopics}, {@code TfTree} and {@code
 * FleetStates} decode them. No length in a file is trusted further than the bytes that are really there.
 */
@NullMarked
package io.github.navlab.recording;

import org.jspecify.annotations.NullMarked;
