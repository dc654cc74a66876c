package io.github.navlab.trajectory;

/**
 * A step of the estimate that the reference did not make, as at a relocalisation or a loop closure.
 *
 * @param index the matched pose that ends the step
 * @param time that pose's time on the reference's clock, in seconds, or its frame number
 * @param metres how far the two steps differ
 */
public record PoseJump(int index, double time, double metres) {}
