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
import java.util.Map;
import java.util.Random;

/**
 * Reads 100,000 poses out of 2 GiB of images, within a 256 MiB heap: from the whole file, and again with its end cut
 * off. It needs that much temporary disk. Arguments name the containers, as for {@link RecordingSpeed}.
 */
public final class RecordingMemory {
    private static final int POSES = 100_000;
    private static final int POSES_PER_IMAGE = 25;
    private static final int IMAGE_BYTES = 540_000;

    private RecordingMemory() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("navlab-bench");
        System.out.println(
                "| 256 MiB heap | GiB | Whole (s) | Poses | Cut off at 95 % (s) | Poses |\n|---|---|---|---|---|---|");
        for (Container container : RecordingSpeed.chosen(args)) {
            Path file = write(container, folder);
            long size = Files.size(file);
            String whole = read(container, file);
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                channel.truncate(size / 100 * 95);
            }
            System.out.println(Text.format(
                    "| %s | %.2f | %s | %s |", container, (double) size / (1 << 30), whole, read(container, file)));
            Files.delete(file);
        }
        Files.delete(folder);
    }

    private static String read(Container container, Path file) throws IOException, InterruptedException {
        RecordingSpeed.Finished run = RecordingSpeed.run(
                Map.of("NAVLAB_HEAP", "256m"),
                List.of(System.getProperty("navlab.command"), "traj"),
                List.of(RecordingSpeed.format(container), file.toString(), "/odom"));
        return Text.format("%.2f | %s", run.seconds(), run.finding().replaceFirst("\\D*(\\d+).*", "$1"));
    }

    /** Every chunk holds poses between its images, so that the index cannot spare any. Like JPEG, noise does not pack. */
    private static Path write(Container container, Path folder) throws IOException {
        Random random = new Random(1);
        byte[] image = new byte[IMAGE_BYTES];
        try (Recorder out = container.open(folder, "images", 768 << 10)) {
            for (int i = 0; i < POSES; i++) {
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
