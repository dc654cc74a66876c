package io.github.navlab.view;

import io.github.navlab.costmap.DecayAssumptions;
import io.github.navlab.costmap.DecayTradeOff;
import io.github.navlab.costmap.DecayTrial;
import io.github.navlab.costmap.Ranging;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.Progress;
import io.github.navlab.io.Text;
import java.awt.geom.Path2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Charts of the decay trade-off. Those against speed and range run the study again at each point. */
final class TradeOffCharts {
    private TradeOffCharts() {}

    static Figure window(DecayTradeOff study) {
        List<DecayTrial> trials = study.trials();
        double patience = study.assumptions().patience();
        double last = trials.get(trials.size() - 1).decay();
        double[] seconds = values(trials, DecayTrial::blockedSeconds);
        double top = Arrays.stream(seconds).filter(Double::isFinite).reduce(patience, Math::max);
        Figure figure = Figure.of(Presentation.finding(study), "voxel_decay (s)", "a passer-by blocks the way for (s)")
                .size(780, 380)
                .window(0, last, 0, 1.05 * top)
                .pen(Palette.RED)
                .band("low obstacle lost", 0, study.shortestDecay().orElse(last));
        if (study.hasWindow()) {
            figure.pen(Palette.GREEN)
                    .band(
                            "suitable decays",
                            study.shortestDecay().orElseThrow(),
                            Math.min(last, study.longestDecay().orElseThrow()));
        }
        return figure.pen(Palette.BLUE)
                .line("way blocked", values(trials, DecayTrial::decay), seconds)
                .pen(Palette.BLUE)
                .horizontal("patience", patience)
                .pen(Palette.INK)
                .vertical("the layer's decay", study.decay());
    }

    static Figure area(DecayTradeOff study) {
        List<DecayTrial> trials = study.trials();
        double[] decays = values(trials, DecayTrial::decay);
        DecayTrial last = trials.get(trials.size() - 1);
        String title = "A passer-by blocks up to " + Text.measured(last.blockedArea()) + " m², and adds cost to "
                + Text.measured(last.inflatedArea()) + " m²";
        return Figure.of(title, "voxel_decay (s)", "largest area (m²)")
                .size(780, 320)
                .window(0, last.decay(), 0, Math.max(0.1, 1.1 * last.inflatedArea()))
                .line("with any cost", decays, values(trials, DecayTrial::inflatedArea))
                .line("blocked for the robot", decays, values(trials, DecayTrial::blockedArea));
    }

    static Figure speed(DecayTradeOff study) {
        DecayAssumptions assumed = study.assumptions();
        double[] speeds = DoubleStream.of(0.35, 0.5, 0.7, 1, 1.4, 2)
                .map(factor -> factor * assumed.speed())
                .toArray();
        return sweep(study, "speed", "m/s", speeds, assumed.speed(), assumed::withSpeed);
    }

    static Figure range(DecayTradeOff study) {
        DecayAssumptions assumed = study.assumptions();
        Ranging sensor = Ranging.of(assumed.sensor());
        double farthest = Math.min(0.8 * sensor.far(), Math.max(1, 2 * sensor.near()));
        double[] ranges = DoubleStream.concat(
                        IntStream.rangeClosed(1, 5).mapToDouble(n -> n * farthest / 5),
                        DoubleStream.of(0, sensor.near()))
                .sorted()
                .distinct()
                .toArray();
        return sweep(
                study,
                "minimum range",
                "m",
                ranges,
                sensor.near(),
                near -> assumed.withSensor(sensor.withRange(near, sensor.far()).appliedTo(assumed.sensor())));
    }

    private static Figure sweep(
            DecayTradeOff study,
            String name,
            String unit,
            double[] xs,
            double own,
            DoubleFunction<DecayAssumptions> at) {
        List<DecayTradeOff> studies = new ArrayList<>();
        Progress progress = new Progress("Sweeping " + name, xs.length);
        for (double x : xs) {
            progress.reached(studies.size());
            studies.add(x == own ? study : study.withAssumptions(at.apply(x)));
        }
        double[] shortest = values(studies, each -> each.shortestDecay().orElse(Double.NaN));
        double[] longest = values(studies, each -> each.longestDecay().orElse(Double.NaN));
        double top = 1.15
                * DoubleStream.concat(Arrays.stream(shortest), Arrays.stream(longest))
                        .filter(Double::isFinite)
                        .reduce(study.assumptions().patience(), Math::max);
        double[] open = IntStream.range(0, xs.length)
                .filter(i -> studies.get(i).hasWindow())
                .mapToDouble(i -> xs[i])
                .toArray();
        String title = open.length == 0
                ? "No decay suits the robot at any " + name + " tried"
                : Text.format(
                        "A suitable decay exists at %s %s tried from %s to %s %s",
                        studies.stream()
                                        .dropWhile(s -> !s.hasWindow())
                                        .limit(open.length)
                                        .allMatch(DecayTradeOff::hasWindow)
                                ? "each"
                                : "some",
                        name,
                        Text.atLeast(open[0]),
                        Text.atMost(open[open.length - 1]),
                        unit);
        return Figure.of(title, name + " (" + unit + ")", "voxel_decay (s)")
                .size(780, 380)
                .window(xs[0], xs[xs.length - 1], 0, top)
                .pen(Palette.wash(Palette.GREEN))
                .area(
                        "suitable decays",
                        between(
                                xs,
                                shortest,
                                Arrays.stream(longest)
                                        .map(y -> Math.min(y, 2 * top))
                                        .toArray()))
                .pen(Palette.BLUE)
                .line("longest decay (passer-by)", xs, longest)
                .pen(Palette.RED)
                .line("shortest decay (low obstacle)", xs, shortest)
                .pen(Palette.RED)
                .dots("", xs, shortest, 6)
                .pen(Palette.INK)
                .dots("this robot", new double[] {own}, new double[] {study.decay()});
    }

    /** The region above one polyline and below another, which may cross. */
    private static Path2D between(double[] xs, double[] low, double[] high) {
        Path2D region = new Path2D.Double();
        for (int i = 1; i < xs.length; i++) {
            double before = high[i - 1] - low[i - 1];
            double after = high[i] - low[i];
            if (Double.isNaN(before + after) || Math.max(before, after) <= 0) {
                continue;
            }
            double crossing = before / (before - after);
            double[] shares = {before < 0 ? crossing : 0, after < 0 ? crossing : 1};
            List<Point> corners = new ArrayList<>();
            for (int corner = 0; corner < 4; corner++) {
                double share = shares[(corner + 1) / 2 % 2];
                double[] ys = corner < 2 ? low : high;
                corners.add(
                        new Point(xs[i - 1] + share * (xs[i] - xs[i - 1]), ys[i - 1] + share * (ys[i] - ys[i - 1])));
            }
            region.append(Shapes.polygon(corners), false);
        }
        return region;
    }

    private static <T> double[] values(List<T> rows, ToDoubleFunction<T> value) {
        return rows.stream().mapToDouble(value).toArray();
    }
}
