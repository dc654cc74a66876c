package io.github.navlab.view;

import io.github.navlab.io.Text;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.util.ArrayList;
import java.util.List;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.XYSeries.XYSeriesRenderStyle;

/**
 * A chart's title above the plot and its legend below, each wrapped to the chart's width. The plot keeps the full
 * width, and at least a third of the height.
 */
final class Lettering {
    static final Font TEXT = new Font(Font.SANS_SERIF, Font.PLAIN, 12);

    private static final int SIDE = 12;
    private static final int LINE = 18;
    private static final int SWATCH = 22;
    private static final int SWATCH_GAP = 5;
    private static final int ENTRY_GAP = 16;
    private static final int MARKER = 8;
    /** A narrower chart, as for one column of a paper or a phone, has a smaller title. */
    private static final int NARROW = 500;

    private static final int LONGEST_LABEL = 200;

    private record Entry(XYSeries series, String label, int x, int row) {}

    private final Font titleFont;
    private final List<String> title = new ArrayList<>();
    private final List<Entry> entries = new ArrayList<>();
    private int unlisted;

    Lettering(Graphics2D g, String heading, List<XYSeries> listed, int width, int height) {
        int mostLines = Math.max(1, height / 3 / LINE);
        titleFont = TEXT.deriveFont(Font.BOLD, width < NARROW ? 12f : 14f);
        wrapTitle(Text.oneLine(heading).strip(), g.getFontMetrics(titleFont), width - 2 * SIDE, mostLines);
        flowLegend(listed, g.getFontMetrics(TEXT), width - 2 * SIDE, mostLines);
    }

    /** The pixels that the title takes. */
    int top() {
        return title.isEmpty() ? 0 : title.size() * LINE + 5;
    }

    /** The pixels that the legend takes. */
    int bottom() {
        int rows = entries.isEmpty() ? 0 : entries.get(entries.size() - 1).row + 1;
        return (rows + (unlisted > 0 ? 1 : 0)) * LINE;
    }

    void paintTitle(Graphics2D g) {
        g.setFont(titleFont);
        g.setColor(Palette.INK);
        for (int i = 0; i < title.size(); i++) {
            g.drawString(title.get(i), SIDE, (i + 1) * LINE + 2);
        }
    }

    /** Call this after XChart has painted, which is when a series added through XChart gets its colours. */
    void paintLegend(Graphics2D g, int top) {
        g.setFont(TEXT);
        for (Entry entry : entries) {
            XYSeries series = entry.series;
            int left = SIDE + entry.x;
            int middle = top + entry.row * LINE + 5;
            if (series.getXYSeriesRenderStyle() != XYSeriesRenderStyle.Scatter) {
                g.setColor(series.getLineColor());
                g.setStroke(series.getLineStyle());
                g.draw(new Line2D.Double(left, middle, left + SWATCH, middle));
            }
            g.setColor(series.getMarkerColor());
            series.getMarker().paint(g, left + SWATCH / 2.0, middle, MARKER);
            g.setColor(Palette.INK);
            g.drawString(entry.label, left + SWATCH + SWATCH_GAP, middle + 4);
        }
        if (unlisted > 0) {
            g.drawString("and " + unlisted + " more: make the chart larger", SIDE, top + bottom() - LINE / 2);
        }
    }

    private void wrapTitle(String heading, FontMetrics metrics, int room, int mostLines) {
        String line = "";
        for (String word : heading.split(" ", -1)) {
            if (!line.isEmpty() && metrics.stringWidth(line + " " + word) > room && title.size() + 1 < mostLines) {
                title.add(fitted(line, metrics, room));
                line = "";
            }
            line += line.isEmpty() ? word : " " + word;
        }
        if (!line.isEmpty()) {
            title.add(fitted(line, metrics, room));
        }
    }

    private void flowLegend(List<XYSeries> listed, FontMetrics metrics, int room, int mostRows) {
        int x = 0;
        int row = 0;
        for (XYSeries series : listed) {
            String label = fitted(Text.oneLine(series.getLabel()), metrics, room - SWATCH - SWATCH_GAP);
            int width = SWATCH + SWATCH_GAP + metrics.stringWidth(label);
            if (x > 0 && x + width > room) {
                x = 0;
                row++;
            }
            entries.add(new Entry(series, label, x, row));
            x += width + ENTRY_GAP;
        }
        if (row >= mostRows) {
            entries.removeIf(entry -> entry.row >= Math.max(1, mostRows - 1));
            unlisted = listed.size() - entries.size();
        }
    }

    /** Cuts the middle out of a text that is too wide, since file names often differ only at one end. */
    static String fitted(String text, FontMetrics metrics, int room) {
        String shown = text;
        for (int half = Math.min(text.length(), LONGEST_LABEL) / 2;
                half > 0 && metrics.stringWidth(shown) > room;
                half--) {
            shown = text.substring(0, half) + "…" + text.substring(text.length() - half);
        }
        return shown;
    }
}
