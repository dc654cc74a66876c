package io.github.navlab.view;

import static io.github.navlab.view.Presentation.finding;
import static io.github.navlab.view.Tables.numbers;
import static io.github.navlab.view.Tables.texts;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import io.github.navlab.maps.MapAnnotations;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.navigation.MapValidation;
import io.github.navlab.navigation.PlaceVerdict;
import io.github.navlab.navigation.ScanAgreement;
import io.github.navlab.view.GridPictures.Shade;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.Table;

/** The checks that put a robot on a map. */
final class MapCheckViews {
    static final List<Presentation<?>> ALL = List.of(
            Presentation.of(ScanAgreement.class)
                    .chart("position", MapCheckViews::byPosition)
                    .chart("heading", MapCheckViews::byHeading)
                    .table(agreement -> Table.create(
                            "Scan agreement",
                            DoubleColumn.create("error (m)", agreement.errors()),
                            DoubleColumn.create("lowest score", agreement.lowestScores()),
                            DoubleColumn.create("highest score", agreement.highestScores()))),
            Presentation.of(MapValidation.class)
                    .chart("places", MapCheckViews::places)
                    .table(MapCheckViews::table));

    private MapCheckViews() {}

    private static Figure byPosition(ScanAgreement agreement) {
        return scores(finding(agreement), "position error (m)", agreement)
                .pen(Palette.BLUE)
                .line("direction with the highest score", agreement.errors(), agreement.highestScores())
                .pen(Palette.ORANGE)
                .line("direction with the lowest score", agreement.errors(), agreement.lowestScores());
    }

    private static Figure byHeading(ScanAgreement agreement) {
        double[] degrees = IntStream.rangeClosed(0, 100)
                .mapToDouble(tenths -> tenths / 10.0)
                .toArray();
        double[] scores = Arrays.stream(degrees)
                .map(turn -> IntStream.of(-1, 1)
                        .mapToDouble(side -> agreement.score(
                                agreement.truePose().times(new PlanarPose(0, 0, side * Math.toRadians(turn)))))
                        .min()
                        .orElseThrow())
                .toArray();
        String title = IntStream.range(0, scores.length)
                .filter(k -> scores[k] < agreement.alarmLevel())
                .mapToObj(k -> "A heading error of " + Text.number(degrees[k]) + "° can raise the alarm")
                .findFirst()
                .orElse("No heading error up to 10° raises the alarm");
        return scores(title, "heading error (°)", agreement)
                .pen(Palette.ORANGE)
                .line("left or right, whichever scores lower", degrees, scores);
    }

    private static Figure scores(String title, String xLabel, ScanAgreement agreement) {
        Figure figure = Figure.of(title, xLabel, "agreement (share of returns)");
        figure.getStyler().setYAxisMin(0.0).setYAxisMax(1.0);
        return figure.pen(Palette.INK).horizontal("alarm level", agreement.alarmLevel());
    }

    private static Figure places(MapValidation validation) {
        OccupancyMap map = validation.map();
        Figure figure = GridPictures.paint(
                GridPictures.floor(finding(validation), map),
                map,
                GridPictures.known(map),
                List.of(new Shade("reachable", Palette.wash(Palette.GREEN))),
                (i, j) -> validation.reachable().occupancy(i, j) == OccupancyMap.FREE ? 0 : -1);
        MapViews.annotate(figure, validation.annotations());
        List<Point> failed = validation.verdicts().entrySet().stream()
                .filter(place -> place.getValue() != PlaceVerdict.OK)
                .map(place -> validation.annotations().place(place.getKey()))
                .toList();
        return figure.marks("fails", Palette.RED, failed, 9);
    }

    private static Table table(MapValidation validation) {
        MapAnnotations notes = validation.annotations();
        var places = List.copyOf(validation.verdicts().entrySet());
        return Table.create(
                "Places",
                texts("place", places, place -> place.getKey()),
                numbers("x (m)", places, place -> notes.place(place.getKey()).x()),
                numbers("y (m)", places, place -> notes.place(place.getKey()).y()),
                texts("verdict", places, place -> place.getValue().name().toLowerCase(Locale.ROOT)));
    }
}
