package io.github.navlab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.navlab.geometry.Similarity;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.OutputFiles;
import io.github.navlab.trajectory.Alignment;
import io.github.navlab.trajectory.Ate;
import io.github.navlab.trajectory.PoseErrors;
import io.github.navlab.trajectory.Trajectory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes the zip of JSON and NumPy arrays that evo_res opens. */
final class EvoResultFile {
    private static final int NPY_HEADER_BYTES = 128;

    private EvoResultFile() {}

    static void write(Path file, PoseErrors errors, String title, List<String> names) {
        Json info = new Json().put("title", title).put("ref_name", names.get(0)).put("est_name", names.get(1));
        info.put(
                "label",
                (errors instanceof Ate ? "APE (" : "RPE (") + errors.unit().symbol() + ")");
        Json statistics = new Json();
        errors.statistics().asMap().forEach(statistics::put);
        Trajectory estimate = errors.matched().estimate();
        double[] alongReference = errors.matched().reference().distances();
        double[] alongEstimate = estimate.distances();
        OutputFiles.write(file, out -> {
            try (ZipOutputStream zip = new ZipOutputStream(out)) {
                zip.setLevel(Deflater.NO_COMPRESSION);
                add(zip, "info.json", Json.text(info).getBytes(UTF_8));
                add(zip, "stats.json", Json.text(statistics).getBytes(UTF_8));
                add(zip, "error_array.npy", npy(errors.size() + ",", errors.errors()));
                if (estimate.hasTimes()) {
                    add(zip, "timestamps.npy", perError(errors, estimate::time));
                    add(zip, "seconds_from_start.npy", perError(errors, i -> estimate.time(i) - estimate.time(0)));
                }
                add(zip, "distances_from_start.npy", perError(errors, i -> alongReference[i]));
                add(zip, "distances.npy", perError(errors, i -> alongEstimate[i]));
                if (errors.matched().options().alignment() != Alignment.NONE) {
                    add(
                            zip,
                            "alignment_transformation_sim3.npy",
                            npy("4, 4", matrix(errors.matched().transform())));
                }
            }
        });
    }

    private static void add(ZipOutputStream zip, String name, byte[] content) throws IOException {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(content);
    }

    private static byte[] perError(PoseErrors errors, IntToDoubleFunction ofPose) {
        return npy(
                errors.size() + ",",
                IntStream.range(0, errors.size())
                        .map(errors::poseIndex)
                        .mapToDouble(ofPose)
                        .toArray());
    }

    private static double[] matrix(Similarity transform) {
        Vector3 shift = transform.translation();
        double[] rows = {0, 0, 0, shift.x(), 0, 0, 0, shift.y(), 0, 0, 0, shift.z(), 0, 0, 0, 1};
        for (int i = 0; i < 9; i++) {
            rows[i + i / 3] = transform.scale() * transform.rotation().get(i / 3, i % 3);
        }
        return rows;
    }

    /** NumPy's format 1.0: a magic word, the version, the header's length, the padded header, the numbers. */
    private static byte[] npy(String shape, double[] values) {
        ByteBuffer bytes =
                ByteBuffer.allocate(NPY_HEADER_BYTES + 8 * values.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.put((byte) 0x93).put("NUMPY".getBytes(UTF_8)).put((byte) 1).put((byte) 0);
        int length = NPY_HEADER_BYTES - bytes.position() - Short.BYTES;
        String header = "{'descr': '<f8', 'fortran_order': False, 'shape': (" + shape + "), }";
        bytes.putShort((short) length).put((header + " ".repeat(length - header.length() - 1) + "\n").getBytes(UTF_8));
        bytes.asDoubleBuffer().put(values);
        return bytes.array();
    }
}
