package io.github.navlab.trajectory;

import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Text;
import io.github.navlab.io.Yaml;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a rigid transform or a similarity in the formats that evo takes. */
public final class TransformFile {
    private static final int SIDE = 4;
    /** Rounded entries leave a rotation's columns this far from one length. */
    private static final double ROUNDING = 1e-3;
    /** A scale this near to 1 is rounding; the matrix is then used as it stands. */
    private static final double SAME_SCALE = 1e-4;

    private static final int LARGEST_NPY = 4096;

    private TransformFile() {}

    /**
     * Reads JSON with the keys x, y, z, qx, qy, qz, qw and perhaps scale; or a 4×4 matrix, as text or in a {@code .npy}
     * file. Text may leave out the last row.
     */
    public static Similarity read(Path given) {
        Path file = InputFiles.existing(given);
        if (file.toString().toLowerCase(Locale.ROOT).endsWith(".npy")) {
            return ofMatrix(file, npy(file));
        }
        String text = InputFiles.text(file);
        return text.strip().startsWith("{")
                ? ofJson(Yaml.parse(file, text.replace('\t', ' ')))
                : ofMatrix(file, numbers(file, text));
    }

    public static Similarity read(String file) {
        return read(InputFiles.path(file));
    }

    private static Similarity ofJson(Yaml json) {
        double[] v = Stream.of("x", "y", "z", "qx", "qy", "qz", "qw")
                .mapToDouble(key -> json.get(key).number())
                .toArray();
        try {
            return new Similarity(
                    json.find("scale").map(Yaml::number).orElse(1.0),
                    Rotation.ofQuaternion(v[3], v[4], v[5], v[6]),
                    new Vector3(v[0], v[1], v[2]));
        } catch (InputException located) {
            throw located;
        } catch (IllegalArgumentException e) {
            throw json.error(e.getMessage() + " Fix the transform.");
        }
    }

    private static double[] numbers(Path file, String text) {
        double[] values = Arrays.stream(text.replaceAll("#.*", "").split("[\\s,;\\[\\]]+", -1))
                .filter(word -> !word.isEmpty())
                .mapToDouble(Text::decimal)
                .toArray();
        if ((values.length != 3 * SIDE && values.length != SIDE * SIDE)
                || !Arrays.stream(values).allMatch(Double::isFinite)) {
            throw new InputException(
                    file,
                    "this is no transform. Give the 16 numbers of a 4×4 matrix with decimal points, or JSON with x, y, z, qx, qy, qz and qw.");
        }
        return values;
    }

    /** NumPy's format 1.0: a magic word, the version, the header's length, the header, the numbers. */
    private static double[] npy(Path file) {
        byte[] bytes;
        try (var in = Files.newInputStream(file)) {
            bytes = in.readNBytes(LARGEST_NPY);
        } catch (IOException e) {
            throw InputFiles.unreadable(file, e);
        }
        String text = new String(bytes, StandardCharsets.ISO_8859_1);
        Matcher header = Pattern.compile(
                        "(?s).NUMPY....\\{'descr': '<([fi])([48])', 'fortran_order': (True|False), 'shape': \\(4, 4\\)[^\\n]*\\n")
                .matcher(text);
        int size = header.lookingAt() ? Integer.parseInt(header.group(2)) : 0;
        if (size == 0 || bytes.length != header.end() + SIDE * SIDE * size) {
            throw new InputException(file, "this is no 4×4 matrix of NumPy's. Save one with numpy.save, or as text.");
        }
        ByteBuffer data = ByteBuffer.wrap(bytes).position(header.end()).order(ByteOrder.LITTLE_ENDIAN);
        boolean whole = header.group(1).equals("i");
        double[] values = new double[SIDE * SIDE];
        for (int i = 0; i < values.length; i++) {
            double value = size == Double.BYTES
                    ? (whole ? (double) data.getLong() : data.getDouble())
                    : (whole ? (double) data.getInt() : data.getFloat());
            values[header.group(3).equals("True") ? i % SIDE * SIDE + i / SIDE : i] = value;
        }
        return values;
    }

    private static Similarity ofMatrix(Path file, double[] m) {
        Vector3 x = new Vector3(m[0], m[4], m[8]);
        Vector3 y = new Vector3(m[1], m[5], m[9]);
        Vector3 z = new Vector3(m[2], m[6], m[10]);
        double size = Math.cbrt(x.cross(y).dot(z));
        double skew = Math.max(
                Math.abs(x.length() / size - 1),
                Math.max(Math.abs(y.length() / size - 1), Math.abs(z.length() / size - 1)));
        Vector3 shift = new Vector3(m[3], m[7], m[11]);
        boolean lastRow = m.length < SIDE * SIDE || (m[12] == 0 && m[13] == 0 && m[14] == 0 && m[15] == 1);
        if (!(size > 0 && skew < ROUNDING && lastRow && Double.isFinite(shift.length()))) {
            throw new InputException(
                    file,
                    "this matrix is no rotation and translation, with or without a scale. Check that it is row by row, ends in 0 0 0 1, and does not mirror.");
        }
        double scale = Math.abs(size - 1) < SAME_SCALE ? 1 : size;
        double[] rows = new double[9];
        Arrays.setAll(rows, i -> m[i + i / 3] / scale);
        return new Similarity(scale, Rotation.ofMatrix(rows), shift);
    }
}
