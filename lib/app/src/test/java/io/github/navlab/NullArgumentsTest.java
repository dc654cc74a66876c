package io.github.navlab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.navlab.core.UmeyamaSteps;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import io.github.navlab.trajectory.Alignment;
import io.github.navlab.trajectory.Ate;
import io.github.navlab.trajectory.MatchOptions;
import io.github.navlab.trajectory.Trajectory;
import io.github.navlab.view.Display;
import io.github.navlab.view.Views;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The checks come from {@code lib/NullChecks.java}, which Maven runs on each module's classes. */
class NullArgumentsTest {
    @Test
    void aNullArgumentIsNamedInEveryModule() {
        Trajectory truth = Trajectory.read(Fixtures.data("warehouse_truth.tum"));
        assertThatThrownBy(() -> UmeyamaSteps.of(List.of(), null))
                .hasMessage("UmeyamaSteps.of: target must not be null.");
        assertThatThrownBy(() -> new Segment(new Point(0, 0), null)).hasMessage("Segment: end must not be null.");
        assertThatThrownBy(() -> Ate.of(truth, null, Alignment.RIGID)).hasMessage("Ate.of: estimate must not be null.");
        assertThatThrownBy(() -> MatchOptions.defaults().withAlignment(null))
                .hasMessageStartingWith("MatchOptions.withAlignment: ");
        assertThatThrownBy(() -> Views.plot(null)).hasMessage("Views.plot: result must not be null.");
    }

    @Test
    void aNullableArgumentMayBeNull() {
        assertThat(Display.text(null)).isEqualTo("null");
        assertThat(new Point(0, 0).equals(null)).isFalse();
    }
}
