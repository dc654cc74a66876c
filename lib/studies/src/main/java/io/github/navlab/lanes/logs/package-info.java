/**
 * Readers of pose logs. They know nothing of graphs. Read {@code LoggedPoses}, which they fill; then {@code LogReader},
 * the way in; then any of {@code PoseTable}, {@code AdapterLog}, {@code FleetStateEcho} and {@code FleetStateJson}.
 *
 * @hidden
 */
@NullMarked
package io.github.navlab.lanes.logs;

import org.jspecify.annotations.NullMarked;
