package io.github.navlab.cli;

import static io.github.navlab.cli.Run.navlab;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.navlab.Fixtures;
import io.github.navlab.trajectory.Runs;
import io.github.navlab.trajectory.Trajectory;
import io.github.navlab.trajectory.TrajectoryFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrajectoryCommandsTest {
    private static final Path TRUTH = Fixtures.data("warehouse_truth.tum");
    private static final Path SLAM = Fixtures.data("warehouse_slam.tum");

    @TempDir
    Path folder;

    @Test
    void stdoutHasEvosLayoutAndTheNotesGoToStderr() {
        Path truth = Fixtures.write(folder, "a.tum", "0 0 0 0 0 0 0 1\n1 1 0 0 0 0 0 1\n2 2 0 0 0 0 0 1\n");
        Path estimate = Fixtures.write(folder, "b.tum", "0 0 0 0 0 0 0 1\n1 1 3 0 0 0 0 1\n2 2 7 0 0 0 0 1\n");
        Run run = navlab("rpe", "tum", truth, estimate, "--align_origin", "--project_to_plane", "xy");
        assertThat(run.out()).isEqualTo("""
                RPE w.r.t. translation part (m)
                for delta = 1 (frames) using consecutive pairs
                (with origin alignment)
                (projected to xy plane)

                       max\t4.000000
                      mean\t3.500000
                    median\t3.500000
                       min\t3.000000
                      rmse\t3.535534
                       sse\t25.000000
                       std\t0.500000

                """);
        assertThat(run.err()).contains("Matched 3 of 3");
        assertThat(navlab("rpe", truth, estimate, "--silent")).isEqualTo(new Run(0, "", ""));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "ape --map_tile 4326|evo's --map_tile is not supported",
                "traj --save_as_bag|evo's --save_as_bag",
                "ape --body_offset 1,2,3,90|X,Y,Z,ROLL,PITCH,YAW",
                "ape --body_offset 0,0,0,0,0,90|radians",
                "ape --est_as invers|Did you mean 'inverse'?",
                "ape --ref_as lat_lon --ref_as lon_lat|Remove lon_lat",
                "ape --columns time,x,y,zz|'zz' is unknown",
                "ape --columns truth=time,x,y|ref=NAMES",
                "ape --gnss_origin 48,11,0|no input has latitudes",
                "ape --min_coverage 80|from 0 to 1",
                "ape --plot_size 9x6cm|without --save_plot",
                "ape -p --plot_size 3.5x2.5|3.5x2.5in",
                "compare --tolerance 0.1|without --baseline",
                "ape --alig|Did you mean --align?",
                "ape --plot_mode xyz|--plot_mode xyz",
                "ape -a --align_origin|Choose one",
                "ape -r displacement|RPE only",
                "ape -r angle_dg|Did you mean 'angle_deg'?",
                "ape --change_unit deg|cannot be given in deg",
                "ape --t_start 500|spans 0.000 to",
                "ape --downsample 0|at least one pose",
                "ape --t_max_diff -1|zero or more",
                "ape --fail-above rsme=1|The names are",
                "ape --fail-above rmse=0,05|decimal point",
                "ape --save_plot x.gif|.png, .svg or .pdf",
                "rpe -d 0.5|whole number",
                "rpe -d 200 -u d|half a turn",
                "traj -a|--ref",
                "drift|--lengths",
                "drift --align 5dof|6dof"
            })
    void badFlagsAreRefusedByName(String flags, String message) {
        Run run = navlab(Stream.concat(Stream.of((Object[]) flags.split(" ")), Stream.of(TRUTH, SLAM))
                .toArray());
        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains(message).hasLineCount(1);
    }

    @Test
    void aLimitDecidesTheExitCode() {
        assertThat(navlab("ape", TRUTH, SLAM, "--fail-above", "rmse=0.1").exit())
                .isZero();
        Run failed = navlab("ape", TRUTH, SLAM, "--fail-above", "rmse=0.1,max=0.1", "--json");
        assertThat(failed.exit()).isEqualTo(1);
        assertThat(failed.json().get("exceeded")).extracting(JsonNode::asText).containsExactly("max");
        assertThat(navlab("drift", TRUTH, SLAM, "--lengths", "2,5", "--fail-above", "translationPercent=0.1")
                        .exit())
                .isEqualTo(1);
    }

    @Test
    void chartsAndReportsAreWrittenAndInputsAreNot() throws IOException {
        Run run = navlab(
                "ape", TRUTH, SLAM, "--save_plot", folder.resolve("p.svg"), "--report", folder.resolve("r.html"));
        assertThat(run.exit()).isZero();
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("p_map.svg", "p_raw.svg", "r.html");
        assertThat(folder.resolve("r.html"))
                .content()
                .contains("The ATE of warehouse_slam.tum")
                .doesNotContain(Fixtures.ROOT.toString());

        Path copy = Files.copy(SLAM, folder.resolve("slam.tum"));
        assertThat(navlab("traj", copy, "--save_as_kitti", "--save_as_tum", "--out", folder)
                        .err())
                .contains("never writes over");
        assertThat(folder.resolve("slam.kitti")).doesNotExist();
    }

    @Test
    void trajAlignsAndExports() {
        Path wheels = Fixtures.data("warehouse_wheels.tum");
        Run run = navlab(
                "traj",
                "tum",
                wheels,
                "--ref",
                TRUTH,
                "-a",
                "--save_as_csv",
                "--out",
                folder,
                "--save_table",
                folder.resolve("t.csv"));
        assertThat(run.out())
                .contains("name:\twarehouse_truth\ninfos:\t1127 poses, 52.300m path length, 112.600s duration\n");
        assertThat(navlab("ape", TRUTH, folder.resolve("warehouse_wheels.csv"))
                        .out()
                        .replaceAll("\\(.*", ""))
                .isEqualTo(navlab("ape", TRUTH, wheels, "-a").out().replaceAll("\\(.*", ""));
        assertThat(folder.resolve("t.csv")).content().contains("nr. of poses,1127.0,1127.0");
        assertThat(navlab("traj", TRUTH, "-f").out()).contains("\tdt_avg (s)\t0.100000");
    }

    @Test
    void aComparisonCountsFailuresAndLetsNoQuitterWin() {
        Trajectory truth = Runs.flown(200);
        truth.write(folder.resolve("truths/hall.txt"), TrajectoryFormat.TUM);
        for (int run = 1; run <= 3; run++) {
            save(Runs.noisy(truth, 0.01 * run, run), "steady/hall/" + run);
            save(Runs.noisy(truth, 0.001, run).between(0, 5), "quits/hall_" + run);
            save(Runs.noisy(truth, 0.001, run).between(0, 17), "tires/hall/" + run);
            save(Runs.noisy(truth, 0.001 * run, run), "=fragile_&/hall/" + run);
        }
        Fixtures.write(folder, "results/=fragile_&/hall/1.txt", "Segmentation fault");
        save(truth, "steady/hall/groundtruth");
        save(truth, "lazy/hall");
        save(truth, "lazy/hal");
        Path out = folder.resolve("out");

        Run run = navlab("compare", folder.resolve("truths"), folder.resolve("results"), "-a", "--json", "--out", out);
        JsonNode cells = run.json().get("cells");
        assertThat(cells)
                .extracting(cell -> cell.get("algorithm").asText() + " " + cell.get("failures") + " " + cell.get("best")
                        + " " + cell.get("median").isNull())
                .containsExactly(
                        "=fragile_& 1 false false",
                        "lazy 2 false true",
                        "quits 3 false true",
                        "steady 0 true false",
                        "tires 0 false false");
        assertThat(cells.get(0).get("median")).isEqualTo(cells.get(0).get("max"));
        assertThat(cells.get(3).get("median"))
                .isEqualTo(navlab(
                                "ape",
                                folder.resolve("truths/hall.txt"),
                                folder.resolve("results/steady/hall/2.txt"),
                                "-a",
                                "--json")
                        .json()
                        .get("rmse"));
        assertThat(run.err()).contains("lazy/hal.txt is named after no sequence");
        assertThat(out.resolve("table.tex")).content().contains("=fragile\\_\\&", "\\textbf", "failed");
        assertThat(out.resolve("runs.csv"))
                .content()
                .contains("'=fragile_&", "missing", "covers only 25.5%")
                .hasLineCount(16);
        assertThat(out.toFile().list()).contains("table.csv", "sequences.pdf", "runs.svg");
    }

    private void save(Trajectory run, String name) {
        run.write(folder.resolve("results/" + name + ".txt"), TrajectoryFormat.TUM);
    }
}
