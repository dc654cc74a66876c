package io.github.navlab.view;

import static io.github.navlab.view.Presentation.finding;
import static io.github.navlab.view.Tables.numbers;
import static io.github.navlab.view.Tables.texts;

import io.github.navlab.geometry.Point;
import io.github.navlab.navigation.ErrorBudget;
import io.github.navlab.navigation.ErrorLimit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import tech.tablesaw.api.Table;

/** The errors that a site tolerates, seen from above. */
final class BudgetViews {
    static final List<Presentation<?>> ALL = List.of(Presentation.of(ErrorBudget.class)
            .chart("directions", BudgetViews::directions)
            .table(BudgetViews::table));

    private static final int CIRCLE_POINTS = 72;

    private BudgetViews() {}

    private static Figure directions(ErrorBudget budget) {
        Figure figure = Figure.map(finding(budget)).size(640, 540);
        figure.setXAxisTitle("error in x (m)");
        figure.setYAxisTitle("error in y (m)");
        List<Point> circle = IntStream.rangeClosed(0, CIRCLE_POINTS)
                .mapToDouble(k -> 2 * Math.PI * k / CIRCLE_POINTS)
                .mapToObj(angle -> new Point(Math.cos(angle), Math.sin(angle)).times(budget.measured()))
                .toList();
        figure.pen(Palette.GREY.brighter()).area("measured error, in any direction", Shapes.polygon(circle));
        // By name, so that a check keeps its colour from one chart to the next.
        for (ErrorLimit limit : budget.limits().stream()
                .sorted(Comparator.comparing(ErrorLimit::name))
                .toList()) {
            List<Point> outline = new ArrayList<>();
            limit.directions().forEach(direction -> outline.add(direction.unit().times(direction.tolerated())));
            outline.add(outline.get(0));
            figure.line("passed by " + limit.name(), outline);
        }
        List<Point> first = budget.limits().stream()
                .limit(1)
                .flatMap(limit -> limit.firstFailure().stream())
                .toList();
        return figure.marks("first failure", Palette.RED, first, 11);
    }

    private static Table table(ErrorBudget budget) {
        List<ErrorLimit> rows = budget.limits();
        return Table.create(
                "Error budget",
                texts("check", rows, ErrorLimit::name),
                numbers("tolerates (m)", rows, ErrorLimit::tolerated),
                numbers(
                        "fails at (m)",
                        rows,
                        limit -> limit.firstFailure().map(Point::length).orElse(Double.NaN)));
    }
}
