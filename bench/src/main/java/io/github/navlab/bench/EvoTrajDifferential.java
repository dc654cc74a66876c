package io.github.navlab.bench;

import static io.github.navlab.bench.EvoDifferential.pick;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.io.Text;
import io.github.navlab.trajectory.Trajectory;
import io.github.navlab.trajectory.TrajectoryFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Runs {@code navlab traj} and the real evo_traj, which must be on the PATH, with random transforms, merges and
 * alignments. Every saved pose must agree. Arguments: the number of cases, and the first seed.
 */
public final class EvoTrajDifferential {
    private static final double TOLERANCE = 1e-8;

    private EvoTrajDifferential() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        int cases = args.length > 0 ? Integer.parseInt(args[0]) : 60;
        int firstSeed = args.length > 1 ? Integer.parseInt(args[1]) : 1;
        int differing = 0;
        double worst = 0;
        for (int seed = firstSeed; seed < firstSeed + cases; seed++) {
            Path folder = Files.createTempDirectory("navlab-differential");
            List<String> words = prepare(folder, new Random(new Random(seed).nextLong()));
            Path saved = folder.resolve(words.contains("--merge") ? "merged_trajectory.tum" : "first.tum");
            Trajectory theirs = run(folder, List.of("evo_traj"), words, saved);
            Trajectory ours = run(folder, List.of(TimedRun.NAVLAB, "traj"), words, saved);
            double gap = theirs.size() == ours.size() ? 0 : Double.POSITIVE_INFINITY;
            for (int i = 0; i < Math.min(theirs.size(), ours.size()); i++) {
                Pose apart = theirs.pose(i).inverse().times(ours.pose(i));
                gap = Math.max(
                        gap,
                        apart.position().length() + apart.rotation().angle() + Math.abs(theirs.time(i) - ours.time(i)));
            }
            if (gap <= TOLERANCE) {
                worst = Math.max(worst, gap);
            } else {
                differing++;
                System.out.println("Seed " + seed + " differs by " + gap + ": " + String.join(" ", words));
            }
            RandomRuns.delete(folder);
        }
        System.out.println("| Cases | Agree | Differ | Largest gap |\n|---|---|---|---|");
        System.out.println(
                "| " + cases + " | " + (cases - differing) + " | " + differing + " | " + (float) worst + " |");
        System.exit(differing == 0 ? 0 : 1);
    }

    private static List<String> prepare(Path folder, Random random) throws IOException {
        Trajectory truth = RandomRuns.truth(random.nextInt(100, 200), 0.05, random);
        truth.write(folder.resolve("truth"), TrajectoryFormat.TUM);
        for (String name : List.of("first", "second")) {
            RandomRuns.estimate(truth, 0.7, 0.012, 0.01, random).write(folder.resolve(name), TrajectoryFormat.TUM);
        }
        double[] v = random.doubles(7, -1, 1).toArray();
        Files.writeString(
                folder.resolve("t.json"),
                Text.format(
                        "{\"x\": %s, \"y\": %s, \"z\": %s, \"qx\": %s, \"qy\": %s, \"qz\": %s, \"qw\": %s}",
                        v[0], v[1], v[2], v[3], v[4], v[5], v[6]));
        Rotation turn = Rotation.ofQuaternion(v[3], v[4], v[5], v[6]);
        StringBuilder matrix = new StringBuilder();
        for (int row = 0; row < 3; row++) {
            matrix.append(turn.get(row, 0) + " " + turn.get(row, 1) + " " + turn.get(row, 2) + " " + v[row] + "\n");
        }
        Files.writeString(folder.resolve("t.txt"), matrix + "0 0 0 1\n");
        String flags = String.join(
                " ",
                "tum first --save_as_tum --no_warnings",
                pick(random, "--transform_left", "--transform_right", "--propagate_transform --transform_right"),
                pick(random, "t.json", "t.txt"),
                pick(random, "", "--invert_transform"),
                pick(
                        random,
                        "",
                        "--ref truth",
                        "--ref truth -a",
                        "--ref truth -as",
                        "--ref truth --sync",
                        "--ref truth --align_origin"),
                pick(random, "", "", "--downsample 90", "--t_offset 0.05"),
                pick(random, "", "", "--project_to_plane xy"));
        return List.of((random.nextBoolean() ? flags : flags.replace("first", "first second --merge")).split(" +"));
    }

    private static Trajectory run(Path folder, List<String> program, List<String> words, Path saved)
            throws IOException, InterruptedException {
        TimedRun run = TimedRun.of(
                folder, Stream.concat(program.stream(), words.stream()).toList());
        if (run.exit() != 0) {
            throw new IOException(program + " " + words + " failed: " + run.out() + run.err());
        }
        Trajectory path = Trajectory.read(saved);
        Files.delete(saved);
        return path;
    }
}
