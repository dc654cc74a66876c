package io.github.navlab.view;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import io.github.navlab.navigation.ProtectiveField;
import io.github.navlab.navigation.StoppingDistance;
import java.awt.Color;
import java.awt.geom.Path2D;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import tech.tablesaw.api.Table;

/** Protective fields against speed, and single stops. */
final class StoppingViews {
    /** The fastest of most indoor vehicles, in m/s. */
    private static final double TOP_SPEED = 2;

    static final List<Presentation<?>> ALL = List.of(
            Presentation.of(ProtectiveField.class)
                    .chart("field", field -> parts(field, TOP_SPEED).title(Presentation.finding(field)))
                    .table(field -> table(stops(field, TOP_SPEED, 20))),
            Presentation.of(StoppingDistance.class)
                    .chart("stop", StoppingViews::stop)
                    .chart("field", StoppingViews::marked)
                    .table(stop -> table(List.of(stop))));

    private StoppingViews() {}

    private static Figure stop(StoppingDistance stop) {
        double braked = stop.distance();
        double reached = braked + stop.field().margin();
        // While braking evenly, the distance left goes with the square of the speed.
        List<Point> profile = new ArrayList<>(List.of(new Point(0, stop.speed())));
        for (int i = 40; i >= 0; i--) {
            double share = i / 40.0;
            profile.add(new Point(braked - stop.brakingDistance() * share * share, stop.speed() * share));
        }
        Figure figure =
                Figure.of(Presentation.finding(stop), "distance travelled since the intrusion (m)", "speed (m/s)");
        figure.pen(Palette.ORANGE).band("response", 0, stop.responseDistance());
        figure.pen(Palette.BLUE).band("braking", stop.responseDistance(), braked);
        figure.pen(Palette.GREEN).band("margin", braked, reached);
        if (stop.approachDistance() > 0) {
            figure.pen(Palette.PURPLE).band("obstacle's approach", reached, stop.fieldLength());
        }
        return figure.pen(Palette.INK)
                .line("vehicle", profile)
                .window(0, 1.05 * Math.max(0.1, stop.fieldLength()), 0, 1.1 * Math.max(0.1, stop.speed()));
    }

    private static Figure marked(StoppingDistance stop) {
        return parts(stop.field(), Math.max(TOP_SPEED, 1.1 * stop.speed()))
                .title(Text.measured(stop.speed()) + " m/s needs a field of " + Text.atLeast(stop.fieldLength()) + " m")
                .pen(Palette.RED)
                .dots("this speed", List.of(new Point(stop.speed(), stop.fieldLength())));
    }

    /** The field's parts stacked, against speed. */
    private static Figure parts(ProtectiveField field, double top) {
        List<StoppingDistance> stops = stops(field, top, 80);
        Figure figure = Figure.of("", "speed (m/s)", "field length (m)");
        double[] level = new double[stops.size()];
        stack(figure, stops, level, "margin", Palette.GREEN, stop -> field.margin());
        stack(figure, stops, level, "response", Palette.ORANGE, StoppingDistance::responseDistance);
        stack(figure, stops, level, "braking", Palette.BLUE, StoppingDistance::brakingDistance);
        if (field.approachSpeed() > 0) {
            stack(figure, stops, level, "obstacle's approach", Palette.PURPLE, StoppingDistance::approachDistance);
        }
        return figure.pen(Palette.INK)
                .line(
                        "field",
                        stops.stream().mapToDouble(StoppingDistance::speed).toArray(),
                        level)
                .window(0, top, 0, 1.05 * field.length(top));
    }

    /** Fills one part above {@code level}, and raises that by it. */
    private static void stack(
            Figure figure,
            List<StoppingDistance> stops,
            double[] level,
            String name,
            Color colour,
            ToDoubleFunction<StoppingDistance> part) {
        Path2D shape = new Path2D.Double();
        shape.moveTo(0, level[0]);
        for (int i = 1; i < level.length; i++) {
            shape.lineTo(stops.get(i).speed(), level[i]);
        }
        for (int i = level.length - 1; i >= 0; i--) {
            level[i] += part.applyAsDouble(stops.get(i));
            shape.lineTo(stops.get(i).speed(), level[i]);
        }
        figure.pen(Palette.wash(colour)).area(name, shape);
    }

    private static List<StoppingDistance> stops(ProtectiveField field, double top, int steps) {
        return IntStream.rangeClosed(0, steps)
                .mapToObj(i -> field.at(top * i / steps))
                .toList();
    }

    private static Table table(List<StoppingDistance> stops) {
        return Table.create(
                "stops",
                Tables.numbers("speed", stops, StoppingDistance::speed),
                Tables.numbers("duration", stops, StoppingDistance::duration),
                Tables.numbers("response", stops, StoppingDistance::responseDistance),
                Tables.numbers("braking", stops, StoppingDistance::brakingDistance),
                Tables.numbers("approach", stops, StoppingDistance::approachDistance),
                Tables.numbers("margin", stops, stop -> stop.field().margin()),
                Tables.numbers("field", stops, StoppingDistance::fieldLength));
    }
}
