package io.github.navlab.cli;

import io.github.navlab.io.Text;
import io.github.navlab.view.Figure;
import io.github.navlab.view.Views;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that make saved charts fit a paper. */
final class PlotFlags {
    private static final double MILLIMETRES_IN_AN_INCH = 25.4;

    @Option(
            names = "--plot_size",
            order = 43,
            paramLabel = "WxH[in|cm|mm]",
            description = "The size of saved charts: 3.5x2.5in for one column of a paper, or 800x500 pixels.")
    String size = "";

    @Option(
            names = "--plot_title",
            order = 44,
            paramLabel = "TEXT|none",
            description = "Their title, in place of the finding.")
    @Nullable
    String title;

    /** Styles the chart and writes it. */
    Path save(Figure chart, String file) {
        if (title != null) {
            chart.title(title.equalsIgnoreCase("none") ? "" : title);
        }
        if (!size.isEmpty()) {
            Matcher parts = Pattern.compile("(?i)(\\d*\\.?\\d+) *[x×,] *(\\d*\\.?\\d+) *(in|cm|mm|px|)")
                    .matcher(size.strip());
            String unit = parts.matches() ? parts.group(3).toLowerCase(Locale.ROOT) : "";
            boolean pixels = unit.isEmpty() || unit.equals("px");
            if (!parts.matches() || (pixels && !size.matches(" *\\d{2,9}\\D+\\d{2,9}\\D*"))) {
                throw Typed.misshapen(
                        "--plot_size", size, "a width and height such as 3.5x2.5in, 9x6cm or 800x500 (pixels)");
            }
            double width = Text.decimal(parts.group(1));
            double height = Text.decimal(parts.group(2));
            if (pixels) {
                chart.size((int) width, (int) height);
            } else {
                double inches = unit.equals("in") ? 1 : (unit.equals("cm") ? 10 : 1) / MILLIMETRES_IN_AN_INCH;
                chart.sizeInInches(width * inches, height * inches);
            }
        }
        return Views.save(chart, file);
    }
}
