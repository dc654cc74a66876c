package io.github.navlab.recording;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.github.navlab.io.InputException;
import io.github.navlab.recording.writing.Container;
import io.github.navlab.trajectory.RecordingContents;
import io.github.navlab.trajectory.Trajectory;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Damages recordings at random. Each read must give poses or one {@link InputException}, within a fixed allocation.
 * For a longer run, set the properties {@code fuzz.rounds} and {@code fuzz.seed}.
 */
class FuzzTest {
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 200);
    private static final long SEED = Long.getLong("fuzz.seed", 1);
    private static final long ALLOCATION = 64 << 20;
    private static final List<String> TOPICS = List.of("/odom", "/path", "/fleet_states", "/tf:odom.laser", "");
    private static final long[] EXTREMES = {
        0, 1, -1, 0x7fffffff, 0x80000000L, 0x3ffffff, 0xffff, Long.MAX_VALUE, Long.MIN_VALUE
    };

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(Container.class)
    void damageGivesPosesOrOneMessage(Container container) throws IOException {
        Path file = Recordings.record(container, folder, "run", Recordings.drive(1, 6));
        byte[] sound = Files.readAllBytes(file);
        Random random = new Random(SEED);
        ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        int refused = 0;
        for (int round = 0; round < ROUNDS; round++) {
            Files.write(file, damaged(sound, random));
            String topic = TOPICS.get(round % TOPICS.size());
            String label = "round " + round + " on " + topic;
            long before = thread.getCurrentThreadAllocatedBytes();
            int poses = 0;
            try {
                if (topic.isEmpty()) {
                    assertThat(RecordingContents.read(file).toString()).contains("pose topic");
                } else {
                    Trajectory path = Trajectory.read(file, topic);
                    poses = path.size();
                    assertThat(path.length() + path.duration()).as(label).isFinite();
                }
            } catch (InputException e) {
                assertThat(e.getMessage())
                        .as(label)
                        .contains("run." + container.extension)
                        .doesNotContain("\n");
                refused++;
            } catch (RuntimeException e) {
                throw new AssertionError(label, e);
            }
            // A damaged stamp stretches a TF chain, up to its limit, and each sample makes short-lived objects.
            assertThat(thread.getCurrentThreadAllocatedBytes() - before)
                    .as(label)
                    .isLessThan(ALLOCATION + 4000L * poses);
        }
        assertThat(refused).isBetween(1, ROUNDS - 1);
    }

    /** Whole files, whose checksums stop most damage, and then single messages, which reach the decoders as they are. */
    @ParameterizedTest
    @EnumSource(Container.class)
    void damageGivesSensorMessagesOrOneMessage(Container container) throws IOException {
        Path file = Recordings.record(container, folder, "run", Recordings.sense(1, 4));
        byte[] sound = Files.readAllBytes(file);
        Random random = new Random(SEED);
        ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        int whole = 0;
        for (int round = 0; round < ROUNDS / 3; round++) {
            if (round % 2 == 0 || container == Container.SQLITE) {
                Files.write(file, damaged(sound, random));
            } else {
                Recordings.record(container, folder, "run", out -> {
                    out.messages = bytes -> random.nextInt(8) == 0 ? damaged(bytes, random) : bytes;
                    Recordings.sense(1, 4).write(out);
                });
            }
            long before = thread.getCurrentThreadAllocatedBytes();
            try {
                whole += useEveryMessage(Recording.openUpToDamage(file)) ? 1 : 0;
            } catch (InputException e) {
                assertThat(e.getMessage())
                        .contains("run." + container.extension)
                        .doesNotContain("\n");
            } catch (RuntimeException e) {
                throw new AssertionError("round " + round, e);
            }
            assertThat(thread.getCurrentThreadAllocatedBytes() - before)
                    .as("round " + round)
                    .isLessThan(ALLOCATION);
        }
        assertThat(whole).isBetween(1, ROUNDS / 3 - 1);
    }

    /** Whether there was no warning. */
    private static boolean useEveryMessage(Recording recording) {
        TfChain chain = TfTree.read(recording, "/scan").chain("odom", "laser");
        new Messages(recording)
                .scans("/scan", scan -> chain.at(scan.stamp))
                .clouds("/points", cloud -> SensorMessagesTest.points(cloud.copy()))
                .grids("/map", grid -> {
                    if (grid.width > 0 && grid.height > 0) {
                        grid.copy().cell(grid.width - 1, grid.height - 1);
                    }
                })
                .fixes("/fix", FixMessage::hasFix)
                .read();
        return recording.warnings().isEmpty();
    }

    private static byte[] damaged(byte[] sound, Random random) {
        byte[] bytes = sound.clone();
        for (int left = 1 + random.nextInt(4); left > 0; left--) {
            int at = random.nextInt(bytes.length - 8);
            // Lengths and names lie among the bytes that are not zero.
            while (bytes[at] == 0 && random.nextInt(50) > 0) {
                at = random.nextInt(bytes.length - 8);
            }
            ByteBuffer view = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
            switch (random.nextInt(5)) {
                case 0 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
                case 1 -> bytes[at] = (byte) random.nextInt();
                case 2 -> view.putInt(at, (int) EXTREMES[random.nextInt(EXTREMES.length)]);
                case 3 -> view.putLong(at, EXTREMES[random.nextInt(EXTREMES.length)]);
                default -> {
                    int from = random.nextInt(bytes.length);
                    System.arraycopy(
                            sound, from, bytes, at, Math.min(random.nextInt(64), bytes.length - Math.max(at, from)));
                }
            }
        }
        return random.nextInt(4) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes;
    }
}
