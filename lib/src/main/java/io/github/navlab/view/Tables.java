package io.github.navlab.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.navlab.io.Summary;
import io.github.navlab.io.Text;
import java.io.IOException;
import java.io.OutputStream;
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

    static Table ofSummary(String summary) {
        List<String[]> rows = summary.lines()
                .map(line -> line.strip().split(Summary.GAP + "+", 2))
                .toList();
        return Table.create(
                "", texts("item", rows, row -> row[0]), texts("value", rows, row -> row.length > 1 ? row[1] : ""));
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
