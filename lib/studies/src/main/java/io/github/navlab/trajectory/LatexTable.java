package io.github.navlab.trajectory;

import io.github.navlab.io.Text;
import java.util.stream.Collectors;

/** Sets a comparison as a LaTeX table. */
final class LatexTable {
    private LatexTable() {}

    static String of(TrajectoryComparison comparison) {
        StringBuilder text = new StringBuilder("% navlab comparison, version 1: " + comparison.options() + "\n");
        text.append("% Each cell: median [lowest, highest], mean coverage, failed/all runs.\n");
        text.append("\\begin{tabular}{l")
                .append("c".repeat(comparison.algorithms().size()))
                .append("}\n\\hline\nSequence");
        comparison.algorithms().forEach(name -> text.append(" & ").append(escaped(name)));
        text.append(" \\\\\n\\hline\n");
        for (String sequence : comparison.sequences()) {
            // The braces keep a name that starts with [ or * from being read as part of the line break before it.
            text.append('{').append(escaped(sequence)).append('}');
            for (ComparedCell cell : comparison.row(sequence)) {
                String median = cell.median().isPresent() ? ComparedCell.text(cell.median()) : "failed";
                String spread = cell.median().isPresent() && cell.runs().size() > 1
                        ? " [" + ComparedCell.text(cell.min()) + ", " + ComparedCell.text(cell.max()) + "]"
                        : "";
                text.append(Text.format(
                        " & \\shortstack{\\strut %s{\\scriptsize%s}\\\\{\\scriptsize %.0f\\%%, %d/%d}}",
                        comparison.isBest(cell) ? "\\textbf{" + median + "}" : median,
                        spread.replace(" [", "~["),
                        100 * cell.coverage(),
                        cell.failures(),
                        cell.runs().size()));
            }
            text.append(" \\\\\n");
        }
        return text.append("\\hline\n\\end{tabular}\n").toString();
    }

    private static String escaped(String name) {
        return Text.oneLine(name)
                .codePoints()
                .mapToObj(c -> switch (c) {
                    case '\\' -> "\\textbackslash{}";
                    case '~' -> "\\textasciitilde{}";
                    case '^' -> "\\textasciicircum{}";
                    case '<' -> "\\textless{}";
                    case '>' -> "\\textgreater{}";
                    case '|' -> "\\textbar{}";
                    case '&', '%', '$', '#', '_', '{', '}' -> "\\" + Character.toString(c);
                    default -> Character.toString(c);
                })
                .collect(Collectors.joining());
    }
}
