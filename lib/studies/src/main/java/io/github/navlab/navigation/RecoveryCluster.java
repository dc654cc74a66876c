package io.github.navlab.navigation;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import io.github.navlab.nav2.LoggedRecovery;
import java.util.List;

/** Recoveries that began near one another. */
public final class RecoveryCluster {
    private final List<LoggedRecovery> recoveries;
    private final List<Point> positions;

    RecoveryCluster(List<LoggedRecovery> recoveries, List<Point> positions) {
        this.recoveries = recoveries;
        this.positions = positions;
    }

    /** At least one, in the log's order. */
    public List<LoggedRecovery> recoveries() {
        return recoveries;
    }

    /** Where each began, in metres. */
    public List<Point> positions() {
        return positions;
    }

    /** The mean of the positions. */
    public Point centre() {
        return positions.stream().reduce(Point::plus).orElseThrow().times(1.0 / positions.size());
    }

    @Override
    public String toString() {
        return Text.format("%,d near %s", positions.size(), Text.position(centre().x(), centre().y()));
    }
}
