package io.github.navlab.view;

import static java.util.stream.Collectors.joining;
import static org.owasp.encoder.Encode.forHtml;

import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.util.List;
import java.util.function.UnaryOperator;

/** Sets a result as HTML: the finding in bold, sentences as paragraphs, rows as tables, and the details folded. */
final class ResultHtml {
    private ResultHtml() {}

    static String of(Result result, UnaryOperator<String> wording, boolean withFinding) {
        Summary summary = result.summary().reworded(wording);
        StringBuilder html = new StringBuilder(withFinding ? "<p><b>" + forHtml(summary.finding()) + "</b></p>" : "");
        html.append(parts(summary.advice())).append(parts(summary.evidence()));
        result.warnings()
                .forEach(warning ->
                        html.append("<p class=\"warning\">Warning: " + forHtml(wording.apply(warning)) + "</p>"));
        if (!summary.details().isEmpty()) {
            html.append("<details><summary>Details</summary>" + parts(summary.details()) + "</details>");
        }
        return block(html.toString());
    }

    /** An author's own text, with a paragraph for each line. */
    static String paragraphs(String text) {
        return block(text.lines()
                .filter(line -> !line.isBlank())
                .map(ResultHtml::paragraph)
                .collect(joining()));
    }

    static String row(String tag, List<?> cells) {
        return cells.stream()
                .map(cell -> cell instanceof String text ? text : Summary.cellText(cell))
                .map(text -> "<" + tag + " style=\"text-align:left\">" + forHtml(text) + "</" + tag + ">")
                .collect(joining("", "<tr>", "</tr>"));
    }

    private static String parts(List<Summary.Part> parts) {
        return parts.stream().map(ResultHtml::part).collect(joining());
    }

    private static String part(Summary.Part part) {
        if (part instanceof Summary.Rows rows) {
            return rows.cells().stream()
                    .map(cells -> row("td", cells))
                    .collect(joining("", "<table style=\"margin-left:0\">", "</table>"));
        }
        return part instanceof Summary.Snippet snippet
                ? "<pre>" + forHtml(String.join("\n", snippet.lines())) + "</pre>"
                : paragraph(((Summary.Sentence) part).text());
    }

    private static String paragraph(String text) {
        return "<p>" + forHtml(text) + "</p>";
    }

    /** The classes keep MathJax off dollar signs in users' names. */
    private static String block(String html) {
        return "<div class=\"tex2jax_ignore mathjax_ignore\">" + html + "</div>";
    }
}
