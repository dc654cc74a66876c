package io.github.navlab.bench;

import io.github.navlab.trajectory.Trajectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * Times whole processes of navlab and of evo, which must be on the PATH, as must GNU time. Two arguments name a small
 * pair of TUM files, such as freiburg1_xyz; without them a pair of that size is generated.
 */
public final class EvoBenchmark {
    private static final int RUNS = 7;

    private EvoBenchmark() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("navlab-bench");
        try {
            generate(folder, "small", 3000, 788 / 3000.0);
            generate(folder, "long", 100_000, 1);
            generate(folder, "huge", 1_000_000, 1);
            for (int i = 0; i < args.length; i++) {
                Files.write(
                        folder.resolve(i == 0 ? "small_truth.tum" : "small_estimate.tum"),
                        Files.readAllBytes(Path.of(args[i])));
            }
            System.out.println("| Input | Command | evo (s) | navlab (s) | Faster | evo (MiB) | navlab (MiB) |");
            System.out.println("|---|---|---|---|---|---|---|");
            String small = args.length > 0 ? Path.of(args[0]).getFileName().toString() : "3,000 and about 788 poses";
            beside(folder, small, "small", "ape -a", RUNS);
            beside(folder, small, "small", "rpe", RUNS);
            beside(folder, "100,000 poses", "long", "ape -a", 1);
            beside(folder, "100,000 poses", "long", "rpe", 1);

            System.out.println("\n| Command | 100,000 poses (s) | 1,000,000 poses (s) | Ratio | Memory (MiB) |");
            System.out.println("|---|---|---|---|---|");
            for (String command : List.of("ape -a", "rpe", "rpe -d 1 -u m --all_pairs")) {
                TimedRun tenth = TimedRun.median(RUNS, folder, words(TimedRun.NAVLAB, "long", command));
                TimedRun whole = TimedRun.median(3, folder, words(TimedRun.NAVLAB, "huge", command));
                print(
                        "| `%s` | %.2f | %.2f | %.1f | %.0f |",
                        command,
                        tenth.seconds(),
                        whole.seconds(),
                        whole.seconds() / tenth.seconds(),
                        whole.megabytes());
            }
            compare(folder);
        } finally {
            RandomRuns.delete(folder);
        }
    }

    private static void beside(Path folder, String label, String input, String command, int evoRuns)
            throws IOException, InterruptedException {
        TimedRun ours = TimedRun.median(RUNS, folder, words(TimedRun.NAVLAB, input, command));
        List<String> evo = words("", input, command);
        evo.set(1, "evo_" + evo.get(1));
        TimedRun theirs = TimedRun.median(evoRuns, folder, evo.subList(1, evo.size()));
        if (!theirs.out().endsWith(ours.out())) {
            throw new IOException("The outputs differ:\n" + theirs.out() + ours.out());
        }
        print(
                "| %s | `%s` | %.2f | %.2f | %.1f× | %.0f | %.0f |",
                label,
                command,
                theirs.seconds(),
                ours.seconds(),
                theirs.seconds() / ours.seconds(),
                theirs.megabytes(),
                ours.megabytes());
    }

    private static void compare(Path folder) throws IOException, InterruptedException {
        RandomRuns.writeComparison(folder, 11);
        TimedRun run = TimedRun.median(3, folder, List.of(TimedRun.NAVLAB, "compare", "truths", "results", "-a"));
        print(
                "%n`compare` of 11 × 4 × 5 runs of 2,000 poses, against truths of 20,000: %.2f s, %.0f MiB.",
                run.seconds(), run.megabytes());
    }

    private static List<String> words(String program, String input, String command) {
        List<String> words = new ArrayList<>(List.of(command.split(" ")));
        words.addAll(1, List.of("tum", input + "_truth.tum", input + "_estimate.tum"));
        words.add(0, program);
        return words;
    }

    private static void generate(Path folder, String name, int poses, double kept) throws IOException {
        Random random = new Random(1);
        Trajectory truth = RandomRuns.truth(poses, 0.01, random);
        RandomRuns.writeTum(truth, folder.resolve(name + "_truth.tum"));
        RandomRuns.writeTum(
                RandomRuns.estimate(truth, kept, 0.002, 0.003, random), folder.resolve(name + "_estimate.tum"));
    }

    private static void print(String pattern, Object... values) {
        System.out.println(String.format(Locale.ROOT, pattern, values));
    }
}
