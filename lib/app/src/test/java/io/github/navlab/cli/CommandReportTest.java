package io.github.navlab.cli;

import static io.github.navlab.cli.Run.navlab;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.navlab.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandReportTest {
    @TempDir
    Path first;

    @TempDir
    Path second;

    private static List<String> all(String pattern, String page) {
        return Pattern.compile(pattern)
                .matcher(page)
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    private static List<String> inputs(String page) {
        return all(">([^<>]+)</td><td[^>]*>[0-9a-f]{64}<", page);
    }

    private static void copy(Path from, Path to) throws IOException {
        Files.createDirectories(to.getParent());
        Files.copy(from, to);
    }

    /** Runs a command whose paths start with @, then the report's own command among copies of the listed inputs. */
    private String reportThatRepeats(String command, Path folder, int exit) throws IOException {
        Object[] words = Arrays.stream((command + " --report " + first + "/r.html").split(" "))
                .map(word -> word.replace("@", folder + "/"))
                .toArray();
        Run run = navlab(words);
        assertThat(run.exit()).as(run.err()).isEqualTo(exit);
        String page = Files.readString(first.resolve("r.html"));
        List<String> names = inputs(page);
        for (String name : names) {
            try (var files = Files.walk(folder)) {
                copy(files.filter(file -> file.endsWith(name)).findFirst().orElseThrow(), second.resolve(name));
            }
        }
        // This process cannot change its folder, so each name is resolved here as a shell in that folder would.
        Object[] again = Arrays.stream(
                        all("<pre>navlab ([^<]*)</pre>\n</body>", page).get(0).split(" "))
                .map(word -> word.equals("r.html")
                                || (!word.startsWith("/") && Files.exists(second.resolve(word.split(":", -1)[0])))
                        ? second.resolve(word)
                        : word)
                .toArray();
        Run repeated = navlab(again);
        assertThat(repeated.exit()).as(repeated.err()).isEqualTo(exit);
        assertThat(Files.readString(second.resolve("r.html")).equals(page))
                .as("the same page")
                .isTrue();
        assertThat(page.contains(folder.toString())).as("names the folder").isFalse();
        return page;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 | rpe @warehouse_truth.tum @warehouse_run.mcap:/tf:map.base_link
            0 | traj @warehouse_slam.tum --ref @warehouse_truth.tum
            0 | drift @warehouse_truth.tum @warehouse_wheels.tum --lengths 5
            0 | health @warehouse_scans.mcap --map @warehouse_map.yaml
            0 | decay @small_robot_voxel_params.yaml
            0 | replay @aisle_params.yaml @aisle_run.mcap --set laser_layer.scan.inf_is_valid=true --no-advice
            0 | map agreement @warehouse_map.yaml --at 12,5
            0 | locate @warehouse_graph.yaml --map L1 --at 15,5.45
            1 | lint @mistaken_params.yaml --release jazzy
            0 | recoveries @warehouse_nav2.log
            1 | map fleet @warehouse_map.yaml @warehouse_roster.yaml
            1 | map check @warehouse_map.yaml --radius 0.3 --goal dock=2.5,1.5 --goal yard=30,2
            1 | map route @warehouse_map.yaml --params @warehouse_params.yaml --from 2.5,1.5 --to 7,5 --must-bear 0.6
            """)
    void aReportsCommandRepeatsItAndAFailureOpensItsHeadline(int exit, String command) throws IOException {
        String page = reportThatRepeats(command, Fixtures.data(""), exit);
        assertThat(all("<h1>(.*)</h1>", page).get(0).startsWith("Failed: ")).isEqualTo(exit == 1);
    }

    @Test
    void filesOfOneNameStayApartAndTheFailedLimitIsInTheHeadline() throws IOException {
        copy(Fixtures.data("warehouse_truth.tum"), first.resolve("project/a/poses.txt"));
        copy(Fixtures.data("warehouse_slam.tum"), first.resolve("project/b/poses.txt"));
        String page =
                reportThatRepeats("ape @project/a/poses.txt @project/b/poses.txt --fail-above rmse=0.011", first, 1);
        assertThat(inputs(page)).containsExactlyInAnyOrder("a/poses.txt", "b/poses.txt");
        assertThat(all("<h1>(.*)</h1>", page).get(0)).startsWith("Failed: ").contains("0.011");
    }

    @Test
    void aMapKeepsItsImageWhereItsFileSays() throws IOException {
        String yaml = Files.readString(Fixtures.data("warehouse_map.yaml"));
        copy(Fixtures.data("warehouse_map.png"), first.resolve("site/images/old.png"));
        copy(Fixtures.data("warehouse_map.png"), first.resolve("v2/new.png"));
        Files.createDirectories(first.resolve("site/v1"));
        Fixtures.write(first, "site/v1/map.yaml", yaml.replace("warehouse_map.png", "../images/old.png"));
        Fixtures.write(first, "v2/map.yaml", yaml.replace("warehouse_map.png", "new.png"));
        Run run = navlab(
                "map", "diff", first + "/site/v1/map.yaml", first + "/v2/map.yaml", "--report", first + "/r.html");
        assertThat(run.exit()).as(run.err()).isZero();
        assertThat(inputs(Files.readString(first.resolve("r.html"))))
                .containsExactlyInAnyOrder("v1/map.yaml", "images/old.png", "map.yaml", "new.png");
    }

    @Test
    void runsKeepTheirFolders() throws IOException {
        copy(Fixtures.data("warehouse_truth.tum"), first.resolve("work/truth/hall.txt"));
        copy(Fixtures.data("warehouse_slam.tum"), first.resolve("work/runs/slam/hall_1.txt"));
        copy(Fixtures.data("warehouse_wheels.tum"), first.resolve("work/runs/wheels/hall_2.txt"));
        assertThat(inputs(reportThatRepeats("compare @work/truth @work/runs", first, 0)))
                .containsExactlyInAnyOrder("truth/hall.txt", "runs/slam/hall_1.txt", "runs/wheels/hall_2.txt");
    }
}
