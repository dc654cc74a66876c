package io.github.navlab.view;

import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.OutputFiles;
import io.github.navlab.io.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.knowm.xchart.internal.chartpart.Chart;
import tech.tablesaw.api.Table;

/** The verbs that show any result: {@code plot}, {@code table}, {@code animate} and {@code save}. */
public final class Views {
    private static final List<Presentation<?>> PRESENTATIONS = Stream.of(
                    TrajectoryViews.ALL,
                    HealthViews.ALL,
                    LaneViews.ALL,
                    MapViews.ALL,
                    CostmapViews.ALL,
                    ReplayViews.ALL,
                    Nav2Views.ALL,
                    DriveViews.ALL,
                    BudgetViews.ALL,
                    NavigationViews.ALL,
                    MapCheckViews.ALL,
                    StoppingViews.ALL)
            .flatMap(List::stream)
            .toList();

    private Views() {}

    /** The main chart of a result. */
    public static Figure plot(Object result) {
        List<String> names = plotNames(result);
        if (names.isEmpty()) {
            throw new InputException(
                    typeOf(result) + " has no chart. Print it, try table(...), or draw your own with Figure.of(...).");
        }
        return plot(result, names.get(0));
    }

    /** One of the charts that {@link #plotNames} lists. */
    public static Figure plot(Object result, String name) {
        Function<Object, Figure> chart = presentation(result).charts.get(name);
        if (chart == null) {
            throw new InputException(typeOf(result) + " has no chart " + Text.quote(name) + ". "
                    + Text.choices(name, plotNames(result), "charts"));
        }
        return chart.apply(result);
    }

    /** The names of a result's charts, the main one first; empty if it has none. */
    public static List<String> plotNames(Object result) {
        return List.copyOf(presentation(result).charts.keySet());
    }

    /** A result's data as a Tablesaw table, or else the rows of its summary. A list of results gives all their rows. */
    public static Table table(Object result) {
        if (result instanceof Table table) {
            return table;
        }
        if (result instanceof List<?> results && !results.isEmpty()) {
            return results.stream()
                    .map(Views::table)
                    .reduce((rows, more) -> rows.copy().append(more))
                    .orElseThrow();
        }
        Function<Object, Table> rows = presentation(result).table;
        return rows == null ? Tables.ofSummary(result) : rows.apply(result);
    }

    /** A result that unfolds in time, behind a time slider. */
    public static Slider animate(Object result) {
        Function<Object, Slider> frames = presentation(result).animation;
        if (frames == null) {
            throw new InputException(
                    typeOf(result) + " has no animation. Try plot(...), or make one with slider(...).");
        }
        return frames.apply(result);
    }

    /** Writes a chart as PNG, SVG or PDF, by the file's ending, and returns the file. */
    public static Path save(Chart<?, ?> chart, String file) {
        return Pictures.save(chart, InputFiles.path(file));
    }

    /** Writes a table as CSV, in which no text can act as a spreadsheet formula, and returns the file. */
    public static Path save(Table table, String file) {
        return OutputFiles.write(InputFiles.path(file), out -> Tables.writeCsv(table, out));
    }

    private static Presentation<?> presentation(Object result) {
        return PRESENTATIONS.stream()
                .filter(p -> p.shows(result))
                .findFirst()
                .orElseGet(() -> Presentation.of(Object.class));
    }

    private static String typeOf(Object result) {
        return "A result of type " + result.getClass().getSimpleName();
    }
}
