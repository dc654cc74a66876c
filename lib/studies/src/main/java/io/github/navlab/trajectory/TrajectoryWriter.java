package io.github.navlab.trajectory;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.OutputFiles;
import io.github.navlab.io.Progress;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.StringJoiner;

/** Writes the text formats, with as many digits as give the same numbers back. */
final class TrajectoryWriter {
    private TrajectoryWriter() {}

    static Path write(Trajectory path, Path file, TrajectoryFormat format) {
        if (format == TrajectoryFormat.TUM || format == TrajectoryFormat.EUROC) {
            path.requireTimes("Writing " + format);
        }
        return OutputFiles.write(file, out -> {
            Progress progress = new Progress("Writing " + file.getFileName(), path.size());
            out.write(header(path, format).getBytes(UTF_8));
            for (int i = 0; i < path.size(); i++) {
                out.write(row(path, i, format).getBytes(UTF_8));
                progress.reached(i);
            }
        });
    }

    private static String header(Trajectory path, TrajectoryFormat format) {
        return switch (format) {
            case TUM, KITTI -> "";
            case EUROC -> "#timestamp [ns],x [m],y [m],z [m],qw,qx,qy,qz\n";
            case CSV -> (path.hasTimes() ? "time," : "") + (path.hasOrientations() ? "x,y,z,qx,qy,qz,qw\n" : "x,y,z\n");
        };
    }

    private static String row(Trajectory path, int index, TrajectoryFormat format) {
        boolean spaced = format == TrajectoryFormat.TUM || format == TrajectoryFormat.KITTI;
        StringJoiner row = new StringJoiner(spaced ? " " : ",", "", "\n");
        BigDecimal time = new BigDecimal(NumberOutput.toString(path.time(index), true));
        if (format == TrajectoryFormat.EUROC) {
            row.add(time.movePointRight(9).setScale(0, RoundingMode.HALF_EVEN).toPlainString());
        } else if (format == TrajectoryFormat.KITTI ? path.clock == Trajectory.Clock.FRAMES : path.hasTimes()) {
            row.add(time.toPlainString());
        }
        for (double value : values(path, index, format)) {
            // Java 17's own Double.toString is several times slower.
            row.add(NumberOutput.toString(value, true));
        }
        return row.toString();
    }

    private static double[] values(Trajectory path, int index, TrajectoryFormat format) {
        Vector3 p = path.position(index);
        Rotation r = path.rotation(index);
        if (format == TrajectoryFormat.KITTI) {
            double[] rows = {0, 0, 0, p.x(), 0, 0, 0, p.y(), 0, 0, 0, p.z()};
            for (int i = 0; i < 9; i++) {
                rows[i + i / 3] = r.get(i / 3, i % 3);
            }
            return rows;
        }
        double[] q = r.quaternion();
        if (format == TrajectoryFormat.EUROC) {
            return new double[] {p.x(), p.y(), p.z(), q[3], q[0], q[1], q[2]};
        }
        return format == TrajectoryFormat.CSV && !path.hasOrientations()
                ? new double[] {p.x(), p.y(), p.z()}
                : new double[] {p.x(), p.y(), p.z(), q[0], q[1], q[2], q[3]};
    }
}
