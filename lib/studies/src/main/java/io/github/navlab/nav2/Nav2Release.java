package io.github.navlab.nav2;

/** A release of Nav2, oldest first. A tree's {@code RoundRobin} wraps around through Kilted, and not from Lyrical. */
public enum Nav2Release {
    HUMBLE,
    JAZZY,
    KILTED,
    LYRICAL
}
