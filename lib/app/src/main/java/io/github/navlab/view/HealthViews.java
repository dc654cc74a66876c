package io.github.navlab.view;

import static io.github.navlab.view.Presentation.finding;
import static io.github.navlab.view.Tables.numbers;
import static io.github.navlab.view.Tables.texts;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.health.HealthStretch;
import io.github.navlab.health.LocalisationHealth;
import io.github.navlab.health.OdomCorrection;
import io.github.navlab.health.ScanFit;
import io.github.navlab.health.ScanVerdict;
import io.github.navlab.io.Text;
import io.github.navlab.maps.OccupancyMap;
import java.awt.Rectangle;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import tech.tablesaw.api.Table;

final class HealthViews {
    static final List<Presentation<?>> ALL = List.of(
            Presentation.of(LocalisationHealth.class)
                    .when(health -> !health.scans().isEmpty())
                    .chart("map", HealthViews::map)
                    .chart("error", HealthViews::error)
                    .chart("yaw", HealthViews::yaw)
                    .chart("agreement", HealthViews::agreement)
                    .chart("jumps", HealthViews::jumps)
                    .chart("scan", HealthViews::worstScan)
                    .table(HealthViews::scanTable),
            Presentation.of(LocalisationHealth.class)
                    .chart("map", HealthViews::map)
                    .chart("jumps", HealthViews::jumps)
                    .table(HealthViews::jumpTable));

    private static final int LABELLED_PLACES = 3;
    /** The floor shown round the path, in metres. */
    private static final double PATH_MARGIN = 10;

    private static final double SCAN_MARGIN = 1;

    private HealthViews() {}

    private static Figure map(LocalisationHealth health) {
        String title = health.worstPlaces().stream()
                .findFirst()
                .map(place -> "Localisation is worst at "
                        + Text.position(
                                place.scan().pose().x(), place.scan().pose().y()))
                .orElse(finding(health));
        Figure figure = floor(title, health, health.path(), PATH_MARGIN)
                .size(900, 600)
                .pen(Palette.GREY)
                .stroked("reported path", xs(health.path()), ys(health.path()), Canvas.solid(1));
        List<ScanFit> matched = with(health, ScanVerdict.MATCHED);
        figure.marks("corridor", Palette.SKY, positions(with(health, ScanVerdict.CORRIDOR)), 4)
                .marks("no pose fits", Palette.RED, positions(with(health, ScanVerdict.NO_FIT)), 6);
        if (!matched.isEmpty()) {
            List<Point> places = positions(matched);
            figure.shaded("m off", xs(places), ys(places), values(matched, ScanFit::positionError));
        }
        figure.marks(
                "jump",
                Palette.PURPLE,
                health.jumps().stream().map(jump -> jump.to().position()).toList(),
                11);
        List<HealthStretch> worst = health.worstPlaces();
        for (int i = 0; i < Math.min(LABELLED_PLACES, worst.size()); i++) {
            figure.label(
                    i == 0 ? "worst" : "no. " + (i + 1),
                    worst.get(i).scan().pose().position());
        }
        return figure;
    }

    private static Figure error(LocalisationHealth health) {
        String title = Double.isNaN(health.medianError())
                ? "No scan shows the whole position error"
                : "The median position error is " + Text.coordinate(health.medianError()) + " m";
        Figure figure = overTime(title, "position error (m)", health);
        series(figure.pen(Palette.BLUE), "error", health, ScanFit::positionError);
        series(
                figure.pen(Palette.ORANGE),
                "across a corridor; along it unknown",
                health,
                scan -> scan.verdict() == ScanVerdict.CORRIDOR
                        ? scan.shownOffset().orElseThrow().position().length()
                        : Double.NaN);
        double top = 1.2
                * health.scans().stream()
                        .flatMap(scan -> scan.shownOffset().stream())
                        .mapToDouble(offset -> offset.position().length())
                        .reduce(health.tolerance(), Math::max);
        series(
                figure.pen(Palette.RED),
                "no pose fits; size unknown",
                health,
                scan -> scan.verdict() == ScanVerdict.NO_FIT ? top : Double.NaN);
        figure.getStyler().setYAxisMin(0.0);
        return figure.pen(Palette.INK).horizontal("tolerance", health.tolerance());
    }

    private static Figure yaw(LocalisationHealth health) {
        String title = Double.isNaN(health.medianYawError())
                ? "The yaw that the scans add to the reported pose"
                : Text.format("The median yaw error is %.1f°", Math.toDegrees(health.medianYawError()));
        Figure figure = overTime(title, "yaw to add (°)", health);
        series(
                figure.pen(Palette.BLUE),
                "",
                health,
                scan -> scan.shownOffset()
                        .map(offset -> Math.toDegrees(offset.yaw()))
                        .orElse(Double.NaN));
        return figure;
    }

    private static Figure agreement(LocalisationHealth health) {
        String title = Text.format(
                "In the median scan, %.0f%% of the returns agree with the map; in the worst, %.0f%%",
                100 * health.medianAgreement(), 100 * health.minAgreement());
        Figure figure = overTime(title, "agreement (share of returns)", health);
        figure.getStyler().setYAxisMin(0.0).setYAxisMax(1.0);
        double[] times = times(health);
        return figure.pen(Palette.ORANGE)
                .stroked(
                        "at the matched pose",
                        times,
                        values(health.scans(), ScanFit::correctedAgreement),
                        Canvas.solid(4))
                .pen(Palette.BLUE)
                .line("at the reported pose", times, values(health.scans(), ScanFit::agreement));
    }

    private static Figure jumps(LocalisationHealth health) {
        List<OdomCorrection> jumps = health.jumps();
        String title = jumps.stream()
                .max(Comparator.comparingDouble(OdomCorrection::distance))
                .map(largest -> "The localiser makes " + Text.count(jumps.size(), "jump") + ", of up to "
                        + Text.coordinate(largest.distance()) + " m")
                .orElse("The localiser makes no jump");
        ToDoubleFunction<OdomCorrection> time = jump -> jump.time() - health.start();
        Figure figure = overTime(title, "shift of the robot's pose (m)", health)
                .pen(Palette.BLUE)
                .dots(
                        "correction",
                        values(health.corrections(), time),
                        values(health.corrections(), OdomCorrection::distance),
                        4);
        if (!jumps.isEmpty()) {
            figure.pen(Palette.PURPLE)
                    .dots("jump in position or yaw", values(jumps, time), values(jumps, OdomCorrection::distance), 11);
        }
        figure.getStyler().setYAxisMin(0.0);
        return figure.pen(Palette.INK).horizontal("tolerance", health.tolerance());
    }

    private static Figure worstScan(LocalisationHealth health) {
        ScanFit scan = health.worstScan().orElseThrow();
        List<Point> reported = health.worstScanPoints(PlanarPose.ORIGIN);
        String title = Text.format("At %.1f s the scan ", scan.time() - health.start())
                + scan.shownOffset()
                        .map(offset -> Text.format(
                                "fits the map once it is moved by %s m and %.1f°",
                                Text.coordinate(offset.position().length()), Math.toDegrees(Math.abs(offset.yaw()))))
                        .orElse("does not show where the robot is");
        return floor(title, health, reported, SCAN_MARGIN)
                .marks("at the reported pose", Palette.RED, reported, 4)
                .marks(
                        "at the matched pose",
                        Palette.SKY,
                        scan.shownOffset().map(health::worstScanPoints).orElse(List.of()),
                        4)
                .marks("robot", Palette.INK, List.of(scan.pose().position()), 9);
    }

    /** The part of the map round some points. On the whole of a large site, a short run would be invisible. */
    private static Figure floor(String title, LocalisationHealth health, List<Point> points, double metres) {
        OccupancyMap map = health.map().orElse(null);
        if (map == null) {
            return Figure.map(title);
        }
        Rectangle known = GridPictures.known(map);
        Rectangle near = new Rectangle(-1, -1);
        points.stream().filter(map::contains).forEach(point -> near.add(map.column(point.x()), map.row(point.y())));
        int margin = (int) Math.ceil(metres / map.resolution());
        near.grow(margin, margin);
        return GridPictures.floor(
                title,
                map,
                points.stream().anyMatch(map::contains) && near.intersects(known) ? near.intersection(known) : known);
    }

    private static Figure overTime(String title, String yLabel, LocalisationHealth health) {
        Figure figure = Figure.of(title, "time (s)", yLabel).size(780, 340);
        if (health.duration() > 0) {
            figure.getStyler().setXAxisMin(0.0).setXAxisMax(health.duration());
        }
        return figure;
    }

    /** A dot for each scan that has the value. If none has, the legend leaves it out. */
    private static void series(Figure figure, String name, LocalisationHealth health, ToDoubleFunction<ScanFit> value) {
        boolean any = health.scans().stream().mapToDouble(value).anyMatch(Double::isFinite);
        figure.dots(any ? name : "", times(health), values(health.scans(), value), 4);
    }

    private static Table scanTable(LocalisationHealth health) {
        List<ScanFit> scans = health.scans();
        return Table.create(
                "Scans",
                numbers("time (s)", scans, scan -> scan.time() - health.start()),
                numbers("x (m)", scans, scan -> scan.pose().x()),
                numbers("y (m)", scans, scan -> scan.pose().y()),
                numbers("agreement", scans, ScanFit::agreement),
                texts("verdict", scans, scan -> scan.verdict().name().toLowerCase(Locale.ROOT)),
                numbers(
                        "offset x (m)",
                        scans,
                        scan -> scan.offset().map(PlanarPose::x).orElse(Double.NaN)),
                numbers(
                        "offset y (m)",
                        scans,
                        scan -> scan.offset().map(PlanarPose::y).orElse(Double.NaN)),
                numbers(
                        "offset yaw (rad)",
                        scans,
                        scan -> scan.offset().map(PlanarPose::yaw).orElse(Double.NaN)));
    }

    private static Table jumpTable(LocalisationHealth health) {
        List<OdomCorrection> jumps = health.jumps();
        return Table.create(
                "Jumps",
                numbers("time (s)", jumps, jump -> jump.time() - health.start()),
                numbers("x (m)", jumps, jump -> jump.to().x()),
                numbers("y (m)", jumps, jump -> jump.to().y()),
                numbers("distance (m)", jumps, OdomCorrection::distance),
                numbers("turn (rad)", jumps, OdomCorrection::turn));
    }

    private static List<ScanFit> with(LocalisationHealth health, ScanVerdict verdict) {
        return health.scans().stream().filter(scan -> scan.verdict() == verdict).toList();
    }

    private static List<Point> positions(List<ScanFit> scans) {
        return scans.stream().map(scan -> scan.pose().position()).toList();
    }

    private static double[] times(LocalisationHealth health) {
        return values(health.scans(), scan -> scan.time() - health.start());
    }

    private static double[] xs(List<Point> points) {
        return values(points, Point::x);
    }

    private static double[] ys(List<Point> points) {
        return values(points, Point::y);
    }

    private static <T> double[] values(List<T> items, ToDoubleFunction<T> value) {
        return items.stream().mapToDouble(value).toArray();
    }
}
