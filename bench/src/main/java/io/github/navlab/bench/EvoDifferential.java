package io.github.navlab.bench;

import io.github.navlab.trajectory.Trajectory;
import io.github.navlab.trajectory.TrajectoryFormat;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Runs navlab and the real evo, which must be on the PATH, on random trajectories with random flags. The printed text
 * must be the same, and every saved error and stamp must agree. Arguments: the number of cases, and the first seed.
 */
public final class EvoDifferential {
    private static final double TOLERANCE = 1e-9;

    private EvoDifferential() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        int cases = args.length > 0 ? Integer.parseInt(args[0]) : 60;
        int firstSeed = args.length > 1 ? Integer.parseInt(args[1]) : 1;
        Path folder = Files.createTempDirectory("navlab-differential");
        int refused = 0;
        int differing = 0;
        double worst = 0;
        for (int seed = firstSeed; seed < firstSeed + cases; seed++) {
            List<String> words = prepare(folder, new Random(new Random(seed).nextLong()));
            TimedRun theirs = run(folder, List.of("evo_" + words.get(0)), words, "evo.zip");
            TimedRun ours = run(folder, List.of(TimedRun.NAVLAB, words.get(0)), words, "navlab.zip");
            if (theirs.exit() != 0 && ours.exit() == 2) {
                refused++;
                continue;
            }
            double gap = theirs.exit() == 0 && ours.exit() == 0 ? largestGap(folder) : Double.NaN;
            if (gap <= TOLERANCE && theirs.out().endsWith(ours.out())) {
                worst = Math.max(worst, gap);
            } else {
                differing++;
                System.out.println("Seed " + seed + " differs by " + gap + ": " + String.join(" ", words));
                System.out.println("evo:\n" + theirs.out() + theirs.err() + "navlab:\n" + ours.out() + ours.err());
            }
        }
        List<String> last = List.of("ape", "tum", "truth", "estimate", "-a");
        write(folder, TrajectoryFormat.TUM, new Random(firstSeed));
        run(folder, List.of("evo_ape"), last, "evo.zip");
        run(folder, List.of(TimedRun.NAVLAB, "ape"), last, "navlab.zip");
        TimedRun both =
                TimedRun.of(folder, List.of("evo_res", "evo.zip", "navlab.zip", "--use_filenames", "--no_warnings"));
        boolean opens = both.exit() == 0 && both.out().contains("navlab.zip");
        RandomRuns.delete(folder);
        System.out.println(
                "| Cases | Agree | Refused by both | Differ | Largest relative gap | evo_res opens the zip |");
        System.out.println("|---|---|---|---|---|---|");
        System.out.println("| " + cases + " | " + (cases - refused - differing) + " | " + refused + " | " + differing
                + " | " + (float) worst + " | " + opens + " |");
        System.exit(differing == 0 && opens ? 0 : 1);
    }

    private static List<String> prepare(Path folder, Random random) throws IOException {
        String format = pick(random, "tum", "tum", "kitti", "euroc");
        write(
                folder,
                format.equals("tum")
                        ? TrajectoryFormat.TUM
                        : format.equals("kitti") ? TrajectoryFormat.KITTI : TrajectoryFormat.EUROC,
                random);
        boolean relative = random.nextInt(3) > 0;
        List<String> flags = new ArrayList<>(List.of(relative ? "rpe" : "ape", format, "truth estimate -r"));
        flags.add(pick(
                random,
                "trans_part",
                "trans_part --change_unit mm",
                "rot_part",
                "full",
                "angle_rad",
                "angle_deg",
                "angle_deg --change_unit rad",
                "point_distance",
                relative ? "point_distance_error_ratio" : "full"));
        flags.add(pick(
                random,
                "",
                "-a",
                "-as",
                "-s",
                "--align_origin",
                "-s --align_origin",
                "-a --n_to_align 40",
                "-s --align_origin --n_to_align 50"));
        flags.add(pick(random, "", "", "", "--project_to_plane xy", "--project_to_plane xz", "--project_to_plane yz"));
        flags.add(pick(random, "", "", "", "--downsample " + random.nextInt(150, 300)));
        if (!format.equals("kitti")) {
            flags.add(pick(
                    random,
                    "",
                    "",
                    "--t_max_diff 0.004",
                    "--t_max_diff 0.08",
                    "--t_offset 0.053",
                    "--t_offset -0.2 --t_max_diff 0.03"));
            flags.add(
                    pick(random, "", "", "", "--t_start 1700000002", "--t_end 1700000009.5", "--motion_filter 0.08 4"));
        }
        if (relative) {
            flags.add(
                    pick(random, "", "-d 7", "-d 0.8 -u m", "-d 2 -u m -t 0.01", "-d 0.3 -u r", "-d 25 -u d -t 0.05"));
            flags.add(pick(random, "", "--all_pairs") + " " + pick(random, "", "--pairs_from_reference"));
        }
        return List.of(String.join(" ", flags).strip().split(" +"));
    }

    private static void write(Path folder, TrajectoryFormat format, Random random) {
        Trajectory truth = RandomRuns.truth(random.nextInt(200, 400), 0.05, random);
        boolean byRow = format == TrajectoryFormat.KITTI;
        Trajectory estimate = RandomRuns.estimate(truth, byRow || random.nextBoolean() ? 1 : 0.7, 0.012, 0.01, random);
        boolean swap = random.nextBoolean();
        (swap ? estimate : truth).write(folder.resolve("truth"), format);
        (swap ? truth : estimate).write(folder.resolve("estimate"), byRow ? format : TrajectoryFormat.TUM);
    }

    private static TimedRun run(Path folder, List<String> program, List<String> words, String zip)
            throws IOException, InterruptedException {
        Files.deleteIfExists(folder.resolve(zip));
        return TimedRun.of(
                folder,
                Stream.of(program, words.subList(1, words.size()), List.of("--save_results", zip))
                        .flatMap(List::stream)
                        .toList());
    }

    /** Over the errors and their stamps; infinite if one is missing or of another length. */
    private static double largestGap(Path folder) throws IOException {
        double worst = 0;
        try (ZipFile theirs = new ZipFile(folder.resolve("evo.zip").toFile());
                ZipFile ours = new ZipFile(folder.resolve("navlab.zip").toFile())) {
            for (String name : List.of("error_array.npy", "timestamps.npy")) {
                DoubleBuffer expected = array(theirs, name);
                DoubleBuffer actual = array(ours, name);
                if (expected.remaining() != actual.remaining()) {
                    return Double.POSITIVE_INFINITY;
                }
                while (expected.hasRemaining()) {
                    double value = expected.get();
                    worst = Math.max(worst, Math.abs(actual.get() - value) / Math.max(1, Math.abs(value)));
                }
            }
        }
        return worst;
    }

    private static DoubleBuffer array(ZipFile zip, String name) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) {
            return DoubleBuffer.allocate(0);
        }
        ByteBuffer bytes =
                ByteBuffer.wrap(zip.getInputStream(entry).readAllBytes()).order(ByteOrder.LITTLE_ENDIAN);
        return bytes.position(10 + bytes.getShort(8)).asDoubleBuffer();
    }

    static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
