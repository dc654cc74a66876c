package io.github.navlab.view;

import static org.owasp.encoder.Encode.forHtml;

import io.github.navlab.io.Progress;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.knowm.xchart.internal.chartpart.Chart;
import tech.tablesaw.api.Table;
import tech.tablesaw.columns.Column;

/** Any value as text or as HTML: results, charts, sliders, tables, columns, arrays and lists. Long ones are cut short. */
public final class Display {
    private static final int MOST_ITEMS = 50;
    private static final int MOST_ROWS = 24;

    private Display() {}

    /** The value as readable text. */
    public static String text(@Nullable Object value) {
        if (value instanceof Chart<?, ?> chart) {
            return "Chart: " + chart.getTitle();
        }
        if (value instanceof Column<?> column) {
            return text(Table.create("", column));
        }
        if (value instanceof Table table) {
            Summary summary = new Summary(caption(table));
            cells(table).forEach(row -> summary.row(row.toArray()));
            return summary.toString();
        }
        if (value instanceof Collection<?> items) {
            return listed(items.stream(), items.size());
        }
        if (value != null && value.getClass().isArray()) {
            int length = Array.getLength(value);
            return listed(IntStream.range(0, length).mapToObj(i -> Array.get(value, i)), length);
        }
        return String.valueOf(value);
    }

    /** The value as a self-contained piece of HTML, with all text escaped. */
    public static String html(Object value) {
        Progress.checkInterrupt();
        if (value instanceof Chart<?, ?> chart) {
            return "<img alt=\"" + forHtml(chart.getTitle())
                    + "\" style=\"max-width:100%\" src=\"data:image/png;base64," + Pictures.base64Png(chart) + "\">";
        }
        if (value instanceof Slider slider) {
            return slider.html();
        }
        if (value instanceof Column<?> column) {
            return html(Table.create("", column));
        }
        if (value instanceof Table table) {
            List<List<String>> rows = cells(table);
            return "<p>" + forHtml(caption(table)) + "</p><table><thead>" + ResultHtml.row("th", rows.get(0))
                    + "</thead><tbody>"
                    + rows.stream()
                            .skip(1)
                            .map(cells -> ResultHtml.row("td", cells))
                            .collect(Collectors.joining())
                    + "</tbody></table>";
        }
        if (value instanceof Collection<?> items && isRich(items)) {
            return items.stream().limit(MOST_ITEMS).map(Display::html).collect(Collectors.joining("\n"))
                    + (items.size() > MOST_ITEMS ? "<p>… " + items.size() + " in all</p>" : "");
        }
        if (value instanceof Result result) {
            return ResultHtml.of(result, UnaryOperator.identity(), true);
        }
        return ResultHtml.paragraphs(text(value));
    }

    /** What a notebook shows for the value, by MIME type: always plain text, and a PNG or HTML where that says more. */
    public static Map<String, String> bundle(Object value) {
        if (value instanceof Chart<?, ?> chart) {
            return Map.of("text/plain", text(value), "image/png", Pictures.base64Png(chart));
        }
        return isRich(value)
                ? Map.of("text/plain", text(value), "text/html", html(value))
                : Map.of("text/plain", text(value));
    }

    private static boolean isRich(@Nullable Object value) {
        if (value instanceof Collection<?> items) {
            return !items.isEmpty() && items.stream().limit(MOST_ITEMS).allMatch(Display::isRich);
        }
        return value instanceof Chart
                || value instanceof Table
                || value instanceof Column
                || value instanceof Slider
                || value instanceof Result;
    }

    private static String listed(Stream<?> items, int count) {
        List<String> texts = items.limit(MOST_ITEMS)
                .map(item -> item instanceof Double number ? shortened(number) : text(item))
                .toList();
        String separator = texts.stream().anyMatch(text -> text.length() > 40) ? ",\n " : ", ";
        return "[" + String.join(separator, texts) + (count > MOST_ITEMS ? separator + "… " + count + " in all]" : "]");
    }

    private static String caption(Table table) {
        String name = table.name() == null || table.name().isEmpty() ? "" : table.name() + ": ";
        return name + Text.count(table.rowCount(), "row");
    }

    /** The header, then the rows; of a long table only its two ends. */
    private static List<List<String>> cells(Table table) {
        List<List<String>> rows = new ArrayList<>(List.of(table.columnNames()));
        int count = table.rowCount();
        IntStream shown = count <= MOST_ROWS
                ? IntStream.range(0, count)
                : IntStream.of(0, 1, 2, 3, 4, -1, count - 3, count - 2, count - 1);
        shown.forEach(row -> rows.add(table.columns().stream()
                .map(column -> row < 0 ? "…" : cell(column, row))
                .toList()));
        return rows;
    }

    private static String cell(Column<?> column, int row) {
        return column.isMissing(row)
                ? ""
                : column.get(row) instanceof Double number ? shortened(number) : String.valueOf(column.get(row));
    }

    /** Large values keep their milliseconds or millimetres. */
    private static String shortened(double number) {
        return Math.abs(number) >= 1000 && Math.abs(number) < 1e15 && number != Math.rint(number)
                ? Text.format("%.3f", number)
                : number == (long) number ? Long.toString((long) number) : Text.number(number);
    }
}
