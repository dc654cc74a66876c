package io.github.navlab.nav2;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.navlab.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecoveryLogTest {
    private static final String HEAD = "[server-3] [INFO] [1700000001.250000000] [behavior_server]: ";
    private static final String NAVIGATOR = HEAD.replace("behavior_server", "bt_navigator");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Running spin                                                        | SPIN
            Attempting Spin                                                     | SPIN
            Attempting BackUp                                                   | BACKUP
            Running backup                                                      | BACKUP
            Running wait                                                        | WAIT
            Running drive_on_heading                                            | OTHER
            Received request to clear entirely the local_costmap                | CLEAR
            Received request to clear entirely for all layers in global_costmap | CLEAR
            Received request to clear except a region the local_costmap         | OTHER
            spin completed successfully                                         |
            backup failed                                                       |
            Canceling wait                                                      |
            Creating behavior plugin spin of type nav2_behaviors::Spin          |
            Running spinner                                                     |
            Running backup of the database                                      |
            Running wait_for_transform                                          |
            """)
    void onlyTheStartOfARecoveryCounts(String message, RecoveryKind kind) {
        assertThat(read(HEAD + message).recoveries())
                .extracting(LoggedRecovery::kind)
                .isEqualTo(kind == null ? List.of() : List.of(kind));
    }

    @Test
    void everyUsualLayoutOfALineIsRead() {
        RecoveryLog log = read(String.join(
                "\r\n",
                "\u001b[0m[INFO] [1700000001.5] [behavior_server]: Running spin\u001b[0m",
                "1700000009.0000000 [server-3] [INFO] [1700000002.5] [behavior_server]: Running spin",
                "1700000003.5 [recoveries_node-7] [INFO] [recoveries]: Attempting spin  ",
                "Dec 25 10:00:00 robot ros2[81]: [INFO] [behavior_server]: Running spin (execute() at a.hpp:2)",
                "msg: Running spin",
                "INFO behavior_server Running spin"));
        assertThat(log.recoveries().stream().map(each -> each.time().orElse(0)))
                .containsExactly(1700000001.5, 1700000002.5, 1700000003.5, 0.0, 0.0, 0.0);
    }

    @Test
    void aRecoveryHasTheLastCauseOfItsOwnGoal() {
        RecoveryLog log = read(NAVIGATOR
                + String.join(
                        "\n" + NAVIGATOR,
                        "Begin navigating from current location to (1, 2)",
                        "Failed to make progress",
                        "Running spin",
                        "GridBased plugin failed to plan from (0, 0) to (1, 2)",
                        "Running wait",
                        "Goal failed",
                        "Running spin"));
        assertThat(log.recoveries())
                .extracting(LoggedRecovery::cause)
                .containsExactly("no progress", "no plan", "unknown");
        assertThat(log.toString()).startsWith("nav2.log holds 3 recoveries in 1 goal, of which 1 failed.");
    }

    @Test
    void strayBytesAndPowerShellsEncodingAreRead() throws IOException {
        String text = HEAD + "battery at 20°\n\0" + HEAD + "Running wait\n";
        for (var charset : List.of(ISO_8859_1, UTF_16)) {
            Path file = Files.write(folder.resolve("nav2.log"), text.getBytes(charset));
            assertThat(RecoveryLog.read(file).count(RecoveryKind.WAIT)).isEqualTo(1);
        }
    }

    @Test
    void whatIsNoLogIsRefused() {
        assertThatThrownBy(() -> read("")).hasMessageContaining("empty");
        assertThatThrownBy(() -> read("x,y\n1,2\n")).hasMessageContaining("no line looks like");
        assertThatThrownBy(() -> RecoveryLog.read(Fixtures.data("warehouse_run.mcap")))
                .hasMessageContaining("not a text log");
    }

    private RecoveryLog read(String text) {
        return RecoveryLog.read(Fixtures.write(folder, "nav2.log", text));
    }

    @Test
    void anApplicationThatRepeatsAGoalsEndAddsNone() {
        RecoveryLog log =
                read(NAVIGATOR + "Goal failed\n[app-9] [INFO] [1700000002.5] [basic_navigator]: Goal failed!");
        assertThat(log.goals()).containsEntry("failed", 1);
    }

    @Test
    void noBreakSpacesAreSpaces() {
        assertThat(read(HEAD + "Running\u00a0spin").count(RecoveryKind.SPIN)).isEqualTo(1);
    }
}
