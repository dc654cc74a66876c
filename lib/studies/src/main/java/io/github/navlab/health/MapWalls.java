package io.github.navlab.health;

import io.github.navlab.maps.OccupancyMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The surfaces of a map's occupied cells, as short straight pieces, and the piece nearest to any point. The steps of a
 * slanting or rough wall are smoothed away, since they would seem to show a position along that wall.
 *
 * <p>The look-up table is made in tiles when they are first needed, so a large map costs only where the robot looked.
 */
final class MapWalls {
    /** A point of a surface, and the unit normal that points from it into the open. */
    record Face(double x, double y, double normalX, double normalY) {}

    /** How far from a face a point may be and still find it, in metres. */
    private static final double REACH = 0.25;
    /** The look-up table's finest cell, in metres. */
    private static final double FINEST_CELL = 0.05;
    /** A face is fitted to the wall for this many metres to each side, but for three cells at least. */
    private static final double SMOOTHING = 0.1;

    private static final int FEWEST_SMOOTHED_CELLS = 3;
    private static final int TILE = 64;
    /** About 50 MB of tables. */
    private static final int MOST_TILES = 1500;

    private static final int[][] SIDES = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

    private final OccupancyMap map;
    private final double cell;
    private final int reach;
    private final int smoothed;
    private final double left;
    private final double bottom;
    private final int tilesWide;
    private final int tilesHigh;
    /** For each cell of a tile: its nearest face, then the nearest that looks the other way, as behind a thin wall. */
    private final @Nullable Face[] @Nullable [] tiles;

    private int tilesMade;

    MapWalls(OccupancyMap map) {
        this.map = map;
        cell = Math.max(FINEST_CELL, map.resolution());
        reach = (int) Math.ceil(REACH / cell) + 1;
        smoothed = Math.max(FEWEST_SMOOTHED_CELLS, (int) (SMOOTHING / map.resolution()));
        left = map.origin().x() - reach * cell;
        bottom = map.origin().y() - reach * cell;
        tilesWide = (int) ((map.upperRight().x() - left) / cell + reach) / TILE + 1;
        tilesHigh = (int) ((map.upperRight().y() - bottom) / cell + reach) / TILE + 1;
        tiles = new Face[tilesWide * tilesHigh][];
    }

    /** The face near a point that a beam of this direction could hit. */
    @Nullable
    Face nearest(double x, double y, double beamX, double beamY) {
        double column = (x - left) / cell;
        double row = (y - bottom) / cell;
        if (!(column >= 0 && row >= 0 && column < tilesWide * TILE && row < tilesHigh * TILE)) {
            return null;
        }
        @Nullable Face[] tile = tile((int) column / TILE, (int) row / TILE);
        int at = 2 * ((int) row % TILE * TILE + (int) column % TILE);
        for (int i = at; i < at + 2; i++) {
            Face face = tile[i];
            if (face == null || face.normalX * beamX + face.normalY * beamY < 0) {
                return face;
            }
        }
        return null;
    }

    private @Nullable Face[] tile(int column, int row) {
        @Nullable Face[] tile = tiles[row * tilesWide + column];
        if (tile == null) {
            if (++tilesMade % MOST_TILES == 0) {
                Arrays.fill(tiles, null);
            }
            tile = makeTile(left + column * TILE * cell, bottom + row * TILE * cell);
            tiles[row * tilesWide + column] = tile;
        }
        return tile;
    }

    private @Nullable Face[] makeTile(double x, double y) {
        List<Face> faces = facesAround(x, y);
        @Nullable Face[] tile = new Face[2 * TILE * TILE];
        double[] distances = new double[tile.length];
        Arrays.fill(distances, reach * reach);
        for (int layer = 0; layer < 2; layer++) {
            for (Face face : faces) {
                double column = (face.x - x) / cell - 0.5;
                double row = (face.y - y) / cell - 0.5;
                for (int j = Math.max(0, (int) row - reach); j < Math.min(TILE, row + reach); j++) {
                    for (int i = Math.max(0, (int) column - reach); i < Math.min(TILE, column + reach); i++) {
                        int at = 2 * (j * TILE + i);
                        double squared = (i - column) * (i - column) + (j - row) * (j - row);
                        if (squared < distances[at + layer] && (layer == 0 || differ(tile[at], face))) {
                            distances[at + layer] = squared;
                            tile[at + layer] = face;
                        }
                    }
                }
            }
        }
        return tile;
    }

    /** Whether two faces look ways that are 60° apart or more. */
    private static boolean differ(@Nullable Face one, Face other) {
        return one != null && one.normalX * other.normalX + one.normalY * other.normalY < 0.5;
    }

    /** The faces within reach of the tile with this lower left corner. */
    private List<Face> facesAround(double x, double y) {
        List<Face> faces = new ArrayList<>();
        int lastColumn = Math.min(map.width() - 1, map.column(x + (TILE + reach) * cell));
        int lastRow = Math.min(map.height() - 1, map.row(y + (TILE + reach) * cell));
        for (int row = Math.max(0, map.row(y - reach * cell)); row <= lastRow; row++) {
            for (int column = Math.max(0, map.column(x - reach * cell)); column <= lastColumn; column++) {
                for (int side = 0; side < SIDES.length && isWall(column, row); side++) {
                    addFace(column, row, SIDES[side][0], SIDES[side][1], faces);
                }
            }
        }
        return faces;
    }

    /**
     * Fits a line to the side of a cell that looks along (dx, dy), and to the like sides that continue it with steps of
     * one cell at most. A short side that ends against the wall is itself a step, and gives no face.
     */
    private void addFace(int column, int row, int dx, int dy, List<Face> faces) {
        if (!isSurface(column, row, dx, dy)) {
            return;
        }
        int count = 1;
        double sumAlong = 0;
        double sumOut = 0;
        double sumSquares = 0;
        double sumProducts = 0;
        boolean endsAgainstWall = false;
        for (int way = -1; way <= 1; way += 2) {
            int out = 0;
            for (int along = way; Math.abs(along) <= smoothed; along += way) {
                int i = column + out * dx - along * dy;
                int j = row + out * dy + along * dx;
                int step = isWall(i + dx, j + dy) ? 1 : isWall(i, j) ? 0 : -1;
                if (!isSurface(i + step * dx, j + step * dy, dx, dy)) {
                    endsAgainstWall |= step > 0;
                    break;
                }
                out += step;
                count++;
                sumAlong += along;
                sumOut += out;
                sumSquares += along * along;
                sumProducts += along * out;
            }
        }
        if (count > FEWEST_SMOOTHED_CELLS || !endsAgainstWall) {
            double slope = count <= 2
                    ? 0
                    : (count * sumProducts - sumAlong * sumOut) / (count * sumSquares - sumAlong * sumAlong);
            double out = 0.5 + (sumOut - slope * sumAlong) / count;
            double length = Math.hypot(1, slope);
            faces.add(new Face(
                    map.origin().x() + (column + 0.5 + out * dx) * map.resolution(),
                    map.origin().y() + (row + 0.5 + out * dy) * map.resolution(),
                    (dx + slope * dy) / length,
                    (dy - slope * dx) / length));
        }
    }

    private boolean isSurface(int column, int row, int dx, int dy) {
        return isWall(column, row) && !isWall(column + dx, row + dy);
    }

    private boolean isWall(int column, int row) {
        return map.occupancy(column, row) == OccupancyMap.OCCUPIED;
    }
}
