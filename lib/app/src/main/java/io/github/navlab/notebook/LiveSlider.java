package io.github.navlab.notebook;

import static org.owasp.encoder.Encode.forHtml;

import io.github.navlab.io.Text;
import io.github.navlab.view.Display;
import java.math.BigDecimal;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;

/**
 * A slider and the user's function behind it, apart from whatever shows them. A notebook shows three outputs: the
 * result, a caption and the control. Only the control is a widget, so the other two are still there after a save.
 */
record LiveSlider(String label, double min, double max, double step, double start, DoubleFunction<?> function) {
    /** What stands for the control where widgets are not shown. */
    static final String WITHOUT_KERNEL = "Run this cell to move the slider.";

    /** JupyterLab fills a control whose kernel is gone with bare text, "model not found". This hides that text. */
    private static final String HIDE_DEAD_CONTROL = "<style>.jp-OutputArea-child:has(.navlab-live)+.jp-OutputArea-child"
            + " .jp-OutputArea-output:not(:has(*)){display:none}</style>";

    /** Replaced by a kernel that has widgets. */
    static volatile Consumer<LiveSlider> frontEnd = slider -> Prelude.print(slider.function.apply(slider.start));

    void open() {
        frontEnd.accept(this);
    }

    /** The state of ipywidgets' FloatSlider. */
    Map<String, Object> controlState() {
        int decimals = Math.max(0, BigDecimal.valueOf(step).stripTrailingZeros().scale());
        return Map.of(
                "min", min,
                "max", max,
                "step", step,
                "value", start,
                "continuous_update", false,
                "readout_format", "." + decimals + "f");
    }

    Map<String, String> caption(double value) {
        String text = label + ": " + Text.number(value);
        return Map.of(
                "text/plain",
                text,
                "text/html",
                "<span class=\"navlab-live tex2jax_ignore mathjax_ignore\">" + forHtml(text) + "</span>"
                        + HIDE_DEAD_CONTROL);
    }

    /** A failure is shown in the result's place, since no cell is running that could show it. */
    Map<String, String> result(double value) {
        try {
            return Display.bundle(function.apply(value));
        } catch (RuntimeException | AssertionError | StackOverflowError e) {
            return Display.bundle(
                    "Failed at " + Text.number(value) + ": " + (e.getMessage() == null ? e : e.getMessage()));
        }
    }
}
