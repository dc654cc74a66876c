package io.github.navlab.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.navlab.Fixtures;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LocateCommandTest {
    private static final Path GRAPH = Fixtures.data("warehouse_graph.yaml");
    private static final Path POSES = Fixtures.data("warehouse_poses.csv");
    private static final String SECRET = "hunter2";

    @TempDir
    Path folder;

    private static Run locate(Object... words) {
        return Run.navlab(
                Stream.concat(Stream.of("locate", GRAPH), Arrays.stream(words)).toArray());
    }

    @Test
    void onePose() {
        JsonNode json = locate("--map", "L1", "--at", "8,1.6,0.5", "--json").json();
        assertThat(json.get("cause").asText()).isEqualTo("on_lane");
        assertThat(json.get("starts"))
                .hasToString(
                        "[{\"waypoint\":1,\"lane\":0,\"hasLocation\":true},{\"waypoint\":0,\"lane\":1,\"hasLocation\":true}]");
        assertThat(locate("--at", "2.4,1.4", "--json")
                        .json()
                        .at("/starts/0/lane")
                        .isNull())
                .isTrue();
        assertThat(locate("--at", "<8, 1.6, 0>", "--closed-lanes", "0,1").out())
                .contains("only on closed lanes", "Lost");
        assertThat(locate("--at", "-1,-1", "--waypoint-distance", "5").out()).contains("is on waypoint 0");
        assertThat(locate("--at", "8,1.6", "--tracked-lanes", "1", "--json")
                        .json()
                        .at("/update/starts/0/lane")
                        .asInt())
                .isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"l1", ""})
    void anUnknownLevelIsACause(String level) {
        Run run = locate("--map", level, "--at", "8,1.6");
        assertThat(run.exit()).isZero();
        assertThat(run.out()).contains("on no level of the graph", "The levels are 'L1'");
    }

    @Test
    void aLog() {
        JsonNode json = locate("--poses", POSES, "--json").json();
        assertThat(json.get("cause").asText()).isEqualTo("lateral_offset");
        assertThat(json.get("poses"))
                .hasSize(json.at("/shares/count").asInt())
                .allMatch(pose -> pose.has("cause") && pose.has("starts"));
        assertThat(json.at("/sweep/lost")).hasSize(json.at("/sweep/above").size());
        assertThat(locate("--poses", POSES, "--robot", "runner", "--json", "--brief")
                        .json()
                        .get("cause")
                        .asText())
                .isEqualTo("on_lane");
        assertThat(locate("--poses", Fixtures.data("warehouse_truth.tum"), "--map", "L1", "--lane-distance", "0.39")
                        .out())
                .contains("Keep the lane distance of 0.39 m");
    }

    @Test
    void aRecordingGivesPoseTopicsAndFleetStatesAlike() {
        Path recording = Fixtures.data("warehouse_run.mcap");
        JsonNode poses = locate("--poses", recording, "--topic", "/amcl_pose", "--json")
                .json()
                .get("poses");
        JsonNode states = locate("--poses", recording, "--topic", "/fleet_states", "--json")
                .json()
                .get("poses");
        assertThat(states).hasSameSizeAs(poses).isNotEmpty();
        for (int i = 0; i < poses.size(); i++) {
            assertThat(states.get(i).get("x").asDouble())
                    .isCloseTo(poses.get(i).get("x").asDouble(), within(1e-5));
            assertThat(states.get(i).get("robot").asText()).contains("/");
        }
        assertThat(locate("--poses", recording, "--json").json().get("poses")).isEqualTo(states);
        assertThat(locate("--poses", recording, "--topic", "/tf:map.base_link").exit())
                .isZero();
        assertThat(locate("--poses", recording, "--topic", "/fleet_state").err())
                .contains("/fleet_states", "/amcl_pose");
    }

    @Test
    void theGraphAlone() {
        assertThat(locate("--fleet", Fixtures.data("warehouse_fleet.yaml")).out())
                .contains(
                        "never reads 'lane_merge_distance'", "ambiguous above a lane distance of 0.4 m", "blind_wedge");
    }

    @Test
    void aPoseOnTheRealOffice() {
        Path office = Fixtures.reference("lanes/data/office/office.building.yaml");
        Run run = Run.navlab(
                "locate",
                office,
                "--map",
                "L1",
                "--at",
                "10.5,-5.6",
                "--fleet",
                Fixtures.reference("lanes/data/fleet/office_tinyRobot_config.yaml"));
        assertThat(run.out()).contains("tinyRobot1_charger").doesNotContain("some_user", "127.0.0.1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--at 1 | --at takes X,Y",
                "--at 1,NaN | --at takes X,Y",
                "--at 1,2 --lane-distance -1 | zero or more",
                "--at 1,2 --closed-lanes 99 | has no lane 99",
                "--at 1,2 --closed-lanes a | not an index",
                "--at 1,2 --poses x | not both",
                "--poses x --outlier-share 5 | such as 0.01 or 1%",
                "--outlier-share 1% | no effect without --poses",
                "--poses missing.csv | no such file",
                "--map L2 | The levels are",
                "--graph-index 1 | takes no graph index"
            })
    void badInputExitsWithOneMessage(String words, String message) {
        Run run = locate((Object[]) words.split(" ", -1));
        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains(message).hasLineCount(1);
        assertThat(run.out()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rmf_fleet: {name: f}\nfleet_manager:\n  password: *hunter2\n",
                "rmf_fleet: {name: f}\nfleet_manager:\n  password: !hunter2!x y\n",
                "rmf_fleet: {name: f}\nfleet_manager:\n  password: \"\\Uhunter2x\"\n",
                "rmf_fleet:\n  max_merge_lane_distance: 0.3\n    password hunter2\n",
                "rmf_fleet:\n  name: f\n    password hunter2\n",
                "rmf_fleet:\n  robots: hunter2\n  strict_lanes: [[hunter2, hunter2]]\n",
                "rmf_fleet: hunter2\n",
                "hunter2\n"
            })
    void noPasswordReachesAnErrorWhereverTheFileIsGiven(String text) {
        Path config = Fixtures.write(folder, "config.yaml", text);
        for (Run run : List.of(locate("--fleet", config), locate("--poses", config), Run.navlab("locate", config))) {
            assertThat(run.out() + run.err()).isNotEmpty().doesNotContain(SECRET, "internal error");
        }
    }

    @Test
    void reportsHoldChartsAndNoUnrelatedSetting() {
        Path config = Fixtures.write(folder, "config.yaml", """
                rmf_fleet: {name: f, token: hunter2, robots: {picker: {password: hunter2}}}
                fleet_manager: {password: hunter2, lane_merge_distance: hunter2}
                reference_coordinates:
                  L1: {rmf: [[0, 0], [9, 0], [0, 9]], robot: [[5, 1], [14, 1], [5, 10]]}
                """);
        Path report = folder.resolve("report.html");
        for (List<?> words : List.of(List.of("--poses", POSES), List.of("--at", "13,2.6"), List.of("--json"))) {
            Run run = locate(Stream.concat(words.stream(), Stream.of("--fleet", config, "--report", report))
                    .toArray());
            assertThat(run.exit()).as(run.err()).isZero();
            assertThat(run.out() + run.err()).doesNotContain(SECRET);
            assertThat(report)
                    .content(java.nio.charset.StandardCharsets.UTF_8)
                    .contains("reference coordinates")
                    .doesNotContain(SECRET, folder.toString());
        }
        assertThat(locate("--at", "13,2.6", "--fleet", config).out()).startsWith("(8, 1.6) on 'L1' is on lane");
        assertThat(locate("--at", "13,2.6", "--fleet", config, "--frame", "rmf").out())
                .contains("to the side of lane 0");
    }

    @Test
    void aLongLogsPosesComeOutInOrder() {
        int count = 70_000;
        Path log = Fixtures.write(
                folder,
                "long.csv",
                IntStream.range(0, count)
                        .mapToObj(i -> i + "," + (3 + i % 9) + ",1.5\n")
                        .collect(Collectors.joining("", "time,x,y\n", "")));
        JsonNode poses = locate("--poses", log, "--json").json().get("poses");
        assertThat(poses.findValues("time").stream().mapToInt(JsonNode::asInt).toArray())
                .isEqualTo(IntStream.range(0, count).toArray());
        assertThat(poses.get(count - 1).get("x").asDouble()).isEqualTo(3 + (count - 1) % 9);
    }
}
