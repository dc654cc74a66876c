package io.github.navlab.trajectory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.Fixtures;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrajectoryFilesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1.5 1 2 0 0 0 0.6 0.8",
                "# t x y z a b c d\n1.5 1 2 0 0 0 0.6 0.8",
                "t [ms] x [mm] y (m) yaw (rad)\n1500 1000 2 1.2870022176",
                "#t\t x [mm]\t y [m]\tyaw\n1.5\t1000\t2\t1.2870022176",
                "time,x,y,yaw\nms,mm,cm,deg\n1500,1000,200,73.73979529",
                "# t x y yaw\n# [s] [mm] [mm] [rad]\n1.5 1000 2000 1.2870022176",
                "t;x;y;qz;qw\ns;mm;mm;;\n1,5;1000;2000;0,6;0,8",
                "# t x y z qx qy qz qw\n# x in m y in m\n1.5 1 2 0 0 0 0.6 0.8",
                "sim_time (milliseconds),x (millimetres),y_meters,yaw_degs\n1500,1000,2,73.73979529",
                "1.5,1,2,0,0.8,0,0,0.6,0,0,0,0,0,0,0,0,0",
                "1500000000,1,2,0,0.8,0,0,0.6,0,0,0,0,0,0,0,0,0",
                "t a b c x d e f y g h i z\n1.5 0.28 -0.96 0 1 0.96 0.28 0 2 0 0 1 0",
                "```text\n1.5 1 2 0 0 0 0.6 0.8\n```",
                "time_sec,time_nsec,x,y,qz,qw\n1,500000000,1,2,0.6,0.8",
                "qw,qz,Y,X,Time\n0.8,0.6,2,1,1.5",
                "Run 3\n\ntime (ms);x [mm];y [cm];yaw (deg)\n1500;1000;200;73,73979529",
                "t_ns,x_mm,y,theta,note\n1500000000,1000,2,1.2870022176,ok",
                "header.stamp.sec,header.stamp.nanosec,pose.position.x,pose.position.y,pose.orientation.z,pose.orientation.w\n1,500000000,1,2,0.6,0.8",
                "#timestamp,p_RS_R_x [m],p_RS_R_y [m],p_RS_R_z [m],q_RS_w [],q_RS_x [],q_RS_y [],q_RS_z []\n1500000000,1,2,0,0.8,0,0,0.6",
                "1.5 0.28 -0.96 0 1 0.96 0.28 0 2 0 0 1 0"
            })
    void everySpellingGivesTheSamePose(String text) {
        Trajectory path = read(text);
        assertThat(path.hasTimes()).isTrue();
        assertThat(path.time(0)).isEqualTo(1.5);
        assertThat(path.position(0)).isEqualTo(new Vector3(1, 2, 0));
        assertThat(path.rotation(0).yaw()).isCloseTo(2 * Math.atan2(0.6, 0.8), within(1e-9));
        assertThat(path.warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "''|no poses found",
                "1 2 3|Add a header",
                "x (inches),y (inches)/1,2|column 1 is in 'inches'",
                "x,y/ft,ft/1,2|column 1 is in 'ft'",
                "0 0 0 0 0 0 0 1/1 0 0 0 0 0 1|run.txt:2: 7 columns found where 8",
                "0 0 0 0 0 0 0 1/1 0 0 0 0 0 0 1 9|run.txt:2: 9 columns found where 8",
                "0 0 0 0 0 0 0 1/1 0 oops 0 0 0 0 1|run.txt:2: column 3 holds 'oops'",
                "0 0 0 0 0 0 0 0|run.txt:1: the quaternion has zero length",
                "0 1e200 0 0 0 0 0 1|absurdly large",
                "x,y/#REF!,2/1,2|run.txt:2: column 1 (x) holds",
                "0 0 1e200 0 0 0 0 1|absurdly large",
                "0 0 0 1e200 0 0 0 1|absurdly large",
                "x,y,t/1,2,3/1,2|run.txt:3: 2 columns found where 3",
                "t,x,y,note/1,2,3,a/1,2|run.txt:3: 2 columns found where 3",
                "x,y,X/1,2,3|columns 1 and 3 could both be",
                "x [ft],y [ft]/1,2|Convert it",
                "x,y,qw/1,2,1|part of a quaternion",
                "2 0 0 0 0 1 0 0 0 0 1 0|not a rotation",
                "-1 0 0 0 0 1 0 0 0 0 1 0|not a rotation",
                "x,y/nan,nan|every row holds NaN"
            })
    void badFilesNameTheCause(String text, String cause) {
        assertThatThrownBy(() -> read(text.replace('/', '\n')))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void shortNumbersAreReadExactly() {
        Random random = new Random(1);
        List<String> numbers = new ArrayList<>(List.of("-0", ".5", "5.", "9007199254740993", "0.000000000000000001"));
        random.longs(2000)
                .forEach(bits -> numbers.add(BigDecimal.valueOf(bits >> random.nextInt(64), random.nextInt(20))
                        .toPlainString()));
        Trajectory path = read("x,y\n" + String.join(",0\n", numbers) + ",0");
        for (int i = 0; i < numbers.size(); i++) {
            assertThat(path.position(i).x()).isEqualTo(Double.parseDouble(numbers.get(i)));
        }
    }

    @Test
    void rowsLostToNanKeepTheOthersPaired() {
        Trajectory truth = read("x,y\n0,0\n1,0\n2,0");
        Trajectory estimate = read("x,y\n0,0\nNaN,NaN\n2,0");
        assertThat(estimate.warnings()).singleElement().asString().contains("dropped 1 row", "line 3");
        assertThat(Ate.of(truth, estimate, Alignment.NONE).errors()).containsExactly(0, 0);
        assertThat(Ate.of(estimate, truth, Alignment.NONE).errors()).containsExactly(0, 0);
        assertThat(MatchedPoses.of(truth, estimate, Alignment.NONE).coverage()).isEqualTo(2 / 3.0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 | 1 row with NaN (line 3).
            5 | 5 rows with NaN (lines 3, 4, 5, 6, 7).
            6 | 6 rows with NaN (lines 3, 4, 5, 6, 7 and more).
            """)
    void theFirstFiveLostLinesAreListed(int lost, String ending) {
        assertThat(read("x,y\n0,0" + "\nnan,nan".repeat(lost)).warnings())
                .containsExactly("run.txt: dropped " + ending);
    }

    @Test
    void whatIsFixedIsSaidAndRepeatedStampsAreInOrder() {
        Trajectory path = read("2000000000000000000 0 0 0 0 0 0 2\n".repeat(2));
        assertThat(path.times).containsExactly(2e9, 2e9);
        assertThat(path.warnings())
                .satisfiesExactly(
                        first -> assertThat(first).contains("read as nanoseconds"),
                        second -> assertThat(second).contains("normalised 2 quaternions"));
    }

    @Test
    void posesFromMemoryAreNamedByTheirNumber() {
        TrajectoryBuilder poses =
                Trajectory.builder("made").add(2, Runs.at(0, 0)).add(1, Runs.at(1, 0));
        assertThat(poses.build().times).containsExactly(1, 2);
        assertThat(poses.build().warnings()).singleElement().asString().contains("backwards at pose 2,");
        assertThatThrownBy(() -> poses.add(3, Vector3.ZERO)).hasMessageStartingWith("made, pose 3: some poses");
    }

    @Test
    void barePointsAreWrittenBareAndNotWhereTimesAreNeeded() {
        Trajectory points = read("1 2\n3 4");
        Path copy = folder.resolve("copy");
        assertThat(points.write(copy, TrajectoryFormat.CSV)).hasContent("x,y,z\n1.0,2.0,0.0\n3.0,4.0,0.0\n");
        assertThat(points.write(copy, TrajectoryFormat.KITTI)).content().hasLineCount(2);
        for (TrajectoryFormat timed : List.of(TrajectoryFormat.TUM, TrajectoryFormat.EUROC)) {
            assertThatThrownBy(() -> points.write(copy, timed)).hasMessageContaining(timed + " needs times");
        }
    }

    @Test
    void sortingIsStable() {
        Trajectory path = read("t,x,y\n2,0,0\n1,1,0\n1,2,0");
        assertThat(path.positions()).extracting(Vector3::x).containsExactly(1.0, 2.0, 0.0);
        assertThat(path.warnings()).singleElement().asString().contains("backwards at line 3");
    }

    @ParameterizedTest
    @EnumSource
    void whatIsWrittenIsReadBack(TrajectoryFormat format) {
        Trajectory path = Runs.flown(30).shifted(1.7e9);
        Trajectory again = Trajectory.read(path.write(folder.resolve("copy"), format));
        assertThat(again.positions()).isEqualTo(path.positions());
        assertThat(again.hasTimes()).isEqualTo(format != TrajectoryFormat.KITTI);
        assertThat(again.time(7)).isCloseTo(again.hasTimes() ? path.time(7) : 7, within(1e-6));
        assertThat(again.rotation(29).inverse().times(path.rotation(29)).angle())
                .isLessThan(1e-14);
    }

    @Test
    void theSamplesMatchTheirGenerator() {
        SampleRuns.files()
                .forEach((name, text) -> assertThat(Fixtures.data(name)).hasContent(text));
    }

    private Trajectory read(String text) {
        return Trajectory.read(Fixtures.write(folder, "run.txt", text + "\n"));
    }

    @Test
    void aDoubtfulOrientationIsPointedOut() {
        assertThat(read("x,y,yaw\n0,0,0\n1,0,90").warnings())
                .singleElement()
                .asString()
                .contains("yaw_deg");
        assertThat(read("x,y,yaw_rad\n0,0,0\n1,0,90").warnings()).isEmpty();
        assertThat(read("t,x,y,z,q0,q1,q2,q3\n0,0,0,0,1,0,0,0").warnings())
                .singleElement()
                .asString()
                .contains("w last");
    }

    @Test
    void driftSaysWhenTheEstimateEndsEarly() {
        Trajectory truth = Trajectory.read(Fixtures.data("warehouse_truth.tum"));
        DriftOptions options = DriftOptions.defaults().withLengths(2);
        assertThat(SegmentDrift.of(truth, truth, options).warnings()).isEmpty();
        assertThat(SegmentDrift.of(truth, truth.between(0, truth.duration() / 2), options)
                        .warnings())
                .singleElement()
                .asString()
                .contains("spans only 50%");
    }

    @Test
    void anArchiveIsNotCalledBadText() {
        assertThatThrownBy(() -> Trajectory.read(Fixtures.write(folder, "run.tar.gz", "packed")))
                .hasMessageContaining("this is an archive");
    }
}
