package io.github.navlab.lanes;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Envelope;

/**
 * A binary tree of bounding boxes in flat arrays, so that a query makes no objects. JTS's STRtree does the same job, and
 * the lane benchmark shows both. Nodes lie in pre-order: a node's first child follows it.
 */
final class BoxTree {
    private final double[] boxes;
    private final int[] after;
    private final int[] item;
    private int nodes;

    /** Items are known by their place in this list, which is not empty. */
    BoxTree(List<Envelope> items) {
        after = new int[2 * items.size() - 1];
        item = new int[after.length];
        boxes = new double[4 * after.length];
        build(items, IntStream.range(0, items.size()).toArray(), 0, items.size());
    }

    /** Replaces the content of {@code found} by the items whose boxes touch this one, in no order. */
    void search(double minX, double minY, double maxX, double maxY, IntArrayList found) {
        found.clear();
        int node = 0;
        while (node < after.length) {
            int at = 4 * node;
            if (boxes[at] > maxX || boxes[at + 2] < minX || boxes[at + 1] > maxY || boxes[at + 3] < minY) {
                node = after[node];
            } else {
                if (item[node] >= 0) {
                    found.add(item[node]);
                }
                node++;
            }
        }
    }

    /** The item of least {@code distance} below {@code limit}, or −1. No item is nearer than its box. */
    int nearest(double x, double y, double limit, IntToDoubleFunction distance) {
        double[] best = {limit, -1};
        descend(0, x, y, distance, best);
        return (int) best[1];
    }

    private void descend(int node, double x, double y, IntToDoubleFunction distance, double[] best) {
        if (item[node] >= 0) {
            double found = distance.applyAsDouble(item[node]);
            if (found < best[0]) {
                best[0] = found;
                best[1] = item[node];
            }
            return;
        }
        int left = node + 1;
        int right = after[left];
        double toLeft = squaredGap(left, x, y);
        double toRight = squaredGap(right, x, y);
        if ((toLeft <= toRight ? toLeft : toRight) <= best[0] * best[0]) {
            descend(toLeft <= toRight ? left : right, x, y, distance, best);
        }
        if ((toLeft <= toRight ? toRight : toLeft) <= best[0] * best[0]) {
            descend(toLeft <= toRight ? right : left, x, y, distance, best);
        }
    }

    private double squaredGap(int node, double x, double y) {
        int at = 4 * node;
        double dx = x < boxes[at] ? boxes[at] - x : x > boxes[at + 2] ? x - boxes[at + 2] : 0;
        double dy = y < boxes[at + 1] ? boxes[at + 1] - y : y > boxes[at + 3] ? y - boxes[at + 3] : 0;
        return dx * dx + dy * dy;
    }

    private void build(List<Envelope> items, int[] order, int from, int to) {
        int node = nodes++;
        Envelope box = new Envelope();
        for (int i = from; i < to; i++) {
            box.expandToInclude(items.get(order[i]));
        }
        System.arraycopy(
                new double[] {box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY()}, 0, boxes, 4 * node, 4);
        item[node] = to - from == 1 ? order[from] : -1;
        if (to - from > 1) {
            ToDoubleFunction<Envelope> middle = box.getWidth() > box.getHeight()
                    ? one -> one.getMinX() + one.getMaxX()
                    : one -> one.getMinY() + one.getMaxY();
            IntArrays.quickSort(
                    order,
                    from,
                    to,
                    (a, b) -> Double.compare(middle.applyAsDouble(items.get(a)), middle.applyAsDouble(items.get(b))));
            build(items, order, from, (from + to) >>> 1);
            build(items, order, (from + to) >>> 1, to);
        }
        after[node] = nodes;
    }
}
