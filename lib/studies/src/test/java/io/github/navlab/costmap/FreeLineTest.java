package io.github.navlab.costmap;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FreeLineTest {
    private static final int SIDE = 30;

    @Test
    void theFastWalkFreesTheCellsOfThePlainOne() {
        Random random = new Random(1);
        Window window = new Window(SIDE, SIDE, 1, 0, 0);
        DirtyBox box = new DirtyBox(window);
        for (int round = 0; round < 2000; round++) {
            int i = random.nextInt(SIDE), j = random.nextInt(SIDE), free = random.nextInt(8);
            LayerGrid fast = new LayerGrid(window, LayerGrid.FREE, LayerGrid.Merge.MAXIMUM);
            LayerGrid plain = new LayerGrid(window, LayerGrid.FREE, LayerGrid.Merge.MAXIMUM);
            for (int cell = 0; cell < SIDE * SIDE; cell++) {
                if (Math.hypot(cell % SIDE - i, Math.floorDiv(cell, SIDE) - j) >= free) {
                    fast.set(cell, LayerGrid.LETHAL, box);
                    plain.set(cell, LayerGrid.LETHAL, box);
                }
            }
            int di = random.nextInt(SIDE) - i, dj = random.nextInt(SIDE) - j;
            int steps = random.nextInt(Math.max(Math.abs(di), Math.abs(dj)) + 1);
            fast.freeLine(i, j, di, dj, fast.freeRings(i, j), steps, box);
            LineWalk.Visitor eraser = (x, y, z) -> plain.set(y * SIDE + x, LayerGrid.FREE, box);
            eraser.visitLine(i, j, 0, di, dj, 0, steps);
            assertThat(IntStream.range(0, SIDE * SIDE).filter(cell -> fast.get(cell) != plain.get(cell)))
                    .isEmpty();
        }
    }
}
