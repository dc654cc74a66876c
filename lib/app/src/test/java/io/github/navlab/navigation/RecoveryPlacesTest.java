package io.github.navlab.navigation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.Fixtures;
import io.github.navlab.cli.Run;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecoveryPlacesTest {
    private static final String LOG = """
            [INFO] [100.0] [bt_navigator]: Begin navigating from current location to (9, 0)
            [INFO] [101.0] [behavior_server]: Running spin
            [INFO] [105.0] [behavior_server]: Running wait
            [INFO] [105.5] [behavior_server]: Running backup
            [INFO] [190.0] [behavior_server]: Running spin
            """;

    @TempDir
    Path folder;

    @Test
    void theSampleLogIsWhatTheDriveGives() {
        SampleShift shift = new SampleShift();
        assertThat(Fixtures.data("warehouse_nav2.log")).hasContent(shift.log.toString());
        assertThat(Fixtures.data("warehouse_nav2_poses.csv")).hasContent(shift.poses.toString());
        Run run = Run.navlab("recoveries", Fixtures.data("warehouse_nav2.log"), "--json");
        assertThat(run.json().path("counts").path("clear").asInt()).isEqualTo(shift.clearings);
    }

    @Test
    void recoveriesAreCountedPlacedAndCharted() {
        Path report = folder.resolve("report.html");
        Run run = recoveries("--json", "--report", report);
        assertThat(run.json().path("counts")).hasToString("{\"clear\":0,\"spin\":2,\"wait\":1,\"backup\":1}");
        var clusters = run.json().path("clusters");
        assertThat(clusters.findValuesAsText("count")).containsExactly("2", "1");
        assertThat(clusters.get(0).path("x").asDouble()).isCloseTo(5.25, within(1e-9));
        assertThat(run.err()).contains("1 of the 4 recoveries");
        assertThat(report).content().contains("worst place is near");
        assertThat(recoveries("--json", "--radius", 5).json().path("clusters").size())
                .isEqualTo(1);
    }

    @Test
    void posesOnAnotherClockAreRefusedWithBothSpans() {
        Run run = recoveries("--time-offset", 1000);
        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains("101.0 to 190.0 s", "1100.0 to 1110.0 s");
    }

    private Run recoveries(Object... options) {
        Object[] words = new Object[4 + options.length];
        words[0] = "recoveries";
        words[1] = Fixtures.write(folder, "nav2.log", LOG);
        words[2] = "--poses";
        words[3] = Fixtures.write(folder, "poses.tum", "100 0 0 0 0 0 0 1\n105 5 0 0 0 0 0 1\n110 10 0 0 0 0 0 1\n");
        System.arraycopy(options, 0, words, 4, options.length);
        return Run.navlab(words);
    }
}
