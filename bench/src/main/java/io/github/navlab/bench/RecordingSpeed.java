package io.github.navlab.bench;

import io.github.navlab.io.Text;
import io.github.navlab.recording.writing.Container;
import io.github.navlab.recording.writing.Recorder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Times navlab and the evo on PATH, whole process, on recordings of 100,000 poses: {@code traj} on one topic, and {@code ape} on two of 50,000 each. Arguments name the containers, such as {@code MCAP_LZ4}; without any, the four commonest.
 */
public final class RecordingSpeed {
    private static final int POSES = 100_000;
    private static final int RUNS = 3;

    private RecordingSpeed() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("navlab-bench");
        System.out.println("| Command | Container | MiB | evo (s) | navlab (s) | Ratio |\n|---|---|---|---|---|---|");
        for (Container container : chosen(args)) {
            compare(container, write(container, folder, false), "traj", "/odom");
            compare(container, write(container, folder, true), "ape", "/ground_truth", "/odom", "-a");
        }
        Files.delete(folder);
    }

    /** Prints the median times of one command, once both programs have given the same answer. */
    private static void compare(Container container, Path file, String command, String... rest)
            throws IOException, InterruptedException {
        List<String> words = Stream.concat(Stream.of(format(container), file.toString()), Stream.of(rest))
                .toList();
        double[] evo = new double[RUNS];
        double[] navlab = new double[RUNS];
        for (int i = 0; i < RUNS; i++) {
            Finished theirs = run(Map.of(), List.of("evo_" + command), words);
            Finished ours = run(Map.of(), List.of(System.getProperty("navlab.command"), command), words);
            if (!ours.finding().equals(theirs.finding())) {
                throw new IllegalStateException("navlab: " + ours.finding() + "; evo: " + theirs.finding());
            }
            evo[i] = theirs.seconds();
            navlab[i] = ours.seconds();
        }
        Arrays.sort(evo);
        Arrays.sort(navlab);
        System.out.println(Text.format(
                "| `%s` | %s | %d | %.2f | %.2f | %.1f× |",
                command,
                container,
                Files.size(file) >> 20,
                evo[RUNS / 2],
                navlab[RUNS / 2],
                evo[RUNS / 2] / navlab[RUNS / 2]));
        Files.delete(file);
    }

    /** A process's wall time, and its line with the RMSE, or with the count, length and duration of the poses. */
    record Finished(double seconds, String finding) {}

    static Finished run(Map<String, String> environment, List<String> program, List<String> words)
            throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(
                Stream.concat(program.stream(), words.stream()).toList());
        builder.redirectErrorStream(true).environment().putAll(environment);
        long start = System.nanoTime();
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IllegalStateException(builder.command() + " failed:\n" + output);
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        return new Finished(
                seconds,
                output.lines()
                        .filter(line -> line.matches("(infos:| +rmse).*"))
                        .findFirst()
                        .orElseThrow());
    }

    static List<Container> chosen(String[] names) {
        return names.length == 0
                ? List.of(Container.BAG, Container.SQLITE, Container.MCAP, Container.MCAP_ZSTD)
                : Stream.of(names).map(Container::valueOf).toList();
    }

    static String format(Container container) {
        return container.extension.equals("bag") ? "bag" : "bag2";
    }

    /** Pose {@code i} of laps round an ellipse at 50 Hz, with noise so that it compresses no better than real data. */
    static long drive(Recorder out, int i, Random random) throws IOException {
        long time = 1_700_000_000_000_000_000L + i * 20_000_000L;
        double angle = i / 1000.0;
        out.odometry("/odom", time, 10 * Math.cos(angle) + random.nextGaussian() / 1000, 6 * Math.sin(angle), angle);
        return time;
    }

    private static Path write(Container container, Path folder, boolean withTruth) throws IOException {
        Random random = new Random(1);
        try (Recorder out = container.open(folder, "poses", 768 << 10)) {
            for (int i = 0; i < (withTruth ? POSES / 2 : POSES); i++) {
                long time = drive(out, i, random);
                if (withTruth) {
                    out.pose("/ground_truth", time, 10 * Math.cos(i / 1000.0), 6 * Math.sin(i / 1000.0), i / 1000.0);
                }
            }
            return out.file;
        }
    }
}
