package io.github.navlab.recording;

import static io.github.navlab.recording.Recordings.SECOND;
import static io.github.navlab.recording.Recordings.assertRefused;
import static io.github.navlab.recording.Recordings.drive;
import static io.github.navlab.recording.Recordings.driven;
import static io.github.navlab.recording.Recordings.find;
import static io.github.navlab.recording.Recordings.mcap;
import static io.github.navlab.recording.Recordings.record;
import static io.github.navlab.recording.Recordings.warnings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import io.github.navlab.Fixtures;
import io.github.navlab.geometry.Pose;
import io.github.navlab.recording.writing.Container;
import io.github.navlab.recording.writing.Message;
import io.github.navlab.recording.writing.Recorder;
import io.github.navlab.trajectory.RecordingContents;
import io.github.navlab.trajectory.Trajectory;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ContainersTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(Container.class)
    void everyContainerGivesTheSamePoses(Container container) throws IOException {
        Path file = record(container, folder, "a run? #1 50%", drive(1, 21));
        byte[] before = Files.readAllBytes(file);
        Map.of("/odom", 20, "/fleet_states", 20, "/tf:odom.laser", 191).forEach((topic, poses) -> {
            Trajectory path = driven(Trajectory.read(file, topic));
            assertThat(path.size()).isEqualTo(poses);
            assertThat(path.warnings()).isEmpty();
        });
        RecordingContents contents = RecordingContents.read(file);
        assertThat(contents.poseTopics()).containsExactly("/fleet_states", "/odom", "/path");
        assertThat(contents.frames()).containsExactly("odom", "base_link", "laser");
        assertThat(contents.toString()).containsPattern("/camera +sensor_msgs/CompressedImage +20 messages");
        assertThat(file).hasBinaryContent(before);
        assertThat(folder.toFile().list()).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void messagesAndChunksMayBeLargerThanAnyBuffer(Container container) throws IOException {
        try (Recorder out = container.open(folder, "run", 1 << 20)) {
            out.image("/camera", 0, new byte[200_000]);
            drive(1, 80).write(out);
        }
        assertThat(driven(Trajectory.read(folder.resolve("run." + container.extension), "/odom"))
                        .size())
                .isEqualTo(79);
    }

    @ParameterizedTest
    @EnumSource(Message.Encoding.class)
    void mcapMayHoldAnyEncoding(Message.Encoding encoding) throws IOException {
        Path file = mcap(folder, out -> {
            out.encoding = encoding;
            drive(1, 4).write(out);
        });
        assertThat(driven(Trajectory.read(file, "/odom")).size()).isEqualTo(3);
        assertThat(driven(Trajectory.read(file, "/fleet_states")).size()).isEqualTo(3);
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aCutGivesThePosesBeforeIt(Container container) throws IOException {
        Path file = record(container, folder, "run", drive(1, 101));
        byte[] whole = Files.readAllBytes(file);
        int before = 0;
        for (int percent : new int[] {40, 55, 70, 85, 99}) {
            Files.write(file, Arrays.copyOf(whole, whole.length * percent / 100));
            Trajectory path = driven(Trajectory.read(file, "/odom"));
            assertThat(path.size()).isGreaterThanOrEqualTo(Math.max(before, percent - 15));
            assertThat(path.time(path.size() - 1)).isEqualTo(path.size());
            assertThat(warnings(path)).contains("cut");
            before = path.size();
        }
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aPowerCutMayLeaveZeros(Container container) throws IOException {
        Path file = record(container, folder, "run", drive(1, 101));
        byte[] bytes = Files.readAllBytes(file);
        Arrays.fill(bytes, bytes.length / 2 / 4096 * 4096, bytes.length, (byte) 0);
        Trajectory path = driven(Trajectory.read(Files.write(file, bytes), "/odom"));
        assertThat(path.size()).isBetween(30, 70);
        assertThat(warnings(path)).contains("cut");
    }

    @ParameterizedTest
    @EnumSource(names = {"BAG", "BAG_LZ4", "BAG_BZ2"})
    void aBagsLastChunkMayLackItsLengths(Container container) throws IOException {
        try (Recorder out = container.open(folder, "run", 1 << 20)) {
            drive(1, 11).write(out);
        }
        byte[] bytes = Files.readAllBytes(folder.resolve("run.bag"));
        int size = find(bytes, "size=", 0) + 5;
        int end =
                size + 8 + ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(size + 4);
        Arrays.fill(bytes, size, size + 8, (byte) 0);
        ByteBuffer.wrap(bytes).putLong(find(bytes, "index_pos=", 0) + 10, 0);
        Trajectory path =
                Trajectory.read(Files.write(folder.resolve("run.bag.active"), Arrays.copyOf(bytes, end)), "/odom");
        assertThat(driven(path).size()).isEqualTo(10);
        assertThat(warnings(path)).contains("no index");
    }

    @ParameterizedTest
    @EnumSource(names = {"BAG", "MCAP"})
    void theIndexSkipsChunksOfOtherTopics(Container container) throws IOException {
        Path file = record(container, folder, "run", out -> {
            out.image("/camera", 0, new byte[3000]);
            out.odometry("/odom", SECOND, 1, 2, 0.01);
        });
        byte[] bytes = Files.readAllBytes(file);
        Arrays.fill(bytes, 110, 2000, (byte) 0xff);
        assertThat(Trajectory.read(Files.write(file, bytes), "/odom").warnings())
                .isEmpty();
    }

    @Test
    void lz4FramesMayCarrySizesAndChecksums() throws IOException {
        // Made by the lz4 tool, with -BX --content-size, from "navlab " ten times.
        byte[] frame = HexFormat.of()
                .parseHex(
                        "04224d187c40460000000000000059110000007f6e61766c61622007002750766c6162206efb90f8000000001d046e90");
        assertThat(new Lz4Frames(new ByteArrayInputStream(frame)).readAllBytes())
                .asString(StandardCharsets.UTF_8)
                .isEqualTo("navlab ".repeat(10));
        for (int place : new int[] {21, frame.length - 1}) {
            byte[] damaged = frame.clone();
            damaged[place] ^= 1;
            assertThatThrownBy(new Lz4Frames(new ByteArrayInputStream(damaged))::readAllBytes)
                    .hasMessageContaining("checksum");
        }
    }

    @Test
    void anMcapNeedsNoSummary() throws IOException {
        Path file = mcap(folder, drive(1, 11));
        byte[] bytes = Files.readAllBytes(file);
        ByteBuffer.wrap(bytes).putLong(bytes.length - 28, 0);
        Trajectory path = driven(Trajectory.read(Files.write(file, bytes), "/odom"));
        assertThat(path.size()).isEqualTo(10);
        assertThat(path.warnings()).isEmpty();
    }

    @Test
    void aChunkMustMatchItsChecksum() throws IOException {
        Path file = record(Container.MCAP_ZSTD, folder, "run", drive(1, 11));
        byte[] bytes = Files.readAllBytes(file);
        bytes[find(bytes, "zstd", 0) - 5] ^= 1;
        assertRefused(Files.write(file, bytes), "/tf:odom.laser").hasMessageContaining("checksum");
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, Integer.MAX_VALUE, 60 << 20, 5000})
    void aCorruptLengthInAClosedFileIsAnError(int length) throws IOException {
        Path file = record(Container.BAG, folder, "run", drive(1, 11));
        byte[] bytes = Files.readAllBytes(file);
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(find(bytes, "size=", 0) + 13, length);
        assertRefused(Files.write(file, bytes), "/odom").hasMessageContaining("damaged after byte");
    }

    @ParameterizedTest
    @EnumSource(names = {"MCAP", "SQLITE"})
    void rosbag2MayCompressFilesOrMessages(Container container) throws IOException {
        Path byMessage = record(container, folder, "messages", out -> {
            out.messages = Zstd::compress;
            drive(1, 11).write(out);
        });
        assertThat(driven(Trajectory.read(byMessage, "/odom")).size()).isEqualTo(10);
        byte[] packed = Zstd.compress(Files.readAllBytes(record(container, folder, "run", drive(1, 301))));
        Path byFile = Files.write(folder.resolve("run." + container.extension + ".zstd"), packed);
        assertThat(driven(Trajectory.read(byFile, "/odom")).size()).isEqualTo(300);
        Trajectory cut = Trajectory.read(Files.write(byFile, Arrays.copyOf(packed, packed.length * 2 / 3)), "/odom");
        assertThat(driven(cut).size()).isBetween(50, 250);
        assertThat(warnings(cut)).contains("cut off");
    }

    @ParameterizedTest
    @EnumSource(names = {"BAG", "MCAP", "SQLITE"})
    void aFolderIsOneRecording(Container container) throws IOException {
        StringBuilder metadata = new StringBuilder("rosbag2_bagfile_information:\n  relative_file_paths:\n");
        for (int part = 0; part < 11; part++) {
            Path file = record(container, folder, "run_" + part, drive(2 * part, 2 * part + 2));
            metadata.append("    - run/").append(file.getFileName()).append('\n');
        }
        Trajectory crashed = Trajectory.read(folder, "/odom");
        assertThat(driven(crashed).size()).isEqualTo(22);
        assertThat(crashed.warnings()).singleElement().asString().contains("metadata.yaml", "11 files");

        Path listed = Fixtures.write(folder, "metadata.yaml", metadata.toString());
        assertThat(Trajectory.read(folder, "/odom").warnings()).isEmpty();
        assertThat(driven(Trajectory.read(listed, "/tf:odom.laser")).size()).isEqualTo(211);

        Files.move(folder.resolve("run_3." + container.extension), folder.resolve("other." + container.extension));
        Files.write(folder.resolve("run_10." + container.extension), new byte[0]);
        Trajectory partial = Trajectory.read(folder, "/odom");
        assertThat(partial.size()).isEqualTo(18);
        assertThat(warnings(partial)).contains("'run_3.", "missing", "'other.", "not listed", "is empty");
    }

    @Test
    void aCrashMayLeaveMessagesInTheWriteAheadLog() throws IOException, SQLException {
        Path file = record(Container.SQLITE, folder, "live", out -> out.odometry("/odom", SECOND, 1, 2, 0.01));
        Path crashed = Files.createDirectory(folder.resolve("crashed"));
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement sql = connection.createStatement()) {
            sql.execute("PRAGMA journal_mode = WAL");
            sql.execute("INSERT INTO messages SELECT NULL, topic_id, timestamp, data FROM messages");
            Files.copy(file, crashed.resolve("run.db3"));
            Files.copy(folder.resolve("live.db3-wal"), crashed.resolve("run.db3-wal"));
        }
        assertThat(Trajectory.read(crashed.resolve("run.db3"), "/odom").size()).isEqualTo(2);
        assertThat(crashed.toFile().list()).hasSize(2);
        assertThat(Trajectory.read(file, "/odom").size()).isEqualTo(2);
        assertThat(folder.toFile().list()).containsOnly("live.db3", "crashed");
    }

    @Test
    void otherFilesAreNamedForWhatTheyAre() throws IOException, SQLException {
        assertRefused(folder, "/odom").hasMessageContaining("no .mcap, .db3 or .bag file");
        assertRefused(folder.resolve("gone.bag"), "/odom").hasMessageContaining("no such file");
        assertRefused(Fixtures.write(folder, "empty.mcap", ""), "/odom").hasMessageContaining("nothing in it");
        assertRefused(Fixtures.write(folder, "page.bag", "<html>"), "/odom").hasMessageContaining("not a ROS 1 bag");
        assertRefused(Fixtures.write(folder, "old.bag", "#ROSBAG V1.2\n"), "/odom")
                .hasMessageContaining("format 2.0");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("other.db3"));
                Statement sql = connection.createStatement()) {
            sql.execute("CREATE TABLE shelves(id)");
        }
        assertRefused(folder.resolve("other.db3"), "/odom").hasMessageContaining("no tables of topics");
        assertThat(RecordingFiles.isRecording(Fixtures.data("warehouse_truth.tum")))
                .isFalse();
        assertThat(RecordingFiles.isRecording(Files.copy(Fixtures.data("warehouse_run.mcap"), folder.resolve("bare"))))
                .isTrue();
    }

    @Test
    void anInterruptStopsTheRead() throws IOException {
        Recording recording = Recording.open(mcap(folder, drive(1, 101)));
        try {
            assertThatThrownBy(() -> PoseTopics.read(
                            recording,
                            "/odom",
                            (time, pose) -> Thread.currentThread().interrupt()))
                    .isInstanceOf(CancellationException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void theSampleMatchesItsGenerator() throws IOException {
        Path fresh = SampleRecording.write(folder);
        Path committed = Fixtures.data("warehouse_run.mcap");
        assertThat(RecordingContents.read(committed))
                .hasToString(RecordingContents.read(fresh).toString());
        for (String topic : List.of("/ground_truth", "/odom", "/amcl_pose", "/fleet_states", "/tf:map.laser")) {
            Trajectory expected = Trajectory.read(fresh, topic);
            Trajectory actual = Trajectory.read(committed, topic);
            for (int i = 0; i < expected.size(); i++) {
                Pose difference = expected.pose(i).inverse().times(actual.pose(i));
                assertThat(difference.position().length()
                                + difference.rotation().angle())
                        .isLessThan(1e-4);
            }
        }
    }
}
