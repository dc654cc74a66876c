package io.github.navlab.bench;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.trajectory.Trajectory;
import io.github.navlab.trajectory.TrajectoryBuilder;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/** Seeded trajectories for the benchmarks: a flight through a room, and a noisy estimate of it in another frame. */
final class RandomRuns {
    private static final double EPOCH = 1_700_000_000;

    private RandomRuns() {}

    static Trajectory truth(int poses, double period, Random random) {
        double[] phases = random.doubles(6, 0, 2 * Math.PI).toArray();
        TrajectoryBuilder path = Trajectory.builder("truth");
        for (int i = 0; i < poses; i++) {
            double t = i * period;
            Rotation turn = Rotation.aboutZ(0.3 * t + Math.sin(0.9 * t + phases[0]))
                    .times(Rotation.aboutY(0.3 * Math.sin(0.7 * t + phases[1])))
                    .times(Rotation.aboutX(0.2 * Math.sin(1.1 * t + phases[2])));
            Vector3 place = new Vector3(
                    5 * Math.sin(0.21 * t + phases[3]),
                    3 * Math.sin(0.34 * t + phases[4]),
                    Math.sin(0.55 * t + phases[5]));
            path.add(EPOCH + t, new Pose(turn, place));
        }
        return path.build();
    }

    /** Keeps a share of the poses, with stamps off by up to {@code jitter} seconds and {@code noise} metres of error. */
    static Trajectory estimate(Trajectory truth, double kept, double jitter, double noise, Random random) {
        Similarity frame = new Similarity(random.nextDouble(0.98, 1.02), turn(random, 1), shake(random, 2));
        TrajectoryBuilder path = Trajectory.builder("estimate");
        for (int i = 0; i < truth.size(); i++) {
            if (random.nextDouble() < kept) {
                Pose seen = truth.pose(i).times(new Pose(turn(random, noise), shake(random, noise)));
                path.add(truth.time(i) + jitter * random.nextDouble(-1, 1), frame.apply(seen));
            }
        }
        return path.build();
    }

    /** With six decimals, as the TUM benchmark's own files have at most. */
    static void writeTum(Trajectory path, Path file) throws IOException {
        Files.createDirectories(file.toAbsolutePath().getParent());
        try (Writer out = Files.newBufferedWriter(file)) {
            for (int i = 0; i < path.size(); i++) {
                Vector3 p = path.position(i);
                double[] q = path.rotation(i).quaternion();
                out.write(String.format(
                        Locale.ROOT,
                        "%.6f %.6f %.6f %.6f %.6f %.6f %.6f %.6f\n",
                        path.time(i),
                        p.x(),
                        p.y(),
                        p.z(),
                        q[0],
                        q[1],
                        q[2],
                        q[3]));
            }
        }
    }

    /** The folders {@code truths} and {@code results}, with five runs of four algorithms on each sequence. */
    static void writeComparison(Path folder, int sequences) throws IOException {
        Random random = new Random(1);
        for (int sequence = 0; sequence < sequences; sequence++) {
            Trajectory truth = truth(20_000, 0.005, random);
            writeTum(truth, folder.resolve("truths/s" + sequence + ".txt"));
            for (int run = 0; run < 4 * 5; run++) {
                Trajectory estimate = estimate(truth, 0.1, 0.001, 0.01 * (1 + run % 4), random);
                writeTum(estimate, folder.resolve("results/a" + run % 4 + "/s" + sequence + "/" + run + ".txt"));
            }
        }
    }

    static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    private static Vector3 shake(Random random, double size) {
        return new Vector3(random.nextGaussian(), random.nextGaussian(), random.nextGaussian()).times(size);
    }

    private static Rotation turn(Random random, double size) {
        Vector3 axis = shake(random, size / 2);
        return Rotation.ofQuaternion(axis.x(), axis.y(), axis.z(), 1);
    }
}
