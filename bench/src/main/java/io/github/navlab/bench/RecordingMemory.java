package io.github.navlab.bench;

import io.github.navlab.io.Text;
import io.github.navlab.recording.writing.Container;
import io.github.navlab.recording.writing.Recorder;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Random;

/**
 * Reads 100,000 poses out of 2 GiB of images, within a 256 MiB heap: from the whole file, and again with its end cut
 * off. It needs that much temporary disk. Arguments name containers, as for {@link RecordingSpeed}.
 */
public final class RecordingMemory {
    private static final int POSES_PER_IMAGE = 25;
    private static final int IMAGE_BYTES = 540_000;

    private RecordingMemory() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("navlab-bench");
        System.out.println(
                "| Container | File (GiB) | Poses | Time (s) | Peak resident (MiB) |\n|---|---|---|---|---|");
        try {
            for (Container container : RecordingSpeed.chosen(args)) {
                Path file = write(container, folder);
                read(container.name(), folder, file);
                try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                    channel.truncate(channel.size() / 100 * 97);
                }
                read(container + ", cut off", folder, file);
                Files.delete(file);
            }
        } finally {
            RandomRuns.delete(folder);
        }
    }

    private static void read(String name, Path folder, Path file) throws IOException, InterruptedException {
        TimedRun run = TimedRun.median(
                3, folder, List.of("env", "NAVLAB_HEAP=256m", TimedRun.NAVLAB, "traj", file.toString(), "/odom"));
        System.out.println(Text.format(
                "| %s | %.2f | %s | %.2f | %.0f |",
                name,
                (double) Files.size(file) / (1 << 30),
                RecordingSpeed.finding(run).replaceFirst("\\D*(\\d+).*", "$1"),
                run.seconds(),
                run.megabytes()));
    }

    /** Every chunk holds poses between its images, so the index can spare none. Like JPEG, noise does not pack. */
    private static Path write(Container container, Path folder) throws IOException {
        Random random = new Random(1);
        byte[] image = new byte[IMAGE_BYTES];
        try (Recorder out = container.open(folder, "images", 768 << 10)) {
            for (int i = 0; i < RecordingSpeed.POSES; i++) {
                long time = RecordingSpeed.drive(out, i, random);
                if (i % POSES_PER_IMAGE == 0) {
                    random.nextBytes(image);
                    out.image("/camera", time, image);
                }
            }
            return out.file;
        }
    }
}
