package io.github.navlab.notebook;

import io.github.navlab.io.Text;
import io.github.navlab.view.Display;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;

/** A slider and the user's function behind it, apart from whatever shows them. */
record LiveSlider(String label, double min, double max, double step, double start, DoubleFunction<?> function) {
    /** Replaced by a kernel that has widgets. */
    static volatile Consumer<LiveSlider> frontEnd = slider -> Prelude.print(slider.function.apply(slider.start));

    void open() {
        frontEnd.accept(this);
    }

    /** A failure is shown in the result's place, since no cell is running that could show it. */
    String html(double value) {
        try {
            return Display.html(function.apply(value));
        } catch (RuntimeException e) {
            return Display.html(
                    "Failed at " + Text.number(value) + ": " + (e.getMessage() == null ? e : e.getMessage()));
        }
    }
}
