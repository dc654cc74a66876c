package io.github.navlab.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.owasp.encoder.Encode.forHtml;

import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Progress;
import io.github.navlab.result.Result;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.knowm.xchart.internal.chartpart.Chart;
import org.knowm.xchart.internal.series.Series;

/** Sets a {@link Report} as HTML that reads well on a desk, on a phone and on paper. */
final class ReportPage {
    private static final String CHANGED =
            "unknown, because the file changed after it was read. Compute the results again.";

    private static final String PAGE = """
            <!DOCTYPE html>
            <html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
            <meta name="navlab-report-version" content="1"><title>%1$s</title>
            <style>
            body{font:15px/1.45 sans-serif;color:#222;max-width:60em;margin:2em auto;padding:0 16px;overflow-wrap:break-word}
            h1{font-size:1.35em;line-height:1.3}h2{font-size:1.1em;margin-top:1.8em;break-after:avoid}
            img{display:block;max-width:100%%;height:auto;margin:1em 0}input{max-width:70%%}.phone{display:none}
            table{border-collapse:collapse;display:block;overflow-x:auto;margin:.6em 0}
            td,th{padding:.2em 1em .2em 0;border-bottom:1px solid #ddd;vertical-align:top}
            #inputs td{overflow-wrap:anywhere}#inputs td+td{font:12px/1.8 monospace}
            pre{background:#f4f4f4;padding:.7em;white-space:pre-wrap;overflow-wrap:anywhere}
            .warning{border-left:3px solid #E69F00;padding-left:.6em}
            @media %3$s{body{margin:1em auto}h1{font-size:1.15em}table{font-size:13px}td,th{padding-right:.6em}
            #inputs td{display:block}#inputs td:first-child{border:0}.desk{display:none}.phone{display:block}}
            @media print{body{font-size:10pt;max-width:none;margin:0;padding:0}img,tr,pre,#inputs{break-inside:avoid}
            table{display:table;font-size:9pt}td{overflow-wrap:anywhere}input,summary{display:none}
            details::details-content{content-visibility:visible}}
            @page{margin:18mm}
            </style></head>
            <body><h1>%1$s</h1>
            %2$s
            </body></html>
            """;

    private static final String ON_A_PHONE = "screen and (max-width:640px)";
    /** A phone of 390 pixels, less the page's margins. */
    private static final int PHONE_WIDTH = 358;

    /** About the pixels that an axis takes, with its numbers and its label. */
    private static final int AXIS = 60;

    private static final int TALLEST_LETTERING = 400;
    /** A heavier drawing, as of very many dots, becomes a PNG with two dots to a pixel. */
    private static final int HEAVIEST_SVG = 250_000;

    private final Report report;
    private final RepeatCommand command;

    ReportPage(Report report, Path file) {
        this.report = report;
        command = new RepeatCommand(report.command, report.inputs, file);
    }

    String html() {
        Object first = report.parts.get(0);
        String opening = first instanceof Result result
                ? result.finding()
                : first instanceof Chart<?, ?> chart
                        ? chart.getTitle()
                        : Display.text(first).lines().findFirst().orElse("");
        String headline = report.headline.isEmpty() ? opening : report.headline;
        String body = ResultHtml.paragraphs(shown(String.join("\n", report.text)))
                + parts(headline.contains(opening))
                + inputs()
                + howToRepeat();
        return PAGE.formatted(forHtml(shown(headline)), body, ON_A_PHONE);
    }

    /** Findings come before their charts, and an author's sentence between two results keeps its place. */
    private String parts(boolean headlineHasOpening) {
        StringBuilder html = new StringBuilder();
        StringBuilder charts = new StringBuilder();
        List<Object> parts = report.parts;
        for (int i = 0; i < parts.size(); i++) {
            Object part = parts.get(i);
            boolean skipOpening = i == 0 && headlineHasOpening;
            if (part instanceof Result result) {
                html.append(ResultHtml.of(result, this::shown, !skipOpening));
            } else if (part instanceof String text) {
                if (!parts.subList(i, parts.size()).stream().allMatch(String.class::isInstance)) {
                    html.append(charts);
                    charts.setLength(0);
                }
                html.append(ResultHtml.paragraphs(
                        shown(text.lines().skip(skipOpening ? 1 : 0).collect(joining("\n")))));
            } else if (part instanceof Chart<?, ?> chart) {
                charts.append(picture(chart));
            } else if (part instanceof Slider slider) {
                charts.append("<div class=\"desk\">" + slider.html() + "</div><div class=\"phone\">"
                        + picture(slider.still()) + "</div>\n");
            } else {
                html.append(command.withoutFolders(Display.html(part)));
            }
            Views.plotNames(part).forEach(name -> charts.append(picture(Views.plot(part, name))));
        }
        return html.append(charts).toString();
    }

    /** A phone gets the chart laid out again at its own width, since a shrunken chart cannot be read. */
    private String picture(Chart<?, ?> chart) {
        Progress.checkInterrupt();
        String title = chart.getTitle();
        int width = chart.getWidth();
        int height = chart.getHeight();
        Map<Series, String> labels = new HashMap<>();
        chart.getSeriesMap().values().forEach(series -> labels.put(series, series.getLabel()));
        chart.setTitle(shown(title));
        labels.forEach((series, label) -> series.setLabel(command.withoutFolders(label)));
        try {
            String phone = width <= PHONE_WIDTH
                    ? ""
                    : "<source media=\"" + ON_A_PHONE + "\" width=\"" + PHONE_WIDTH + "\" srcset=\""
                            + address(chart, PHONE_WIDTH, heightOnAPhone(chart)) + "\">";
            // Painting sets a chart's size, so its own size comes last.
            return "<picture>" + phone + "<img alt=\"" + forHtml(chart.getTitle()) + "\" width=\"" + width + "\" src=\""
                    + address(chart, width, height) + "\"></picture>\n";
        } finally {
            chart.setTitle(title);
            labels.forEach(Series::setLabel);
        }
    }

    private static int heightOnAPhone(Chart<?, ?> chart) {
        if (!(chart instanceof Figure figure)) {
            return chart.getHeight();
        }
        int plot = figure.getHeight() - figure.letteringHeight(figure.getWidth());
        // A map keeps its shape: at equal scales another shape would show ground that was never drawn.
        int shaped = figure.isMap() ? AXIS + (plot - AXIS) * (PHONE_WIDTH - AXIS) / (figure.getWidth() - AXIS) : plot;
        return Math.max(PHONE_WIDTH / 2, shaped) + Math.min(figure.letteringHeight(PHONE_WIDTH), TALLEST_LETTERING);
    }

    private static String address(Chart<?, ?> chart, int width, int height) {
        String svg = Svg.of(chart, width, height);
        return svg.length() <= HEAVIEST_SVG
                ? "data:image/svg+xml;base64," + Base64.getEncoder().encodeToString(svg.getBytes(UTF_8))
                : "data:image/png;base64," + Pictures.base64Png(Pictures.scaled(chart, width, height, 2));
    }

    private String inputs() {
        String rows = report.inputs.stream()
                .map(RepeatCommand::absolute)
                .distinct()
                .filter(Files::isRegularFile)
                .map(file -> ResultHtml.row(
                        "td", List.of(command.nameOf(file), InputFiles.hasChanged(file) ? CHANGED : sha256(file))))
                .collect(joining("\n"));
        return rows.isEmpty()
                ? ""
                : "<h2>Inputs, each with its SHA-256</h2>\n<table id=\"inputs\">" + rows + "</table>\n";
    }

    private String howToRepeat() {
        boolean needsNotebook = report.command.stream().anyMatch(word -> word.endsWith(".ipynb"));
        return report.command.isEmpty()
                ? ""
                : "<h2>To repeat it</h2>\n<p>Run this in a folder that holds "
                        + (needsNotebook ? "the notebook, and " : "") + "the inputs under the names above.</p><pre>"
                        + forHtml(command.toString()) + "</pre>";
    }

    private String shown(String text) {
        return command.withoutFolders(report.wording.apply(text));
    }

    private static String sha256(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return DigestUtils.sha256Hex(in);
        } catch (IOException e) {
            throw InputFiles.unreadable(file, e);
        }
    }
}
