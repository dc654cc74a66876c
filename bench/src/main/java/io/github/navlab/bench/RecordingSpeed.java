package io.github.navlab.bench;

import io.github.navlab.io.Text;
import io.github.navlab.recording.writing.Container;
import io.github.navlab.recording.writing.Recorder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Times whole processes of navlab and of the evo on the PATH, on recordings of 100,000 poses: {@code traj} on one
 * topic, and {@code ape} on two of 50,000 each. Arguments name containers, such as {@code MCAP_LZ4}; without any, the
 * four commonest.
 */
public final class RecordingSpeed {
    static final int POSES = 100_000;

    private RecordingSpeed() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("navlab-bench");
        System.out.println("| Command | Container | evo (s) | navlab (s) | Ratio | evo (MiB) | navlab (MiB) |");
        System.out.println("|---|---|---|---|---|---|---|");
        for (Container container : chosen(args)) {
            compare(folder, container, "traj", write(container, folder, false) + " /odom");
            compare(folder, container, "ape", write(container, folder, true) + " /ground_truth /odom -a");
        }
        RandomRuns.delete(folder);
    }

    static List<Container> chosen(String[] names) {
        return names.length == 0
                ? List.of(Container.BAG, Container.SQLITE, Container.MCAP, Container.MCAP_ZSTD)
                : Stream.of(names).map(Container::valueOf).toList();
    }

    /** The line with the RMSE, or with the count, length and duration of the poses. */
    static String finding(TimedRun run) {
        return run.out()
                .lines()
                .filter(line -> line.matches("(infos:| +rmse).*"))
                .findFirst()
                .orElseThrow();
    }

    /** Pose {@code i} of laps round an ellipse at 50 Hz, with a millimetre of noise. Gives its time. */
    static long drive(Recorder out, int i, Random random) throws IOException {
        long time = 1_700_000_000_000_000_000L + i * 20_000_000L;
        double angle = i / 1000.0;
        out.odometry("/odom", time, 10 * Math.cos(angle) + random.nextGaussian() / 1000, 6 * Math.sin(angle), angle);
        return time;
    }

    private static void compare(Path folder, Container container, String command, String arguments)
            throws IOException, InterruptedException {
        List<String> words = List.of(((container.extension.equals("bag") ? "bag " : "bag2 ") + arguments).split(" "));
        TimedRun evo = TimedRun.median(
                3,
                folder,
                Stream.concat(Stream.of("evo_" + command), words.stream()).toList());
        TimedRun navlab = TimedRun.median(
                7,
                folder,
                Stream.concat(Stream.of(TimedRun.NAVLAB, command), words.stream())
                        .toList());
        if (!finding(navlab).equals(finding(evo))) {
            throw new IllegalStateException("navlab: " + finding(navlab) + "; evo: " + finding(evo));
        }
        System.out.println(Text.format(
                "| `%s` | %s | %.2f | %.2f | %.1f× | %.0f | %.0f |",
                command,
                container,
                evo.seconds(),
                navlab.seconds(),
                evo.seconds() / navlab.seconds(),
                evo.megabytes(),
                navlab.megabytes()));
    }

    /** Gives the file's name. */
    private static String write(Container container, Path folder, boolean withTruth) throws IOException {
        Random random = new Random(1);
        try (Recorder out = container.open(folder, "poses", 768 << 10)) {
            for (int i = 0; i < (withTruth ? POSES / 2 : POSES); i++) {
                long time = drive(out, i, random);
                if (withTruth) {
                    out.pose("/ground_truth", time, 10 * Math.cos(i / 1000.0), 6 * Math.sin(i / 1000.0), i / 1000.0);
                }
            }
        }
        return "poses." + container.extension;
    }
}
