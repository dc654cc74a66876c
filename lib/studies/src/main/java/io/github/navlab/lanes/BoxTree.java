package io.github.navlab.lanes;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Envelope;

/**
 * A packed tree of bounding boxes. Node i has the children 4i to 4i + 3 in the tier below, whose boxes fill one cache
 * line, and a search makes no objects. JTS's STRtree does the same job, and the lane benchmark shows both.
 */
final class BoxTree {
    private static final int FAN = 4;

    /** Least x and y, then greatest, for each node, rounded outward. The first tier holds the items. */
    private final float[][] tiers;

    private final int[] items;

    /** Items are known by their place in this list, which is not empty. */
    BoxTree(List<Envelope> boxes) {
        items = IntStream.range(0, boxes.size()).toArray();
        arrange(boxes, 0, items.length);
        List<float[]> built = new ArrayList<>();
        List<Envelope> tier = Arrays.stream(items).mapToObj(boxes::get).toList();
        built.add(pack(tier));
        while (tier.size() > FAN) {
            List<Envelope> below = tier;
            tier = IntStream.range(0, (below.size() + FAN - 1) / FAN)
                    .mapToObj(node ->
                            around(below.subList(FAN * node, Math.min(below.size(), FAN * node + FAN)).stream()))
                    .toList();
            built.add(pack(tier));
        }
        tiers = built.toArray(float[][]::new);
    }

    /** Replaces the content of {@code found} by at least the items whose boxes touch this one, in no order. */
    void search(double minX, double minY, double maxX, double maxY, IntArrayList found) {
        found.clear();
        // Rounding keeps order, so a box that touches in doubles still touches in floats.
        collect(tiers.length - 1, 0, (float) minX, (float) minY, (float) maxX, (float) maxY, found);
    }

    private void collect(int tier, int first, float minX, float minY, float maxX, float maxY, IntArrayList found) {
        float[] boxes = tiers[tier];
        // Which child is hit cannot be predicted, so the tests are gathered as bits, without a branch.
        int hits = 0;
        for (int child = 0, at = 4 * first; child < FAN && at < boxes.length; child++, at += 4) {
            int apart = sign(maxX - boxes[at])
                    | sign(maxY - boxes[at + 1])
                    | sign(boxes[at + 2] - minX)
                    | sign(boxes[at + 3] - minY);
            hits |= (1 - apart) << child;
        }
        for (; hits != 0; hits &= hits - 1) {
            int node = first + Integer.numberOfTrailingZeros(hits);
            if (tier == 0) {
                found.add(items[node]);
            } else {
                collect(tier - 1, FAN * node, minX, minY, maxX, maxY, found);
            }
        }
    }

    /** 1 if negative, else 0. */
    private static int sign(float value) {
        return Float.floatToRawIntBits(value) >>> 31;
    }

    /** The item of least {@code distance} below {@code limit}, or −1. No item is nearer than its box. */
    int nearest(double x, double y, double limit, IntToDoubleFunction distance) {
        double[] best = {limit, -1};
        descend(tiers.length - 1, 0, x, y, distance, best);
        return (int) best[1];
    }

    private void descend(int tier, int first, double x, double y, IntToDoubleFunction distance, double[] best) {
        float[] boxes = tiers[tier];
        int count = Math.min(FAN, boxes.length / 4 - first);
        int likeliest = 0;
        for (int child = 1; child < count; child++) {
            likeliest = squaredGap(boxes, first + child, x, y) < squaredGap(boxes, first + likeliest, x, y)
                    ? child
                    : likeliest;
        }
        for (int turn = 0; turn < count; turn++) {
            int node = first + (turn == 0 ? likeliest : turn == likeliest ? 0 : turn);
            if (squaredGap(boxes, node, x, y) > best[0] * best[0]) {
                continue;
            }
            if (tier > 0) {
                descend(tier - 1, FAN * node, x, y, distance, best);
            } else {
                double found = distance.applyAsDouble(items[node]);
                if (found < best[0]) {
                    best[0] = found;
                    best[1] = items[node];
                }
            }
        }
    }

    private static double squaredGap(float[] boxes, int node, double x, double y) {
        int at = 4 * node;
        double dx = x < boxes[at] ? boxes[at] - x : x > boxes[at + 2] ? x - boxes[at + 2] : 0;
        double dy = y < boxes[at + 1] ? boxes[at + 1] - y : y > boxes[at + 3] ? y - boxes[at + 3] : 0;
        return dx * dx + dy * dy;
    }

    /** Splits across the longer side at a power of two, so that every node's items lie together. */
    private void arrange(List<Envelope> boxes, int from, int to) {
        if (to - from > FAN) {
            Envelope all = around(Arrays.stream(items, from, to).mapToObj(boxes::get));
            ToDoubleFunction<Envelope> middle = all.getWidth() > all.getHeight()
                    ? one -> one.getMinX() + one.getMaxX()
                    : one -> one.getMinY() + one.getMaxY();
            IntArrays.quickSort(
                    items,
                    from,
                    to,
                    (a, b) -> Double.compare(middle.applyAsDouble(boxes.get(a)), middle.applyAsDouble(boxes.get(b))));
            int split = from + Integer.highestOneBit(to - from - 1);
            arrange(boxes, from, split);
            arrange(boxes, split, to);
        }
    }

    private static Envelope around(Stream<Envelope> boxes) {
        return boxes.collect(Envelope::new, Envelope::expandToInclude, Envelope::expandToInclude);
    }

    private static float[] pack(List<Envelope> boxes) {
        float[] packed = new float[4 * boxes.size()];
        for (int i = 0; i < boxes.size(); i++) {
            packed[4 * i] = Math.nextDown((float) boxes.get(i).getMinX());
            packed[4 * i + 1] = Math.nextDown((float) boxes.get(i).getMinY());
            packed[4 * i + 2] = Math.nextUp((float) boxes.get(i).getMaxX());
            packed[4 * i + 3] = Math.nextUp((float) boxes.get(i).getMaxY());
        }
        return packed;
    }
}
