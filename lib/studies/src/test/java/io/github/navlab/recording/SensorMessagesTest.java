package io.github.navlab.recording;

import static io.github.navlab.recording.Recordings.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.navlab.Fixtures;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.recording.writing.Container;
import io.github.navlab.recording.writing.Definitions;
import io.github.navlab.recording.writing.Message;
import io.github.navlab.trajectory.Trajectory;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SensorMessagesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(Container.class)
    void everyContainerGivesWhatWasRecorded(Container container) throws IOException {
        Path file = Recordings.record(container, folder, "run", out -> {
            out.encoding = container == Container.MCAP_LZ4 ? Message.Encoding.CDR_BIG_ENDIAN : out.encoding;
            Recordings.sense(1, 4).write(out);
        });
        List<ScanMessage> scans = new ArrayList<>();
        List<CloudMessage> clouds = new ArrayList<>();
        List<GridMessage> grids = new ArrayList<>();
        List<FixMessage> fixes = new ArrayList<>();
        new Messages(Recording.open(file))
                .scans("/scan", scans::add)
                .scans("/scan", scans::add)
                .clouds("/points", cloud -> clouds.add(cloud.copy()))
                .grids("/map", grid -> grids.add(grid.copy()))
                .fixes("/fix", fixes::add)
                .read();
        assertThat(scans).hasSize(6).last().satisfies(scan -> {
            assertThat(List.of(scan.stamp, scan.frame)).containsExactly(3 * SECOND + 1, "laser");
            assertThat(List.of(scan.angleMin, scan.angleIncrement, scan.rangeMin, scan.rangeMax))
                    .containsExactly(-1f, 0.5f, 0.125f, 8f);
            assertThat(scan.ranges).containsExactly(3, Float.NaN, Float.POSITIVE_INFINITY);
        });
        assertThat(points(clouds.get(0))).containsExactly(1, 2, 3, 4, Float.NaN, 6);
        GridMessage grid = grids.get(1);
        assertThat(List.of(grid.resolution, grid.origin.position().y())).containsExactly(0.05, -2.0);
        assertThat(List.of(grid.cell(2, 0), grid.cell(0, 1))).containsExactly((byte) 100, (byte) -1);
        assertThat(fixes.get(2)).isEqualTo(new FixMessage(3 * SECOND, "gps", 0, 48.5, -9.25, 3));
        assertThat(fixes).extracting(FixMessage::hasFix).containsExactly(false, true, true);
    }

    @Test
    void aCloudMayHaveAnyOrderTypesPaddingAndByteOrder() throws IOException {
        ByteBuffer data = ByteBuffer.allocate(2 * 40);
        for (int i = 0; i < 4; i++) {
            int at = i / 2 * 40 + i % 2 * 17;
            data.putShort(at + 1, (short) -i).putDouble(at + 3, i + 0.5).putFloat(at + 11, 10 * i);
        }
        Path file = Recordings.mcap(folder, out -> {
            for (String last : List.of("y", "range")) {
                Message cloud = out.message(CloudMessage.TYPE)
                        .header(0, "lidar")
                        .integer(4, 2)
                        .integer(4, 2)
                        .integer(4, 4);
                cloud.field("ring", 0, 2).field("z", 1, 3).field("x", 3, 8).field(last, 11, 7);
                out.write(
                        "/" + last,
                        0,
                        cloud.integer(1, 1)
                                .integer(4, 17)
                                .integer(4, 40)
                                .blob(data.array())
                                .integer(1, 1));
            }
        });
        List<CloudMessage> clouds = new ArrayList<>();
        new Messages(Recording.open(file))
                .clouds("/y", cloud -> clouds.add(cloud.copy()))
                .read();
        assertThat(points(clouds.get(0))).containsExactly(0.5f, 0, 0, 1.5f, 10, -1, 2.5f, 20, -2, 3.5f, 30, -3);
        float[] middle = new float[6];
        clouds.get(0).points(1, 2, middle);
        assertThat(middle).containsExactly(1.5f, 10, -1, 2.5f, 20, -2);
        assertThatThrownBy(new Messages(Recording.open(file)).clouds("/range", cloud -> {})::read)
                .hasMessageContaining("The fields are 'ring', 'z', 'x', 'range'.");
    }

    @Test
    void aPassForTfSkipsALargeMessageAndGoesOn() throws IOException {
        byte[] cells = new byte[1500 * 1500];
        cells[cells.length - 1] = 100;
        Path file = Recordings.record(Container.MCAP_ZSTD, folder, "run", out -> {
            out.transform("/tf", 0, "map", "odom", 0, 0, 0);
            out.grid("/map", 0, "map", 0.05, 1500, 0, 0, cells);
            out.transform("/tf", SECOND, "map", "odom", 2, 0, 0);
        });
        List<Byte> corners = new ArrayList<>();
        Recording recording = Recording.open(file);
        new Messages(recording)
                .grids("/map", grid -> corners.add(grid.cell(1499, 1499)))
                .read();
        assertThat(corners).containsExactly((byte) 100);
        assertThat(TfTree.read(recording, "").chain("map", "odom").stamps()).containsExactly(0, SECOND);
        assertThat(recording.warnings()).isEmpty();
    }

    @Test
    void damageEndsThePassBeforeTheChunkThatHasIt() throws IOException {
        Path file = Recordings.record(Container.MCAP_LZ4, folder, "run", Recordings.sense(1, 40));
        byte[] bytes = Files.readAllBytes(file);
        bytes[Recordings.find(bytes, "laser", bytes.length / 4)] = 'L';
        Files.write(file, bytes);
        List<String> frames = new ArrayList<>();
        Recording recording = Recording.openUpToDamage(file);
        new Messages(recording).scans("/scan", scan -> frames.add(scan.frame)).read();
        assertThat(frames).hasSizeBetween(5, 30).containsOnly("laser");
        assertThat(recording.warnings()).singleElement().asString().contains("checksum", "before the damage");
        assertThatThrownBy(new Messages(Recording.open(file)).scans("/scan", scan -> {})::read)
                .isInstanceOf(InputException.class);
    }

    @Test
    void tfIsLookedUpToTheNanosecondAndDropsWhatTf2Drops() throws IOException {
        long start = 1_700_000_000 * SECOND;
        Recording recording = Recording.open(Recordings.mcap(folder, out -> {
            out.transform("/a/tf", start + 4, "odom", "base", 4, 0, 0);
            out.transform("/a/tf", start, "odom", "base", 0, 0, 0);
            out.transform("/a/tf", start + 4, "odom", "base", 9, 0, 0);
            out.transform("/b/tf", start + 9, "odom", "other", 9, 0, 0);
            out.transform("/a/tf", start, "base", "base", 0, 0, 0);
            for (double length : new double[] {1.004, 1.006, 0.99}) {
                Message transform = out.message(Definitions.TF)
                        .integer(4, 1)
                        .header(0, "base")
                        .text("laser");
                out.write("/tf_static", 0, transform.doubles(0, length, 0, 0, 0, 0, length));
            }
        }));
        TfTree tf = TfTree.read(recording, "/a/front/scan");
        assertThat(tf.frames()).containsExactly("base", "laser", "odom");
        TfChain chain = tf.chain("/laser", "odom");
        assertThat(chain.at(start + 1).position().distanceTo(new Vector3(-1, -1.004, 0)))
                .isLessThan(1e-12);
        assertThat(chain.at(start + 4).position().x()).isEqualTo(-4);
        assertThat(chain.at(start - 1)).isNull();
        assertThat(chain.at(start + 5)).isNull();
        assertThat(String.join("\n", recording.warnings()))
                .contains("2 transforms with a quaternion", "1 transform with an empty");

        assertThat(tf.chain("unknown", "unknown").at(0)).isEqualTo(Pose.IDENTITY);
        assertThatThrownBy(() -> tf.chain("odom", "camera")).hasMessageContaining("'base', 'laser', 'odom'");
        tf.addStatic("base", "camera", new PlanarPose(1, 0, 0).toPose());
        assertThat(tf.chain("odom", "camera").at(start + 2).position().x()).isEqualTo(3);
    }

    @Test
    void linksThatDidNotFitTheBudgetAreReadAgain() throws IOException {
        Path file = Recordings.mcap(folder, Recordings.drive(1, 4));
        TfTree tf = new TfTree(Recording.open(file), topic -> true, TfTree::isStatic, 0);
        assertThat(tf.chain("odom", "laser")
                        .at(2 * SECOND + SECOND / 2)
                        .position()
                        .y())
                .isEqualTo(5);
    }

    @Test
    void packedOldAndArchivedRecordingsAreReadOrNamed() throws IOException {
        Path packed = folder.resolve("run.mcap.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
            Files.copy(Recordings.mcap(folder, Recordings.drive(1, 4)), out);
        }
        assertThat(Recordings.driven(Trajectory.read(Path.of(packed + ":/odom")))
                        .size())
                .isEqualTo(3);
        Recordings.assertRefused(Fixtures.write(folder, "run.tar.gz", "a tar header"), "/odom")
                .hasMessageContaining("archive");
        Recordings.assertRefused(Fixtures.write(folder, "old.log", "#ROSRECORD V1.2\nand more"), "/odom")
                .hasMessageContaining("format '1.2'");
    }

    @Test
    void aPlainChunkIsReadByItsDataLength() {
        Trajectory location = Trajectory.read(Fixtures.reference("replay/chunk_size_one/rosbag_demo.bag"), "/location");
        assertThat(location.size()).isEqualTo(5273);
    }

    static float[] points(CloudMessage cloud) {
        float[] xyz = new float[3 * cloud.size()];
        cloud.points(0, cloud.size(), xyz);
        return xyz;
    }
}
