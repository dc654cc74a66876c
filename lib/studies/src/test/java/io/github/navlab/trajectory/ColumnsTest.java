package io.github.navlab.trajectory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.Fixtures;
import io.github.navlab.geometry.Vector3;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ColumnsTest {
    @TempDir
    Path folder;

    @Test
    void columnsInMemoryAreConvertedByTheUnitsInTheirNames() {
        Trajectory path = Trajectory.ofColumns(
                "table",
                Map.of(
                        "sec", new double[] {7, 8},
                        "nanosec", new double[] {0, 2.5e8},
                        "x [mm]", new double[] {0, 1500},
                        "y_cm", new double[] {0, 50},
                        "yaw_deg", new double[] {0, 90}));
        assertThat(path.hasTimes()).isTrue();
        assertThat(path.times).containsExactly(7, 8.25);
        assertThat(path.position(1)).isEqualTo(new Vector3(1.5, 0.5, 0));
        assertThat(path.rotation(1).yaw()).isCloseTo(Math.PI / 2, within(1e-12));
        assertThatThrownBy(() -> Trajectory.ofColumns("ragged", Map.of("x", new double[2], "y", new double[3])))
                .hasMessageContaining("differ in length");
    }

    @Test
    void eightColumnsWithCommasAndNanosecondsHaveQwFirst() {
        Trajectory path = Trajectory.read(Fixtures.write(folder, "a.csv", "1700000000000000000,1,2,3,1,0,0,0\n"));
        assertThat(path.rotation(0).angle()).isZero();
        assertThat(path.time(0)).isCloseTo(1.7e9, within(1e-6));
        assertThat(path.warnings()).singleElement().asString().contains("read as EuRoC");
    }

    @Test
    void aMatrixWhoseRowsAreStretchedIsNoRotationEvenAtUnitVolume() {
        Path file = Fixtures.write(folder, "a.txt", "2 0 0 0 0 0.5 0 0 0 0 1 0\n");
        assertThatThrownBy(() -> Trajectory.read(file)).hasMessageContaining("not a rotation");
    }
}
