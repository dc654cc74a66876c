package io.github.navlab.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.NumericColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.columns.Column;

/** Builds and writes Tablesaw tables. */
final class Tables {
    private Tables() {}

    static <T> DoubleColumn numbers(String name, List<T> rows, ToDoubleFunction<T> value) {
        return DoubleColumn.create(name, rows.stream().mapToDouble(value));
    }

    static <T> IntColumn counts(String name, List<T> rows, ToIntFunction<T> value) {
        return IntColumn.create(name, rows.stream().mapToInt(value));
    }

    static <T> StringColumn texts(String name, List<T> rows, Function<T, Object> value) {
        return StringColumn.create(name, rows.stream().map(value).map(String::valueOf));
    }

    /** A result's finding, then each row of its summary as a name and its values. Any other value is one row. */
    static Table ofSummary(Object value) {
        List<List<Object>> rows = new ArrayList<>();
        rows.add(List.of(value instanceof Result result ? result.finding() : value));
        if (value instanceof Result result) {
            rows.addAll(result.summary().rows());
        }
        return Table.create(
                "",
                texts("item", rows, row -> Summary.cellText(row.get(0))),
                texts(
                        "value",
                        rows,
                        row -> row.stream().skip(1).map(Summary::cellText).collect(Collectors.joining("  "))));
    }

    static void writeCsv(Table table, OutputStream out) throws IOException {
        out.write(table.columnNames().stream()
                .map(Text::csvCell)
                .collect(Collectors.joining(",", "", "\n"))
                .getBytes(UTF_8));
        for (int i = 0; i < table.rowCount(); i++) {
            int row = i;
            out.write(table.columns().stream()
                    .map(column -> csvCell(column, row))
                    .collect(Collectors.joining(",", "", "\n"))
                    .getBytes(UTF_8));
        }
    }

    private static String csvCell(Column<?> column, int row) {
        if (column.isMissing(row)) {
            return "";
        }
        return column instanceof NumericColumn ? String.valueOf(column.get(row)) : Text.csvCell(column.getString(row));
    }
}
