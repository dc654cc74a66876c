package io.github.navlab.nav2;

/** How bad a {@link LintFinding} is. */
public enum LintSeverity {
    /** The costmap fails to start, or a layer does not do its job. */
    ERROR,
    /** The costmap probably misbehaves. */
    WARNING
}
