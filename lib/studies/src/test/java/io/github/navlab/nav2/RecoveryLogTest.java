package io.github.navlab.nav2;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.navlab.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecoveryLogTest {
    private static final String HEAD = "[server-3] [INFO] [1700000001.250000000] [behavior_server]: ";
    private static final String NAVIGATOR = HEAD.replace("behavior_server", "bt_navigator");

    private static final Map<String, String> STEPS = Map.ofEntries(
            entry("I", "INFO"),
            entry("W", "WARN"),
            entry("E", "ERROR"),
            entry("C", "controller_server"),
            entry("P", "planner_server"),
            entry("NOPLAN", "W P GridBased plugin failed to plan from (0, 0) to (1, 2)"),
            entry("GIVEUP", "W P [compute_path_to_pose] [ActionServer] Aborting handle."),
            entry("PATIENCE", "E C Controller patience exceeded"),
            entry("ABORT", "W C [follow_path] [ActionServer] Aborting handle."),
            entry("LATER", "I C Passing new path to controller."),
            entry("CLEAR", "I global_costmap Received request to clear entirely the global_costmap"));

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
        assertThat(log.toString()).startsWith("nav2.log holds 3 recoveries and 1 goal. 1 goal failed.");
    }

    /** Each step is LEVEL LOGGER MESSAGE, a second after the last. A spin follows; the quote is of the step numbered. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            NOPLAN; CLEAR; E C RegulatedPurePursuitController detected collision ahead!; ABORT   | no control   | 3
            NOPLAN; CLEAR; E C Optimizer fail to compute path                                    | no control   | 3
            NOPLAN; CLEAR; W C Could not find a legal trajectory: none; PATIENCE; ABORT          | no control   | 3
            NOPLAN; CLEAR; E C Resulting plan has 0 poses in it.                                 | no control   | 3
            NOPLAN; CLEAR; E C Costmap timed out waiting for update; ABORT                       | no control   | 3
            NOPLAN; CLEAR; E C MyController: the wheels are off; ABORT                           | no control   | 3
            NOPLAN; CLEAR; W C Control loop missed its desired rate; ABORT                       | no control   | 4
            NOPLAN; CLEAR; W C detected collision ahead!                                         | no control   | 3
            E tf_help Transform data too old; W C Parameter x is deprecated; PATIENCE; ABORT     | no transform | 1
            NOPLAN; CLEAR; W C Parameter x is deprecated                                         | no plan      | 1
            NOPLAN; W C detected collision ahead!                                                | no plan      | 1
            NOPLAN; CLEAR; E C Invalid path, Path is empty.; ABORT                               | no plan      | 1
            W P GridBased plugin failed to plan calculation to (1, 2): "lethal"                  | no plan      | 1
            W P GridBased plugin failed to plan through 2 points with final goal (1, 2)          | no plan      | 1
            W P GridBased plugin failed to plan from (0, 0) to (1, 2): "Costmap timed out"       | no plan      | 1
            W P Could not transform the start or goal pose in the costmap frame; GIVEUP          | no transform | 1
            W P A plugin failed to plan from (0, 0) to (1, 2): "Unable to get start pose"        | no transform | 1
            W P failed to plan from (0, 0) to (1, 2): "Unable to transform poses to global frame" | no transform | 1
            E transformPoseInTargetFrame Extrapolation Error looking up target frame: ...; GIVEUP | no transform | 1
            E tf_help Transform data too old when converting; E tf_help Data time: 1s; PATIENCE; ABORT | no transform | 1
            E tf_help Transform data too old; W C Unable to transform robot pose into; PATIENCE  | no transform | 2
            E C Failed to obtain robot pose; ABORT                                               | no transform | 1
            W C Unable to transform robot pose; W C detected collision ahead!; PATIENCE          | no control   | 2
            W C Unable to transform robot pose; LATER; PATIENCE                                  | no control   | 3
            E C Unable to transform robot pose; ABORT; CLEAR; PATIENCE                           | no control   | 4
            E tf_help Transform data too old; E C Failed to make progress; ABORT                 | no progress  | 2
            W C [follow_path] [ActionServer] Aborting handle. error_msg:'Failed to make progress' | no progress | 1
            E C Failed to make progress; W C Stopping the robot; ABORT                           | no progress  | 1
            E my_app Unable to transform robot pose                                              | unknown      | 0
            """)
    void theCauseIsTheOneThatTheLogStates(String steps, String cause, long line) {
        StringBuilder text = new StringBuilder();
        int time = 100;
        for (String step : (steps + "; I behavior_server Running spin").split("; ", -1)) {
            time += step.equals("LATER") ? 60 : 1;
            String[] words = STEPS.getOrDefault(step, step).split(" ", 3);
            text.append("[" + STEPS.get(words[0]) + "] [" + time + ".0] [" + STEPS.getOrDefault(words[1], words[1])
                    + "]: " + words[2] + "\n");
        }
        RecoveryLog log = read(text.toString());
        LoggedRecovery spin = log.recoveries().get(log.recoveries().size() - 1);
        assertThat(spin.cause()).isEqualTo(cause);
        assertThat(spin.causeLine().orElse(0)).isEqualTo(line);
        assertThat(log.toString()).contains(spin.causeMessage());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            recovery-cause/collision_after_replan.log | no control 3, no plan 1.
            against-source/stale_cause.log            | no plan 2, no control 2.
            """)
    void theHardCasesHaveTheirCauses(String name, String causes) {
        assertThat(RecoveryLog.read(Fixtures.hardCase("nav2/" + name)).toString())
                .contains("By cause: " + causes, "detected collision ahead!");
    }

    @Test
    void theWarningsOfCostmapsAreCountedAndThoseOfOtherNodesAreNot() {
        String costmap = "[INFO] [1.0] [local_costmap.local_costmap]: ";
        String dropped = "Message Filter dropping message: frame 'laser' at time 1.0\n";
        RecoveryLog log = read("[INFO] [1.0] [rviz2]: " + dropped + costmap + dropped + costmap + dropped
                + costmap + "Sensor origin at (0.1, 0.0, 1.2) is out of map bounds. The costmap cannot raytrace\n"
                + costmap + "The scan observation buffer has not been updated for 3.00 seconds, and it should be"
                + " updated every 0.20 seconds.");
        assertThat(log.costmapWarnings().stream().map(each -> each.kind() + " " + each.count() + " " + each.line()))
                .containsExactly("dropped messages 2 2", "sensor out of bounds 1 4", "stale buffer 1 5");
        assertThat(log.toString()).contains("2 warnings, the first on line 2");
    }

    @Test
    void theReleaseSaysWhatALogCannotShow() {
        RecoveryLog log = read(HEAD + "GridBased plugin failed to plan calculation to (1, 2)");
        assertThat(log.toString()).contains("The last failure is 'no plan', on line 1: GridBased");
        assertThat(log.toString()).contains("On Humble, Jazzy and Kilted, ClearCostmapAroundRobot logs nothing");
        assertThat(log.withRelease(Nav2Release.HUMBLE).toString())
                .contains("logs nothing")
                .doesNotContain("not seem");
        assertThat(log.withRelease(Nav2Release.LYRICAL).toString())
                .contains("does not seem to be from Lyrical")
                .doesNotContain("logs nothing");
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

    @Test
    void eachCostmapIsClearedForItsOwnServersFailure() {
        RecoveryLog log = RecoveryLog.read(Fixtures.write(folder, "both.log", """
                [WARN] [1.0] [planner_server]: GridBased plugin failed to plan from (0, 0) to (2, 1)
                [ERROR] [1.1] [controller_server]: Could not transform the global plan to the frame of the controller
                [WARN] [1.2] [controller_server]: [follow_path] [ActionServer] Aborting handle.
                [INFO] [1.3] [global_costmap.global_costmap]: Received request to clear entirely the global_costmap
                [INFO] [1.4] [local_costmap.local_costmap]: Received request to clear entirely the local_costmap
                [INFO] [1.5] [global_costmap.global_costmap]: Received request to clear entirely the global_costmap
                """));
        assertThat(log.recoveries())
                .extracting(LoggedRecovery::cause)
                .containsExactly("no plan", "no transform", "no transform");
    }
}
