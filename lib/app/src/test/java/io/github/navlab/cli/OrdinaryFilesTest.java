package io.github.navlab.cli;

import static io.github.navlab.cli.Run.navlab;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.navlab.Fixtures;
import io.github.navlab.io.InputFiles;
import io.github.navlab.lanes.PoseLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files as people and their tools save them give the clean file's result, a warning, or a message with the cause. */
class OrdinaryFilesTest {
    private static final Path GRAPH = Fixtures.data("two_lanes.yaml");
    private static final String LOG = InputFiles.text(Fixtures.data("warehouse_nav2.log"));

    @TempDir
    Path folder;

    /** A tilde stands for a line end. */
    private Path file(String text) {
        return Fixtures.write(folder, "input.txt", text.replace('~', '\n'));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %time,field.header.stamp,field.pose.position.x,field.pose.position.y~1,12000000000,0,0~2,14000000000,3,4
            %time,field.x,field.y,field.theta~12000000000,0,0,0~14000000000,3,4,0
            time (in ms),x (in mm),"y (mm, map frame)"~0,0,0~2000,3000,4000
            time,x in cm,y in cm~0,0,0~2,300,400
            t,X Position [mm],Y Position [mm],Z Position [mm],a,b,c,d~0,0,0,0,1,1,1,1~2,0,3000,4000,1,1,1,1
            time,odom_x,odom_y~0,0,0~2,3,4
            time,x,y~---,---,---~0,0,0~2,3,4
            time,x,y~[s],-,-~0,0,0~2,3,4
            0,1,2,3,4,5,6,7~0,0,0,0,0,0,0,1~2,3,4,0,0,0,0,1
            '# format: timestamp x y z qw qx qy qz~0 0 0 0 1 0 0 0~2 3 4 0 1 0 0 0'
            note,time,x,y~"#3 dock",0,0,0~,2,3,4
            time,x,y,note~0,0,0,,~2,3,4,late,
            time,x,y~14/11/2026 22:13:20,0,0~14/11/2026 22:13:22,3,4
            time,x,y~11/14/2026 11:59:59 AM,0,0~11/14/2026 12:00:01 PM,3,4
            time,x,y~9:59:59,0,0~10:00:01,3,4
            """)
    void theseTablesAllHoldFiveMetresInTwoSeconds(String text) {
        JsonNode json = navlab("traj", file(text), "--json").json();
        assertThat(json.at("/trajectories/0/poses").asInt()).isEqualTo(2);
        assertThat(json.at("/trajectories/0/pathLength").asDouble()).isEqualTo(5);
        assertThat(json.at("/trajectories/0/duration").asDouble()).isEqualTo(2);
        assertThat(json.get("warnings")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            time,x,y~0,0,0~########,1,1~2,3,4                       | 2 | :3: column 1 (time) holds '########'
            time,x,y~2026-03-01 14:05:09,lost,lost~2,3,4            | 2 | :2: column 2 (x) holds 'lost'
            x,y~5 m,3 m~3,4~5,6                                     | 2 | :2: column 1 (x) holds '5 m'
            time,x,y,note~0,0,0,~1,1,5,0,~2,3,4,                    | 2 | :3: this row has 5 cells
            x [µm],y [µm]~1,2                                       | 2 | column 1 is in 'µm'
            x,y,z_ft~1,2,3                                          | 2 | column 3 is in 'ft'
            id,x,y~#0,1,2~#1,3,4                                    | 2 | Every row starts with #
            east,north~1,2                                             | 2 | The names are 'east', 'north'
            time,x,y~01/02/2026 10:00,0,0                           | 2 | could be read as two dates
            id,x,y~#0,1,2~b,3,4~#2,3,4                              | 0 | 2 rows of numbers marked with #, the first on line 2
            time,x,y~1700000000000,0,0                              | 0 | name the column time_ms
            robot,x,y~a,0,0~b,3,4                                   | 0 | the poses of 'a' and 'b' were joined
            t,n,e,d,roll,pitch,yaw,v~0,0,0,0,0,0,0,1                | 0 | the header's names are not known
            x [mm];y [mm]~500;0~1.500;0                             | 0 | '1.500' were read as decimals
            """)
    void whatCouldBeMisreadIsNamed(String text, int exit, String message) {
        Run run = navlab("traj", file(text));
        assertThat(run.err()).contains(message);
        assertThat(run.exit()).isEqualTo(exit);
    }

    @ParameterizedTest
    @CsvSource({"yaw°", "yaw [Grad]", "yaw (in degrees)"})
    void degreesAreKnownInOtherSpellings(String name) {
        assertThat(PoseLog.read(file("map,x,y," + name + "~L1,1,0,3")).pose(0).yaw())
                .isCloseTo(Math.toRadians(3), within(1e-12));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            transforms: {L1: {translation: [0, 0,45]}}       | 2 | with decimal points
            transforms: {L1: {rotation: 0,5}}                | 2 | :2: a number here has a decimal comma
            transforms: {L1: {Translation: [0, 1]}}          | 0 | 'Translation' is ignored
            robots: {a: &a {charger: A0}, b: {<<: *a}}       | 0 | '<<' is ignored
            """)
    void slipsInAFleetConfigAreNamed(String setting, int exit, String message) {
        Run run = navlab("locate", GRAPH, "--at", "1,0", "--fleet", file("rmf_fleet:~  " + setting));
        assertThat(run.out() + run.err()).contains(message);
        assertThat(run.exit()).isEqualTo(exit);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [0, 0, {merge_radius: 0,8}]    | 2 | decimal comma
            [0, 0,25, {name: a}]           | 2 | with decimal points
            [0, 0, {Merge_Radius: 1}]      | 0 | 'Merge_Radius' is ignored
            [0, 0, {merge_radius:1.0}]     | 0 | 'merge_radius:1.0' is ignored
            [0, 0, {<<: {name: a}}]        | 0 | '<<' is ignored
            """)
    void slipsInAGraphAreNamed(String vertex, int exit, String message) {
        Run run = navlab("locate", file("levels: {L1: {lanes: [], vertices: [~" + vertex + "]}}"), "--at", "1,0");
        assertThat(run.err()).contains("input.txt:2: ", message);
        assertThat(run.exit()).isEqualTo(exit);
    }

    @ParameterizedTest
    @CsvSource({"local_costmap, Local_Costmap", "local_costmap, local_costmap_node", "Local_Costmap, local_costmpa"})
    void aMisspeltCostmapIsAnError(String outer, String inner) {
        Run run = navlab("lint", file(outer + ": {" + inner + ": {ros__parameters: {plugins: [a]}}}"), "--json");
        assertThat(run.json().at("/findings/0/rule").asText()).isEqualTo("costmap-node-name");
        assertThat(run.json().at("/findings/0/fix").asText()).contains("twice: local_costmap");
    }

    @Test
    void tabsMayFollowAColonAndAKeyInCapitalsIsNoticed() {
        String params = InputFiles.text(Fixtures.data("warehouse_params.yaml"));
        assertThat(navlab("lint", file(params.replace(": ", ":\t"))).out()).contains("1 error", "tab-character");
        assertThat(navlab("lint", file(params.replace("voxel_size", "VOXEL_SIZE")))
                        .out())
                .contains("Rename it to voxel_size");
    }

    @Test
    void theNodesOwnStampIsTakenInAnyFormat() {
        JsonNode clean = navlab("recoveries", file(LOG), "--json").json();
        assertThat(clean.get("warnings")).isEmpty();
        for (String log : List.of(
                LOG.replaceAll("(?m)^", "[10010.550000] robot: "), LOG.replaceAll("] \\[(?=\\d{10}\\.)", " "))) {
            assertThat(navlab("recoveries", file(log), "--json").json()).isEqualTo(clean);
        }
    }

    @Test
    void aWrappedOrJoinedLogIsWarnedOf() {
        assertThat(navlab("recoveries", file(LOG.replaceAll("(.{80})(?=.)", "$1\n")))
                        .err())
                .contains("wrapped or cut at 80");
        assertThat(navlab("recoveries", file(LOG.replaceAll("(.{99}).+", "$1>")))
                        .err())
                .contains("wrapped or cut at 100");
        assertThat(navlab("recoveries", file(LOG + LOG)).err()).contains("as where logs were joined");
        assertThat(navlab("recoveries", file(LOG.replaceAll("(.+\n)", "$1$1"))).err())
                .contains("as where logs were joined");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            {"log": "[ERROR] [5.5] [a]: The robot [r] has diverged from its navigation graph, currently located at \\u003c1, 0.5, 0\\u003e on map [L1]"}
            rmf-1  | robots:~rmf-1  | - name: r~rmf-1  |   location:~rmf-1  |     x: 1~rmf-1  |     y: 0.5~rmf-1  |     yaw: 0~rmf-1  |     level_name: L1
            """)
    void dockersLogsAreRead(String text) {
        JsonNode poses =
                navlab("locate", GRAPH, "--poses", file(text), "--json").json().get("poses");
        assertThat(poses).hasSize(1);
        assertThat(poses.at("/0/y").asDouble()).isEqualTo(0.5);
    }

    @Test
    void aReadMeAmongTheTruthsIsNoSequence() throws IOException {
        Path truths = Files.createDirectories(folder.resolve("truths"));
        Files.copy(Fixtures.data("warehouse_truth.tum"), truths.resolve("hall.txt"));
        Fixtures.write(truths, "README.txt", "Recorded in the hall.");
        Files.copy(
                Fixtures.data("warehouse_slam.tum"),
                Files.createDirectories(folder.resolve("runs/slam")).resolve("hall.txt"));
        assertThat(navlab("compare", truths, folder.resolve("runs")).out())
                .contains("on hall. 0 of 1 runs failed.")
                .doesNotContain("README");
    }

    @Test
    void aWarningIsOnStderrInTheJsonAndOnceInTheReport() throws IOException {
        Path log = file("[INFO] [1.5] [behavior_server]: Running spin");
        Run run = navlab("recoveries", log, "--report", folder.resolve("page.html"));
        assertThat(run.err()).containsOnlyOnce("shows no goal");
        assertThat(run.out()).doesNotContain("shows no goal");
        assertThat(Files.readString(folder.resolve("page.html"))).containsOnlyOnce("shows no goal");
        assertThat(navlab("recoveries", log, "--json").json().at("/warnings/0").asText())
                .contains("shows no goal");
    }
}
