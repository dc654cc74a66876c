package io.github.navlab.notebook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.navlab.Fixtures;
import org.junit.jupiter.api.Test;

class PreludeTest {
    @Test
    void aRangeCountsInDecimals() {
        assertThat(Prelude.range(0, 0.3, 0.1)).containsExactly(0, 0.1, 0.2, 0.3);
        assertThat(Prelude.range(1, 2, 0.75)).containsExactly(1, 1.75);
        assertThatThrownBy(() -> Prelude.range(0, 1, 0)).hasMessageContaining("above zero");
        assertThatThrownBy(() -> Prelude.range(0, 1, 1e-12)).hasMessageContaining("limit");
    }

    @Test
    void aSampleIsFoundOrItsNearMissNamed() {
        assertThat(Prelude.sample("warehouse_truth.tum")).isEqualTo(Fixtures.data("warehouse_truth.tum"));
        assertThatThrownBy(() -> Prelude.sample("warehouse_truth.txt"))
                .hasMessageContaining("Did you mean 'warehouse_truth.tum'?");
    }

    @Test
    void errorsLoseOnlyNavlabsFramesAndJShellsNames() {
        StackTraceElement[] navlab = {new StackTraceElement("io.github.navlab.X", "y", "X.java", 1)};
        StackTraceElement[] user = {new StackTraceElement("", "", "#3", 1)};
        assertThat(Errors.forUsers("E", "bad", navlab)).hasValue("E: bad");
        assertThat(Errors.forUsers("E", "bad", user)).isEmpty();
        assertThat(Errors.forUsers("E", "because \"REPL.$JShell$12B.x\" is null", user))
                .hasValue("E: because \"x\" is null");
        assertThat(Errors.forUsers("E", "Java heap space", user).orElseThrow()).contains("NAVLAB_HEAP");
    }
}
