package io.github.navlab.costmap;

import io.github.navlab.geometry.Point;
import io.github.navlab.maps.OccupancyMap;
import java.util.stream.IntStream;

/** The geometry of a grid: its size in cells, their edge and its lower-left corner in metres. Cells run row by row. */
record Window(int width, int height, double resolution, double originX, double originY) {
    @FunctionalInterface
    interface Sampler {
        void accept(int cell, int occupancy);
    }

    int cells() {
        return width * height;
    }

    /** The index of the cell under a point, or -1 outside. */
    int index(double x, double y) {
        int i = column(x);
        int j = row(y);
        return x >= originX && y >= originY && i < width && j < height ? j * width + i : -1;
    }

    int column(double x) {
        return (int) ((x - originX) / resolution);
    }

    int row(double y) {
        return (int) ((y - originY) / resolution);
    }

    Point centre(int i, int j) {
        return new Point(originX + (i + 0.5) * resolution, originY + (j + 0.5) * resolution);
    }

    double endX() {
        return originX + width * resolution;
    }

    double endY() {
        return originY + height * resolution;
    }

    /** A range in whole cells, rounded up. */
    int inCells(double metres) {
        return (int) Math.max(0, Math.ceil(metres / resolution));
    }

    /** This window, moved by whole cells towards having a point in its middle, were it {@code shrunk} cells smaller. */
    Window following(double x, double y, double shrunk) {
        int right = column(x - (width - shrunk) * resolution / 2);
        int up = row(y - (height - shrunk) * resolution / 2);
        return new Window(width, height, resolution, originX + right * resolution, originY + up * resolution);
    }

    /** Reports each cell of a box with the occupancy of the map under its centre. */
    void sample(OccupancyMap map, DirtyBox box, Sampler sampler) {
        int[] columns = IntStream.range(box.left, box.right)
                .map(i -> map.column(centre(i, 0).x()))
                .toArray();
        for (int j = box.bottom; j < box.top; j++) {
            int row = map.row(centre(0, j).y());
            for (int i = 0; i < columns.length; i++) {
                sampler.accept(j * width + box.left + i, map.occupancy(columns[i], row));
            }
        }
    }

    /** Copies the cells that this window shares with an earlier one, between two arrays of any one type. */
    void carry(Window earlier, Object from, Object to) {
        long right = Math.round((originX - earlier.originX) / resolution);
        long up = Math.round((originY - earlier.originY) / resolution);
        long length = width - Math.abs(right);
        for (long j = Math.max(0, -up); length > 0 && j < Math.min(height, height - up); j++) {
            int source = (int) ((j + up) * width + Math.max(0, right));
            System.arraycopy(from, source, to, (int) (j * width + Math.max(0, -right)), (int) length);
        }
    }
}
