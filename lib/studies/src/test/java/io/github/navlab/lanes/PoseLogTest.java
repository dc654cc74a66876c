package io.github.navlab.lanes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import io.github.navlab.Fixtures;
import io.github.navlab.io.InputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PoseLogTest {
    private static final String ECHO = """
            WARNING: topic [/fleet_states] does not appear to be published yet
            name: f
            robots:
            - name: 'r1'
              mode:
                mode: 2
              location:
                t:
                  sec: 17
                  nanosec: 500000000
                x: 1.5
                y: -2.0
                yaw: 0.25
                level_name: L1
                index: 0
              path:
              - t:
                  sec: 20
                  nanosec: 0
                x: 9.0
                y: 9.0
                yaw: 0.0
                level_name: L9
            - name: r2
              location:
                x: 3.0
                y: 4.0e-1
                yaw: 0.0
                level_name: ''
              path: []
            ---
            """;
    private static final String JSON = """
            {"type": "fleet_state_update", "data": {"name": "f", "robots": {"r1": {"unix_millis_time": 17500, "issues": [{"x": 7}],
             "location": {"map": "L1", "x": 1.5, "y": -2, "yaw": 0.25}}, "r2": {"location": {"map": "", "x": 3, "y": 0.4, "yaw": 0}}}}}
            """;
    private static final String ADAPTER = """
            [adapter-1] [INFO] [16.0] [f_adapter]: Added a robot
            [adapter-1] [ERROR] [17.5] [f_adapter]: [RobotUpdateHandle::update_position] The robot [f/r1] has diverged from its navigation graph, currently located at <1.500000, -2.000000, 0.250000> on map [L1]
            Unable to compute a location on the navigation graph for robot [r2] being added to fleet [f] using map [] and position [3.000, 0.400, 0.000] specified in the initial_state argument.
            """;

    @TempDir
    Path folder;

    private PoseLog read(String text) {
        return PoseLog.read(Fixtures.write(folder, "log.txt", text));
    }

    private static List<String> rows(PoseLog log) {
        return IntStream.range(0, log.size())
                .mapToObj(i -> log.robot(i) + " " + log.level(i) + " " + log.pose(i))
                .toList();
    }

    @Test
    void openRmfsOwnLogsAllGiveTheSamePoses() {
        for (String text :
                List.of(ECHO, JSON, "[\n" + JSON + "]", "{\"type\": \"task_state_update\"}\n" + JSON, ADAPTER)) {
            for (String saved : List.of(text, "\uFEFF" + text.replace("\n", "\r\n"))) {
                PoseLog log = read(saved);
                assertThat(rows(log)).containsExactly("f/r1 L1 (1.5, -2, 0.25)", "f/r2  (3, 0.4, 0)");
                assertThat(log.time(0)).hasValue(17.5);
                assertThat(log.frame()).isEqualTo(PoseLog.Frame.RMF);
            }
        }
        assertThat(
                        rows(
                                read(
                                        "Unable to compute a StartSet for robot [r3] using level_name [L2] and location [1.000, 2.000, 3.000] specified in its RobotState")))
                .containsExactly("r3 L2 (1, 2, 3)");
    }

    @Test
    void aLogThatWasCutOffKeepsWhatCameBefore() {
        for (String text : List.of(
                ECHO + ECHO.substring(0, ECHO.indexOf("yaw")),
                JSON + JSON.substring(0, 100),
                ADAPTER + ADAPTER.substring(0, ADAPTER.indexOf("-2.0")))) {
            PoseLog log = read(text);
            assertThat(log.size()).isEqualTo(2);
            assertThat(log.warnings()).anyMatch(warning -> warning.contains("skipped") && warning.contains("cut off"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "map,x,y,yaw\nL1,1.5,-2,0.25\n",
                "Shift log\n\nYaw;Level;X [mm];Y [mm]\n0,25;L1;1500;-2000\n",
                "L1,1.5,-2,0.25\n",
                "name,map,x,y,yaw\ndock,L1,1.5,-2,0.25\n",
                "map\tx\ty\tyaw\nL1\t1.5\t-2\t0.25\n"
            })
    void tablesAsPeopleSaveThem(String text) {
        assertThat(rows(read(text).withLevel("other"))).containsExactly(" L1 (1.5, -2, 0.25)");
    }

    @Test
    void aTrajectoryTakesTheLevelGiven() {
        assertThat(rows(read("7 1.5 -2 0 0 0 0 1\n").withLevel("L2"))).containsExactly(" L2 (1.5, -2, 0)");
    }

    @Test
    void aLevelColumnMayBeCalledStorey() {
        assertThat(rows(read("Storey,x,y\nL2,1,2\n"))).containsExactly(" L2 (1, 2, 0)");
    }

    @Test
    void timesInMillisecondsAreNamed() {
        assertThat(read("time,map,x,y\n1718000000500,L1,1,2\n").warnings())
                .singleElement()
                .asString()
                .contains("time [ms]");
    }

    @Test
    void aTableMayQuoteAnAdapter() {
        String quote = "\"[ERROR] [17.5] " + ADAPTER.lines().toList().get(2) + "\"";
        assertThat(rows(read("map,x,y,notes\nL1,7,8," + quote + "\nL1,9,8,\n")))
                .containsExactly(" L1 (7, 8, 0)", " L1 (9, 8, 0)");
        assertThat(rows(read("# " + quote + "\n7 1.5 -2 0 0 0 0 1\n"))).containsExactly("  (1.5, -2, 0)");
    }

    @Test
    void twoMessagesOnOneLineKeepTheirOwnTimes() {
        String first = ADAPTER.lines().toList().get(1);
        String second = first.replace("17.5", "18.5").replace("f/r1", "f/r7");
        PoseLog both = read(first + second);
        assertThat(both.robots()).containsExactly("f/r1", "f/r7");
        assertThat(both.time(1)).hasValue(18.5);
        PoseLog firstCut = read(first.substring(0, first.indexOf("-2.0")) + second);
        assertThat(firstCut.robots()).containsExactly("f/r7");
        assertThat(firstCut.time(0)).hasValue(18.5);
        assertThat(firstCut.warnings()).singleElement().asString().contains("1 message that is cut off");
    }

    @Test
    void consoleTextAndALeadingJsonLineHideNothing() {
        String message = JSON.replace("\n", "");
        for (String text : List.of(
                "Connected (press CTRL+C to quit)\n> {\"subscribe\": 1}\n< " + message
                        + "\nDisconnected (code: 1006, reason: \"\")\n",
                "\033[34m< 42[\"/fleets/f/state\", " + message + "]\033[39m\n> ",
                "{\"level\": \"info\", \"msg\": \"starting\"}\n" + ADAPTER,
                "{\"robots\": {}}\n" + ADAPTER,
                ADAPTER.lines()
                        .map(line -> "{\"log\":\"" + line.replace("<", "\\u003c") + "\"}\n")
                        .collect(Collectors.joining()))) {
            assertThat(rows(read(text))).containsExactly("f/r1 L1 (1.5, -2, 0.25)", "f/r2  (3, 0.4, 0)");
        }
    }

    @Test
    void anEchoThatIsCutAnywhereSaysSoAndInventsNoLevel() {
        String echo = ECHO.substring(ECHO.indexOf("name: f")).replace("''", "L1");
        for (int end = "name:".length(); end < echo.indexOf("---"); end += 3) {
            PoseLog log = read(echo + echo.substring(0, end));
            assertThat(log.warnings()).anyMatch(warning -> warning.contains("cut off"));
            assertThat(log.levels()).containsExactly("L1");
        }
        assertThat(read(echo + echo.substring(0, echo.indexOf("L1") + 1)).size())
                .isEqualTo(2);
        PoseLog tail = read(echo.substring(echo.indexOf("  location")) + echo);
        assertThat(tail.robots()).containsExactly("f/r1", "f/r2");
        assertThat(tail.warnings()).anyMatch(warning -> warning.contains("starts inside a message"));
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void everyKindOfTextComesThroughAPipe() throws IOException, InterruptedException {
        Path pipe = folder.resolve("pipe");
        new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor();
        for (String text : List.of(ECHO, JSON, ADAPTER, "L1,1,2\nL1,3,4\n", "1 1 2 0 0 0 0 1\n2 3 4 0 0 0 0 1\n")) {
            Thread writer = new Thread(() -> Fixtures.write(folder, "pipe", text));
            writer.start();
            assertThat(assertTimeoutPreemptively(Duration.ofMinutes(1), () -> PoseLog.read(pipe))
                            .size())
                    .isEqualTo(2);
            writer.join();
        }
    }

    @Test
    void choosesRobotsAndLevels() {
        PoseLog log = read(JSON);
        assertThat(log.forRobot("r2").robots()).containsExactly("f/r2");
        assertThat(log.forRobot("f").size()).isEqualTo(2);
        assertThat(log.onLevel("L1").robots()).containsExactly("f/r1");
        assertThatThrownBy(() -> log.forRobot("r9")).hasMessageContaining("'f/r1', 'f/r2'");
    }

    @Test
    void badInputNamesItsLine() {
        Map.of(
                        "map,x,y,yaw\nL1,1,2,0\nL1,one,2,0\n",
                        "log.txt:3: column 2",
                        "map,x,y,yaw\nL1,1,2,0\nL1,1,5,2,5,0\n",
                        "log.txt:3: this row has 6 cells",
                        "map,x,y\nL1,1e200,0\n",
                        "pose 1: this position",
                        "map,x,y,yaw\n",
                        "no poses found",
                        "[INFO] [1.0] [adapter]: all is well\n",
                        "no line says that a robot was lost",
                        ECHO.replace("1.5", ".nan"),
                        "log.txt:7: '.nan' is not a finite number",
                        ECHO.replace("    y: -2.0\n", ""),
                        "log.txt:7: this location lacks",
                        JSON + "oops\n" + JSON,
                        "log.txt:3: this is not valid JSON",
                        JSON.replace("1.5", "null"),
                        "log.txt:1: the location of 'r1'")
                .forEach((text, message) -> assertThatThrownBy(() -> read(text))
                        .isInstanceOf(InputException.class)
                        .hasMessageContaining(message));
    }

    @Test
    void strayBytesAndNodeMessagesDoNotHideALog() throws IOException {
        for (String text : List.of(ADAPTER, ECHO)) {
            Path file = Files.writeString(
                    folder.resolve("latin.log"), "[WARN] [1.0] [lidar]: 40 °C\n" + text, StandardCharsets.ISO_8859_1);
            assertThat(rows(PoseLog.read(file))).containsExactly("f/r1 L1 (1.5, -2, 0.25)", "f/r2  (3, 0.4, 0)");
        }
    }

    @Test
    void aRowOfTotalsIsNoPose() {
        assertThatThrownBy(() -> read("map_id,x,y\nL1,1,2\nTotal,1,2\n"))
                .hasMessageContaining("log.txt:3: this is a spreadsheet's row of totals");
    }

    @Test
    void aRobotThatTheFleetLacksIsNamed() {
        LogDiagnosis log = LogDiagnosis.of(
                NavGraph.read(Fixtures.data("warehouse_graph.yaml")),
                read("robot,x,y\nPicker,3,1.5\nrunner,4,1.5\n"),
                FleetConfig.read(Fixtures.data("warehouse_fleet.yaml")));
        assertThat(log.warnings()).singleElement().asString().contains("list: Picker.", "Did you mean 'picker'?");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"robot,time [ms],x,y,yaw\nr,17500,1,2\n", "name,map,sec,nanosec,x,y\nr,L1,17,500000000,1,2\n"})
    void aTableGivesTheRobotAndTheTimeInSeconds(String text) {
        PoseLog log = read(text);
        assertThat(rows(log.withLevel("L1"))).containsExactly("r L1 (1, 2, 0)");
        assertThat(log.time(0)).hasValue(17.5);
    }

    @Test
    void aTrajectoryKeepsItsTimeAndHeading() {
        PoseLog log = read("7 1.5 -2 0 0 0 0.6 0.8\n");
        assertThat(log.time(0)).hasValue(7);
        assertThat(log.pose(0).yaw()).isCloseTo(2 * Math.asin(0.6), within(1e-12));
    }

    @Test
    void onlyWhatGivesNoPositionIsSkipped() {
        assertThat(read(ADAPTER + "Unable to compute a StartSet for robot [r").warnings())
                .contains("log.txt: skipped 1 message that is cut off (line 4).");
        assertThat(read(JSON).warnings()).noneMatch(warning -> warning.contains("skipped"));
        PoseLog mixed = read(JSON.replace("fleet_state_update", "fleet_log_update")
                + "{\"robots\": {\"a\": {}, \"b\": {\"location\": {\"map\": \"L1\", \"x\": 1, \"y\": 2}}}}");
        assertThat(rows(mixed)).containsExactly("b L1 (1, 2, 0)");
        assertThat(mixed.warnings()).contains("log.txt: skipped 1 robot state without a location.");
        assertThat(read(ECHO + "name: '").size()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"rmf_fleet:", "  robots:", "{\"robots\": {}}"})
    void whatAnAdapterPrintsBetweenItsMessagesIsSkipped(String line) {
        assertThat(read("[INFO] [1.0] [adapter]: starting with\n" + line + "\n" + ADAPTER)
                        .size())
                .isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rmf_fleet: {name: f}                   | this is a fleet config or a graph
            robots: []                             | no fleet state in it has a robot
            map,x,yaw~L1,1,0                       | the header has no column y
            Unable to compute a StartSet for robot | except 1 message that is cut off (line 1)
            """)
    void aFileWithoutPositionsSaysWhatItLacks(String text, String message) {
        assertThatThrownBy(() -> read(text.replace('~', '\n'))).hasMessageContaining(message);
    }

    @Test
    void onlyARecordingsFleetStatesAreInOpenRmfsFrame() {
        Path run = Fixtures.data("warehouse_run.mcap");
        String robot = PoseLog.read(run).robot(0);
        assertThat(PoseLog.read(run, "/fleet_states:" + robot).frame()).isEqualTo(PoseLog.Frame.RMF);
        assertThat(PoseLog.read(run, "/amcl_pose").frame()).isEqualTo(PoseLog.Frame.ROBOT);
    }
}
