package io.github.navlab.trajectory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.Fixtures;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.recording.writing.Container;
import io.github.navlab.recording.writing.Recorder;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GnssAndColumnsTest {
    @TempDir
    Path folder;

    /** The example of EPSG Guidance Note 7-2 for its geographic to topocentric conversion. */
    @Test
    void degreesBecomeMetresOnWgs84() {
        Vector3 local = new GeodeticPoint(55, 5, 200)
                .eastNorthUp(new GeodeticPoint(53 + 48 / 60.0 + 33.82 / 3600, 2 + 7 / 60.0 + 46.38 / 3600, 73));
        assertThat(local.distanceTo(new Vector3(-189_013.869, -128_642.040, -4_220.171)))
                .isLessThan(0.001);
    }

    @Test
    void aTableAndATopicShareTheReferencesOriginAndCountWhatHasNoFix() throws IOException {
        Trajectory table = read(
                "Time;Longitude;Latitude;Altitude;status\n0;0;0;0;0\n1;179,9999;-33,5;40;0\n2;-179,9999;-33,5001;41;2\n3;-179,9998;-33,5003;43;0\n4;1;2;3;-1\n5;;;;0\n");
        Path bag;
        try (Recorder out = Container.MCAP.open(folder, "run", 2000)) {
            out.fix("/fix", 1_000_000_000L, -1, 10, 10, 0);
            out.fix("/fix", 2_000_000_000L, 0, -33.5001, -179.9999, 41);
            out.fix("/fix", 3_000_000_000L, 0, -33.5003, -179.9998, 43);
            out.fix("/fix", 4_000_000_000L, 0, -33.5004, -179.9998, Double.NaN);
            bag = out.file;
        }
        Trajectory topic = Trajectory.read(bag, "/fix");
        Ate ate = Ate.of(table, topic, Alignment.NONE);

        assertThat(table.position(1).x()).isCloseTo(18.58, within(0.01));
        assertThat(topic.position(2).z()).isCloseTo(2, within(0.001));
        assertThat(ate.rmse()).isLessThan(1e-6);
        assertThat(ate.toString())
                .contains(
                        "one origin: latitude -33.50000000°, longitude 179.99990000°, altitude 40 m",
                        "left out 3 rows without a GNSS fix",
                        "left out 1 message without",
                        "altitude is missing in 1 message");
        assertThat(ate.inputs()).containsExactly(folder.resolve("table.csv"), bag);
    }

    @Test
    void aFixTypeOfZeroIsNoFix() {
        Trajectory fixes = read("lat,lon,fix_type\n47,10,0\n48,11,3\n48.1,11,1");
        assertThat(fixes.size()).isEqualTo(2);
        assertThat(fixes.origin().orElseThrow().latitudeDegrees()).isEqualTo(48);
    }

    @Test
    void aCompassHeadingIsNoYawAndALatitudeHasARange() {
        assertThat(read("lat,lon,heading\n48,11,270\n48.1,11,270").hasOrientations())
                .isFalse();
        assertThat(read("gps_lat,gps_lon,gps_alt\n48,11,500\n48,11,502")
                        .position(1)
                        .z())
                .isCloseTo(2, within(1e-6));
        assertThatThrownBy(() -> read("lat,lon\n48,11\n481,11"))
                .hasMessageContainingAll("table.csv:3:", "latitude 481");
        assertThatThrownBy(() -> read("lat,lon\n0,0\n0,0")).hasMessageContaining("none has a GNSS fix");
    }

    @Test
    void namedColumnsTakeRotationVectorsUnitsAndSkips() {
        Path log = Fixtures.write(
                folder, "log.txt", "2000000 9 1.2091996 1.2091996 1.2091996 1 2 3 7 7\n3000000 9 0 0 0 4 5 6 7 7\n");
        Trajectory path = Trajectory.readColumns(log, "time_us,_,rx,ry,rz,x,y,z");
        assertThat(path.time(0)).isEqualTo(2);
        // A third of a turn about the diagonal takes x to y.
        assertThat(path.pose(0).apply(new Vector3(1, 0, 0)).distanceTo(new Vector3(1, 3, 3)))
                .isLessThan(1e-6);
        assertThat(Trajectory.readColumns(
                                Fixtures.write(
                                        folder,
                                        "gps.csv",
                                        "1,3,0.7853981633974483,-1.5707963267948966,nan\n2,3,0.7854,-1.5708,260\n"),
                                "t,_,lat_rad,lon_rad,alt")
                        .origin())
                .hasValue(new GeodeticPoint(45, -90, 260));
        assertThatThrownBy(() -> Trajectory.readColumns(log, "time,_,rx,ry,_,x,y"))
                .hasMessageContaining("'rx' is unknown, or lacks its partners");
        assertThatThrownBy(() -> Trajectory.readColumns(Fixtures.write(folder, "cut.txt", "0 5 2 3\n1 2 3\n"), "t,x,y"))
                .hasMessageContaining("cut.txt:2:");
    }

    @Test
    void aHeightMayBeCalledAltitudeAndPandasNumbersItsColumns() {
        assertThat(read("time,x,y,altitude\n0,1,2,3").position(0).z()).isEqualTo(3);
        Trajectory pandas = read("0,1\n5.0,0.0\n4.5,0.25\n");
        assertThat(pandas.size()).isEqualTo(2);
        assertThat(pandas.warnings()).singleElement().asString().contains("line 1", "pandas");
        Trajectory whole = read("0,1\n5,0\n4,1\n");
        assertThat(whole.size()).isEqualTo(3);
        assertThat(whole.warnings()).singleElement().asString().contains("read line 1", "pandas");
        assertThat(read("0,1\n5,0\n4,2\n").size()).isEqualTo(3);
        assertThat(Trajectory.readColumns(Fixtures.write(folder, "indexed.csv", ",0,1\n0,5,0\n1,4,2\n"), "_,x,y")
                        .size())
                .isEqualTo(2);
    }

    @Test
    void twoRunsInOneFileAreNamed() {
        Trajectory truth = Runs.flown(50);
        for (double restart : new double[] {0, 0.03, 100}) {
            TrajectoryBuilder twice = Trajectory.builder("twice");
            for (int i = 0; i < 100; i++) {
                twice.add(truth.time(i % 50) + (i < 50 ? 0 : restart), truth.pose(i % 50));
            }
            assertThat(String.join(
                            " ", Ate.of(truth, twice.build(), Alignment.NONE).warnings()))
                    .containsPattern("seems to hold (2|two) runs")
                    .contains("50 of the 100 poses (half) are unused");
        }
    }

    private Trajectory read(String text) {
        return Trajectory.read(Fixtures.write(folder, "table.csv", text));
    }
}
