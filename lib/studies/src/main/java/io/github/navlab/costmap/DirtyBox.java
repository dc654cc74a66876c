package io.github.navlab.costmap;

/** The cells that an update must recompute: columns {@code left} to {@code right} and rows likewise, ends excluded. */
final class DirtyBox {
    private final int width;
    private final int height;
    int left = Integer.MAX_VALUE;
    int bottom = Integer.MAX_VALUE;
    int right;
    int top;

    DirtyBox(Window window) {
        width = window.width();
        height = window.height();
    }

    static DirtyBox all(Window window) {
        DirtyBox box = new DirtyBox(window);
        box.touchAll();
        return box;
    }

    void touch(int cell) {
        int j = cell / width;
        int i = cell - j * width;
        left = Math.min(left, i);
        right = Math.max(right, i + 1);
        bottom = Math.min(bottom, j);
        top = Math.max(top, j + 1);
    }

    void touchAll() {
        touch(0);
        touch(width * height - 1);
    }

    boolean isEmpty() {
        return right == 0;
    }

    void grow(int cells) {
        if (!isEmpty()) {
            left = Math.max(0, left - cells);
            bottom = Math.max(0, bottom - cells);
            right = Math.min(width, right + cells);
            top = Math.min(height, top + cells);
        }
    }
}
