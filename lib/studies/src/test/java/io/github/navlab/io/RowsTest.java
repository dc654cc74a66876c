package io.github.navlab.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.navlab.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowsTest {
    @TempDir
    Path folder;

    private static List<Double> read(Path file) {
        List<Double> values = new ArrayList<>();
        try (Rows rows = Rows.open(file)) {
            int x = Math.max(0, rows.column("x"));
            int y = rows.column("y") < 0 ? 1 : rows.column("y");
            while (rows.next()) {
                values.add(rows.number(x));
                values.add(rows.number(y));
            }
        }
        return values;
    }

    private List<Double> read(String text) {
        return read(Fixtures.write(folder, "table.csv", text));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1.5,2\n-3,4.25",
                "\uFEFFx,y\r\n1.5,2\r\n-3,4.25\r\n",
                "x,y\r1.5,2\r-3,4.25\r",
                "sep=;\nX;Y\n1,5;2\n;\n-3;4,25\n",
                "1,5 2\n−3 4,25\n",
                "\"x\",\"y\"\n\"1,5\",\"2\"\n\"-3\",\"4,25\"\n",
                "Run 3, second try\n\nY [m],X (m),\n2,1.5,\n,,\n4.25,-3,\n",
                "Robot:,tiny\nRun,3\nx,y\nm,m\n1.5,2\n-3,4.25\n",
                "# y x\n 2 \t 1.5 \n\n# note\n4.25 -3\n",
                "A title\n1.5|2\n-3|4.25\n",
                "map\tx\ty\nLevel 1\t1.5\t2\nLevel 2\t-3\t4.25\n",
                "map, x, y\n\"Hall, \"\"east\"\"\", 1.5, 2\nL2, -3e0, +4.25\n",
                "fleet,robot,map,x,y,mode\na,b,L1,1.5,2,idle\na,b,L1,-3,4.25,\n",
                "x,y,note\n1.5,2,ok\n-3,4.25,a b; c 1 2\n",
                "x,note,y\n1.5,\"stopped,\n\n\"\"moved\"\" 3 m in 4 s\",2\n-3,5\" off,4.25\n",
                "\"x\n[m]\";\"y\n[m]\"\r\n1,5;2\r\n-3;4,25\r\n",
            })
    void readsATableHoweverItWasSaved(String text) {
        assertThat(read(text)).containsExactly(1.5, 2.0, -3.0, 4.25);
    }

    @Test
    void readsUtf16AndNamesOtherEncodings() throws IOException {
        assertThat(read(Files.writeString(folder.resolve("wide.txt"), "x\ty\n1\t2\n", UTF_16)))
                .containsExactly(1.0, 2.0);
        Path latin = Files.writeString(folder.resolve("latin.txt"), "x,y,°\n1,2,3\n", ISO_8859_1);
        assertThatThrownBy(() -> read(latin))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("save it as UTF-8");
    }

    @Test
    void aDamagedRowIsNamedAndNeverDropped() {
        assertThatThrownBy(() -> read("x,y\noops,1\n2,3\n"))
                .hasMessageContaining("table.csv:2: column 1 (x) holds 'oops'");
        assertThatThrownBy(() -> read("1,oops\n2,3\n")).hasMessageContaining("table.csv:1: column 2");
        assertThatThrownBy(() -> read("x,y\n1,2\n\n3\n")).hasMessageContaining("table.csv:4: column 2 (y) is empty");
        assertThatThrownBy(() -> read("1,2\nNaN,3\n")).hasMessageContaining("table.csv:2:");
        assertThatThrownBy(() -> read("nan,nan\n1,3\n")).hasMessageContaining("table.csv:1:");
        assertThatThrownBy(() -> read("1,2\n1e999,3\n")).hasMessageContaining("table.csv:2:");
        assertThatThrownBy(() -> read("1,2\n2d,3\n")).hasMessageContaining("table.csv:2:");
    }

    @Test
    void ambiguityIsRefused() {
        assertThatThrownBy(() -> read("x;y\n0.5;2\n1,234;3\n"))
                .hasMessageContaining("table.csv:3:")
                .hasMessageContaining("ambiguous");
        assertThatThrownBy(() -> read("x,X,y\n1,2,3\n")).hasMessageContaining("two columns are named 'x'");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1772373909.25",
                "2026-03-01T14:05:09.25Z",
                "2026-03-01 16:05:09.25+02:00",
                "2026/3/1 14:05:09.250",
                "01.03.2026 14:05:09,25",
                "1 Mar 2026 14:05:09.25 UTC"
            })
    void readsTimesInAnyClearSpelling(String time) {
        try (Rows rows =
                Rows.open(Fixtures.write(folder, "times.csv", "t;x;y\n" + time + ";1;2\n01/03/2026 14:05;1;2\n"))) {
            rows.next();
            assertThat(rows.seconds(0)).isEqualTo(1772373909.25);
            rows.next();
            assertThatThrownBy(() -> rows.seconds(0))
                    .hasMessageContaining("times.csv:3:")
                    .hasMessageContaining("two dates");
        }
    }

    @Test
    void linesKeepTheirNumbersAcrossBuffers() {
        assertThatThrownBy(() -> read("10,20\r\n".repeat(100_000) + "x,1")).hasMessageContaining("table.csv:100001:");
    }

    @Test
    void anEndlessLineIsRefused() {
        assertThatThrownBy(() -> read("1".repeat(Limits.LINE_CHARACTERS + 1)))
                .hasMessageContaining("table.csv:1: this line is longer");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 100})
    void aCellOverTwoLinesKeepsLineNumbersAndAStrayQuoteSwallowsNoRow(int rowsBefore) {
        String start = "x,y,note\n" + "0,0,a\n".repeat(rowsBefore);
        assertThat(read(start + "1,2,\"a\nb\"\n3,4,c\n"))
                .hasSize(2 * rowsBefore + 4)
                .endsWith(1.0, 2.0, 3.0, 4.0);
        assertThatThrownBy(() -> read(start + "1,2,\"a\nb\"\n3,oops\n"))
                .hasMessageContaining("table.csv:" + (rowsBefore + 4) + ": column 2");
        for (String rest : List.of("1,2,\"\n3,4,\"\n", "1,2,\"open\n3,4,x\n", "1,2,\"open")) {
            assertThatThrownBy(() -> read(start + rest))
                    .hasMessageContaining("table.csv:" + (rowsBefore + 2) + ": a quote opens here");
        }
        assertThatThrownBy(() -> read(start + "1,2,\"" + "\n".repeat(2 * Limits.ROW_CHARACTERS)))
                .hasMessageContaining("longer than the limit");
    }

    @Test
    void aTimeOfDayCountsFromMidnightAndMayNotPassIt() {
        try (Rows rows = Rows.open(Fixtures.write(
                folder,
                "times.csv",
                "t;x;y\n0:00:01,5;1;2\n23:59:59.25;1;2\n00:00:00;1;2\n59:58,2;1;2\n25:61:00;1;2\n"))) {
            rows.next();
            assertThat(rows.seconds(0)).isEqualTo(1.5);
            rows.next();
            assertThat(rows.seconds(0)).isEqualTo(86_399.25);
            for (String cause : List.of("pass midnight", "hours or minutes", "not a time")) {
                rows.next();
                assertThatThrownBy(() -> rows.seconds(0)).hasMessageContaining(cause);
            }
        }
    }
}
