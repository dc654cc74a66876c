package io.github.navlab.view;

import static org.owasp.encoder.Encode.forHtml;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Progress;
import io.github.navlab.io.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import org.knowm.xchart.internal.chartpart.Chart;

/**
 * Charts drawn in advance, one for each value, behind a slider. It needs no kernel and no network, so it works in
 * exported HTML. Where scripts are not run, it is a still picture of its starting value.
 */
public final class Slider {
    private static final int MOST_FRAMES = 200;

    private final String label;
    private final double[] values;
    private final List<? extends Chart<?, ?>> frames;
    private final int start;

    private Slider(String label, double[] values, List<? extends Chart<?, ?>> frames, int start) {
        this.label = label;
        this.values = values;
        this.frames = frames;
        this.start = start;
    }

    /** One frame for each of 1 to 200 values, starting at the middle one. {@code label} names them, with their unit. */
    public static Slider of(String label, double[] values, DoubleFunction<? extends Chart<?, ?>> chart) {
        if (values.length == 0) {
            throw new InputException("A slider needs at least one value.");
        }
        Limits.require(values.length, MOST_FRAMES, "frames", "Take a coarser step, or use interact for a live slider.");
        List<Chart<?, ?>> frames = new ArrayList<>();
        Progress progress = new Progress("Drawing " + label, values.length);
        for (double value : values) {
            progress.reached(frames.size());
            frames.add(chart.apply(value));
        }
        return new Slider(label, values.clone(), frames, values.length / 2);
    }

    /** The same slider, starting at the value nearest to this one. */
    public Slider withStart(double value) {
        int nearest = IntStream.range(0, values.length)
                .reduce(0, (best, i) -> Math.abs(values[i] - value) < Math.abs(values[best] - value) ? i : best);
        return new Slider(label, values, frames, nearest);
    }

    /** The chart of the starting value. */
    public Chart<?, ?> still() {
        return frames.get(start);
    }

    /**
     * The other frames wait in an attribute, which a sanitiser drops along with the script. The arrow keys are kept
     * from JupyterLab, which would collapse the section.
     */
    String html() {
        List<String> pictures = new ArrayList<>();
        for (Chart<?, ?> frame : frames) {
            Progress.checkInterrupt();
            pictures.add(Pictures.base64Png(frame));
        }
        return Text.format(
                """
                <div class="navlab-slider"><img alt="%s" style="max-width:100%%" src="data:image/png;base64,%s"><br>\
                <label>%s <input type="range" min="0" max="%d" value="%d" style="width:22em;vertical-align:middle" \
                onkeydown="if(event.key.startsWith('Arrow'))event.stopPropagation()" \
                data-values="%s" data-frames="%s" \
                oninput="this.closest('div').firstChild.src='data:image/png;base64,'\
                +this.dataset.frames.split(' ')[this.value];\
                this.nextElementSibling.textContent=this.dataset.values.split(' ')[this.value]"> <b>%s</b></label></div>""",
                forHtml(still().getTitle()),
                pictures.get(start),
                forHtml(label),
                values.length - 1,
                start,
                String.join(" ", Arrays.stream(values).mapToObj(Text::number).toList()),
                String.join(" ", pictures),
                Text.number(values[start]));
    }

    @Override
    public String toString() {
        return "Slider over " + label + ", " + Text.count(values.length, "frame") + ": " + still().getTitle();
    }
}
