package io.github.navlab.maps;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Limits;
import io.github.navlab.io.OutputFiles;
import io.github.navlab.io.Progress;
import io.github.navlab.io.Text;
import io.github.navlab.nav2.Nav2Release;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntBinaryOperator;
import java.util.function.Predicate;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * An immutable grid of occupancies, each from 0 (free) to 100 (occupied), or −1 (unknown). Lengths are in metres.
 * Column 0 is at the least x and row 0 at the least y, so row 0 is the <em>last</em> row of the map's image.
 */
public final class OccupancyMap extends Result {
    public static final int UNKNOWN = -1;
    public static final int FREE = 0;
    public static final int OCCUPIED = 100;

    private static final int FINGERPRINT_BYTES = 8;

    /** Where the cells lie. The yaw is carried from file to file, but turns nothing. */
    record Frame(int width, int height, double resolution, Point origin, double yaw) {}

    final Frame frame;
    final byte[] cells;
    final Source source;

    /** The files that a map was read from, the release that read them, and what is odd in them. */
    record Source(List<Path> files, @Nullable Nav2Release release, List<String> warnings) {}

    OccupancyMap(Frame frame, byte[] cells, Source source) {
        this.frame = frame;
        this.cells = cells;
        this.source = source;
    }

    /**
     * Reads a map_server YAML file and the PGM or PNG image that it names, in any {@link MapMode}. A warning says if a
     * release of Nav2 would read some cells differently.
     */
    public static OccupancyMap read(Path yaml) {
        return read(yaml, null);
    }

    public static OccupancyMap read(String yaml) {
        return read(InputFiles.path(yaml));
    }

    /** Reads a map as that release's map_server does; null is the same as giving no release. */
    public static OccupancyMap read(Path yaml, @Nullable Nav2Release release) {
        return MapReader.read(yaml, release);
    }

    public static OccupancyMap read(String yaml, Nav2Release release) {
        return read(InputFiles.path(yaml), release);
    }

    /** A map of {@code width} by {@code height} cells whose occupancy is a function of column and row. */
    public static OccupancyMap of(int width, int height, double resolution, Point origin, IntBinaryOperator occupancy) {
        Limits.positive(width, "A map's width");
        Limits.positive(height, "A map's height");
        Limits.positive(resolution, "A map's resolution");
        Limits.require((double) width * height, Limits.GRID_CELLS, "cells", "Use larger cells or a smaller area.");
        byte[] cells = new byte[width * height];
        for (int row = 0; row < height; row++) {
            Progress.checkInterrupt();
            for (int column = 0; column < width; column++) {
                cells[row * width + column] = checked(occupancy.applyAsInt(column, row));
            }
        }
        return new OccupancyMap(
                new Frame(width, height, resolution, origin, 0), cells, new Source(List.of(), null, List.of()));
    }

    /** Open floor between two corners, to the nearest whole cell. */
    public static OccupancyMap free(Point lowerLeft, Point upperRight, double resolution) {
        Point size = upperRight.minus(lowerLeft).times(1 / Limits.positive(resolution, "A map's resolution"));
        return of((int) Math.rint(size.x()), (int) Math.rint(size.y()), resolution, lowerLeft, (column, row) -> FREE);
    }

    /** The number of columns. */
    public int width() {
        return frame.width;
    }

    /** The number of rows. */
    public int height() {
        return frame.height;
    }

    /** The edge of a cell. */
    public double resolution() {
        return frame.resolution;
    }

    /** The lower left corner of the lower left cell. */
    public Point origin() {
        return frame.origin;
    }

    /** The upper right corner of the upper right cell. */
    public Point upperRight() {
        return origin().plus(new Point(width(), height()).times(resolution()));
    }

    /** The third number of the YAML's {@code origin}, in radians. Like Nav2's costmaps, nothing here applies it. */
    public double yaw() {
        return frame.yaw;
    }

    /** The column that holds {@code x}; off the map it is negative or at least {@link #width}. */
    public int column(double x) {
        return (int) Math.floor((x - origin().x()) / resolution());
    }

    /** The row that holds {@code y}; off the map it is negative or at least {@link #height}. */
    public int row(double y) {
        return (int) Math.floor((y - origin().y()) / resolution());
    }

    public Point centre(int column, int row) {
        return new Point(origin().x() + (column + 0.5) * resolution(), origin().y() + (row + 0.5) * resolution());
    }

    public boolean contains(Point point) {
        return contains(column(point.x()), row(point.y()));
    }

    /** The occupancy of a cell; {@link #UNKNOWN} off the map. */
    public int occupancy(int column, int row) {
        return contains(column, row) ? cells[row * width() + column] : UNKNOWN;
    }

    /** The occupancy of the cell under a point; {@link #UNKNOWN} off the map. */
    public int occupancyAt(Point point) {
        return occupancy(column(point.x()), row(point.y()));
    }

    /** How many cells have exactly this occupancy. */
    public int count(int occupancy) {
        int count = 0;
        for (byte cell : cells) {
            count += cell == occupancy ? 1 : 0;
        }
        return count;
    }

    /** The same grid with each cell's occupancy given by a function of column and row. */
    public OccupancyMap withCells(IntBinaryOperator occupancy) {
        return with(of(width(), height(), resolution(), origin(), occupancy).cells);
    }

    /** This map with {@code occupancy} in each cell whose centre lies in the box between two opposite corners. */
    public OccupancyMap withBox(Point corner, Point opposite, int occupancy) {
        Point low = new Point(Math.min(corner.x(), opposite.x()), Math.min(corner.y(), opposite.y()));
        Point high = new Point(Math.max(corner.x(), opposite.x()), Math.max(corner.y(), opposite.y()));
        return painted(
                low,
                high,
                at -> low.x() <= at.x() && at.x() < high.x() && low.y() <= at.y() && at.y() < high.y(),
                occupancy);
    }

    /** This map with {@code occupancy} in each cell whose centre lies within {@code radius} of {@code centre}. */
    public OccupancyMap withDisc(Point centre, double radius, int occupancy) {
        Point reach = new Point(1, 1).times(Limits.nonNegative(radius, "The radius"));
        return painted(centre.minus(reach), centre.plus(reach), at -> at.distanceTo(centre) <= radius, occupancy);
    }

    /**
     * Sixteen hexadecimal digits that name this version of the map. They depend on its size, resolution, origin and
     * occupancies, and not on the files' names, format, mode or comments.
     */
    public String fingerprint() {
        // ROS carries the resolution in single precision, and some tools write it back as 0.05000000074505806.
        ByteBuffer header = ByteBuffer.allocate(36)
                .putInt(width())
                .putInt(height())
                .putFloat((float) resolution())
                .putLong(Math.round(origin().x() * 1e6))
                .putLong(Math.round(origin().y() * 1e6))
                .putLong(Math.round(yaw() * 1e6));
        MessageDigest digest = DigestUtils.updateDigest(DigestUtils.getSha256Digest(), header.array());
        return HexFormat.of().formatHex(digest.digest(cells), 0, FINGERPRINT_BYTES);
    }

    /** What in the files is legal but probably not meant. An edited map has none. */
    @Override
    public List<String> warnings() {
        return source.warnings;
    }

    /** The YAML file and the image. An edited map keeps them. */
    @Override
    public List<Path> inputs() {
        return source.files;
    }

    /** Writes the YAML and a PGM of the same name: trinary if that holds every cell, and otherwise raw. */
    public Path write(Path yaml) {
        return write(yaml, plainestMode(), MapImageFormat.PGM);
    }

    public Path write(String yaml) {
        return write(InputFiles.path(yaml));
    }

    /**
     * Writes the YAML and an image of the same name beside it, which read back with the same fingerprint.
     *
     * @throws InputException if the mode and format cannot hold this map's occupancies
     */
    public Path write(Path yaml, MapMode mode, MapImageFormat format) {
        return OutputFiles.together(() -> MapWriter.write(this, yaml, mode, format));
    }

    public Path write(String yaml, MapMode mode, MapImageFormat format) {
        return write(InputFiles.path(yaml), mode, format);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof OccupancyMap map && frame.equals(map.frame) && Arrays.equals(cells, map.cells);
    }

    @Override
    public int hashCode() {
        return Objects.hash(frame, Arrays.hashCode(cells));
    }

    @Override
    public Summary summary() {
        Summary summary = new Summary(Text.format(
                        "A map of %s by %s m, with the fingerprint %s.",
                        Text.coordinate(width() * resolution()),
                        Text.coordinate(height() * resolution()),
                        fingerprint()))
                .row("size", Text.format("%d by %d cells of %s m", width(), height(), Text.number(resolution())))
                .row("covers", extent())
                .row("free", share(count(FREE)))
                .row("occupied", share(count(OCCUPIED)))
                .row("unknown", share(count(UNKNOWN)));
        int partly = partlyOccupied();
        return partly == 0 ? summary : summary.row("partly occupied", share(partly));
    }

    /**
     * Refuses a point off the map; {@code what} names it, as in "goal".
     *
     * @hidden
     */
    public void requireInside(Point point, String what) {
        if (!contains(point)) {
            throw new InputException("The " + what + " " + Text.position(point.x(), point.y())
                    + " is outside the map, which covers " + extent() + ". Give it in metres, in the map's frame.");
        }
    }

    /**
     * The mode that {@link #write(Path)} chooses.
     *
     * @hidden
     */
    public MapMode plainestMode() {
        return partlyOccupied() == 0 ? MapMode.TRINARY : MapMode.RAW;
    }

    String extent() {
        return Text.position(origin().x(), origin().y()) + " to "
                + Text.position(upperRight().x(), upperRight().y());
    }

    static Optional<String> asFingerprint(String text) {
        return Optional.of(text.strip().toLowerCase(Locale.ROOT)).filter(digits -> digits.matches("[0-9a-f]{16}"));
    }

    boolean overlaps(OccupancyMap other) {
        Point ahead = upperRight().minus(other.origin());
        Point behind = other.upperRight().minus(origin());
        return ahead.x() > 0 && ahead.y() > 0 && behind.x() > 0 && behind.y() > 0;
    }

    int partlyOccupied() {
        return cells.length - count(FREE) - count(OCCUPIED) - count(UNKNOWN);
    }

    OccupancyMap with(byte[] newCells) {
        return with(newCells, source.files);
    }

    OccupancyMap with(byte[] newCells, List<Path> inputs) {
        return new OccupancyMap(frame, newCells, new Source(inputs, source.release, List.of()));
    }

    private boolean contains(int column, int row) {
        return column >= 0 && column < width() && row >= 0 && row < height();
    }

    private OccupancyMap painted(Point low, Point high, Predicate<Point> inside, int occupancy) {
        byte value = checked(occupancy);
        byte[] painted = cells.clone();
        for (int row = Math.max(0, row(low.y())); row <= Math.min(height() - 1, row(high.y())); row++) {
            for (int at = Math.max(0, column(low.x())); at <= Math.min(width() - 1, column(high.x())); at++) {
                if (inside.test(centre(at, row))) {
                    painted[row * width() + at] = value;
                }
            }
        }
        return with(painted);
    }

    private String share(int count) {
        return Text.format("%s (%.1f%%)", Text.count(count, "cell"), 100.0 * count / cells.length);
    }

    private static byte checked(int occupancy) {
        if (occupancy < UNKNOWN || occupancy > OCCUPIED) {
            throw new InputException("An occupancy is from 0 to 100, or -1 for unknown, not " + occupancy + ".");
        }
        return (byte) occupancy;
    }
}
