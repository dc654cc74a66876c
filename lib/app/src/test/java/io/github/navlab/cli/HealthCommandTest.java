package io.github.navlab.cli;

import static io.github.navlab.cli.Run.navlab;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.navlab.Fixtures;
import io.github.navlab.health.LocalisationHealth;
import io.github.navlab.view.Views;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class HealthCommandTest {
    private static final Path RECORDING = Fixtures.data("warehouse_scans.mcap");

    @Test
    void theJsonHasEachScanWithItsOffsetOrItsOpenDirection() {
        JsonNode json = navlab("health", RECORDING, "--map", Fixtures.data("warehouse_map.yaml"), "--json")
                .json();
        assertThat(json.at("/agreement/min").asDouble())
                .isPositive()
                .isLessThan(json.at("/agreement/median").asDouble());
        JsonNode inTheAisle = json.at("/scans/56");
        assertThat(inTheAisle.get("time").asDouble()).isEqualTo(28);
        assertThat(inTheAisle.get("offset").isNull()).isTrue();
        assertThat(inTheAisle.get("openDirection").asDouble(9)).isCloseTo(0, within(0.02));
        assertThat(json.at("/scans/184/offset/x").asDouble()).isCloseTo(0.4, within(0.03));
        assertThat(json.at("/jumps/0/time").asDouble()).isEqualTo(96);
    }

    @Test
    void withoutAMapThereAreOnlyJumpsAndTheirCharts() {
        assertThat(navlab("health", RECORDING).out()).contains("1 jump", "give the map with --map.");
        JsonNode json = navlab("health", RECORDING, "--json").json();
        assertThat(json.get("agreement").isNull()).isTrue();
        assertThat(json.get("scans")).isEmpty();
        assertThat(Views.plotNames(LocalisationHealth.read(RECORDING))).containsExactly("map", "jumps");
    }
}
