package io.github.navlab.trajectory;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Collects poses, in seconds and metres and in any order, for a {@link Trajectory}. Either all have an orientation or
 * none has. A number that is not finite, or a quaternion of zero length, throws {@link InputException}.
 */
public final class TrajectoryBuilder {
    /** Far beyond any map, and small enough that sums of squares stay finite. */
    private static final double LARGEST = 1e30;

    /** How far from 1 a quaternion's squared length may be through rounding alone. */
    private static final double UNIT_SLACK = 0.02;

    private final List<String> warnings = new ArrayList<>();

    private double[] times = {};
    private double[] positions = {};
    private double[] orientations = {};
    private int width;
    private int size;
    private int reserved = 64;
    private int oddQuaternions;
    private int firstBackwards;

    Provenance provenance;
    Trajectory.Clock clock;
    /** Where the latest pose stands in its file; 0 if it has none. */
    int line;

    TrajectoryBuilder(String name, Trajectory.Clock clock) {
        this(new Provenance(name, List.of()), clock);
    }

    TrajectoryBuilder(Provenance provenance, Trajectory.Clock clock) {
        this.provenance = provenance;
        this.clock = clock;
    }

    public TrajectoryBuilder add(double time, Pose pose) {
        double[] q = pose.rotation().quaternion();
        Vector3 p = pose.position();
        return add(time, p.x(), p.y(), p.z(), q[0], q[1], q[2], q[3]);
    }

    /** Adds a position without an orientation. */
    public TrajectoryBuilder add(double time, Vector3 position) {
        append(time, position.x(), position.y(), position.z(), Orientations.NONE);
        return this;
    }

    /** Adds a pose in the order of a TUM row. The quaternion is normalised. */
    public TrajectoryBuilder add(
            double time, double x, double y, double z, double qx, double qy, double qz, double qw) {
        double square = qx * qx + qy * qy + qz * qz + qw * qw;
        if (!(square > 1e-12 && square < LARGEST)) {
            throw refusal("the quaternion has " + (square < 1 ? "zero" : "no finite")
                    + " length, so it is no rotation. Fix or remove it; no turn at all is qw = 1.");
        }
        oddQuaternions += Math.abs(square - 1) > UNIT_SLACK ? 1 : 0;
        int at = append(time, x, y, z, Orientations.QUATERNION);
        orientations[at] = qx;
        orientations[at + 1] = qy;
        orientations[at + 2] = qz;
        orientations[at + 3] = qw;
        return this;
    }

    /** Adds a sentence to the trajectory's warnings. */
    TrajectoryBuilder warn(String warning) {
        warnings.add(warning);
        return this;
    }

    /** The number of poses so far. */
    int size() {
        return size;
    }

    /** The trajectory, sorted by time with a warning if it was not in order. It needs at least one pose. */
    public Trajectory build() {
        String name = provenance.name();
        if (size == 0) {
            throw new InputException(name + " has no poses. Check that it is the right source.");
        }
        List<String> all = new ArrayList<>(warnings);
        if (oddQuaternions > 0) {
            all.add(name + ": normalised " + Text.count(oddQuaternions, "quaternion")
                    + " far from unit length. Check that the columns are the right ones.");
        }
        int runs = firstBackwards > 0 ? Stamps.overlappingRuns(times, size) : 1;
        if (firstBackwards > 0) {

            String where = (line > 0 ? "line " : "pose ") + firstBackwards;
            all.add(
                    runs > 1
                            ? name + " seems to hold " + runs + " runs: time goes backwards at " + where
                                    + ", and the same times come again. Sorting by time mixes the runs. Put each run in its own file."
                            : name + ": time goes backwards at " + where + ", so the poses were sorted by time.");
        }
        // The other arrays keep their spare room: copying them would double the peak memory of a long file.
        double[] stamps = Arrays.copyOf(times, size);
        var path = new Trajectory(
                (runs > 1 ? provenance.ofMixedRuns() : provenance).warned(all),
                clock,
                stamps,
                positions,
                new Orientations(orientations, width, null));
        return firstBackwards == 0 ? path : path.select(order(stamps));
    }

    static Trajectory merge(String name, List<Trajectory> parts) {
        if (parts.isEmpty()) {
            throw new InputException("parts is empty. Give at least one trajectory to merge.");
        }
        Trajectory first = parts.get(0);
        var all = new TrajectoryBuilder(
                new Provenance(
                        name,
                        Result.inputsOf(parts.toArray(new Result[0])),
                        List.of(),
                        first.provenance.origin(),
                        List.of(),
                        false),
                first.clock);
        for (Trajectory given : parts) {
            given.requireTimes("Merging");
            if (given.hasOrientations() != first.hasOrientations()
                    || given.origin().isPresent() != first.origin().isPresent()) {
                throw new InputException(
                        first.name() + " and " + given.name() + " cannot be merged: only one of them has "
                                + (given.hasOrientations() == first.hasOrientations()
                                        ? "latitudes and longitudes"
                                        : "orientations")
                                + ". Merge trajectories of one kind.");
            }
            Trajectory part = first.origin().map(given::withOrigin).orElse(given);
            part.warnings().forEach(all::warn);
            for (int i = 0; i < part.size(); i++) {
                all.addLike(part, part.time(i), part.pose(i));
            }
        }
        // Parts may overlap in time, which is no reason to warn.
        all.firstBackwards = 0;
        Trajectory unsorted = all.build();
        return unsorted.select(order(unsorted.times));
    }

    void addMatrix(double time, double[] rows) {
        int at = append(time, rows[3], rows[7], rows[11], Orientations.MATRIX);
        for (int row = 0; row < 3; row++) {
            System.arraycopy(rows, 4 * row, orientations, at + 3 * row, 3);
        }
    }

    /** Adds the pose, or only its position if {@code model} has no orientations. */
    void addLike(Trajectory model, double time, Pose pose) {
        if (model.hasOrientations()) {
            add(time, pose);
        } else {
            add(time, pose.position());
        }
    }

    /** The number of poses to make room for, when room next runs out. */
    void reserve(int poses) {
        reserved = poses;
    }

    private int append(double time, double x, double y, double z, int newWidth) {
        if (!(Math.abs(time) + Math.abs(x) + Math.abs(y) + Math.abs(z) < LARGEST)) {
            throw refusal("a number is missing, not finite or absurdly large. Fix or remove the pose.");
        }
        if (size > 0 && newWidth != width) {
            throw refusal("some poses have an orientation and some do not. Give all or none.");
        }
        width = newWidth;
        if (size == times.length) {
            Limits.require(size + 1.0, Limits.TABLE_ROWS, "poses", "Split the trajectory.");
            int room = Math.min(Limits.TABLE_ROWS, Math.max(reserved, size + size / 2 + 1));
            times = Arrays.copyOf(times, room);
            positions = Arrays.copyOf(positions, 3 * room);
            orientations = Arrays.copyOf(orientations, width * room);
        }
        if (size > 0 && firstBackwards == 0 && time < times[size - 1]) {
            firstBackwards = line > 0 ? line : size + 1;
        }
        times[size] = time;
        positions[3 * size] = x;
        positions[3 * size + 1] = y;
        positions[3 * size + 2] = z;
        return width * size++;
    }

    /** A file's reader adds the place itself. */
    private InputException refusal(String reason) {
        return new InputException(line > 0 ? reason : provenance.name() + ", pose " + (size + 1) + ": " + reason);
    }

    private static int[] order(double[] stamps) {
        return IntStream.range(0, stamps.length)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> stamps[i]))
                .mapToInt(i -> i)
                .toArray();
    }
}
