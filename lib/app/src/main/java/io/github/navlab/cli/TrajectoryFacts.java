package io.github.navlab.cli;

import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.Text;
import io.github.navlab.trajectory.Trajectory;
import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What traj says of one trajectory, in evo_traj's layout. */
record TrajectoryFacts(String name, Trajectory path) {
    private static final double KILOMETRES_AN_HOUR = 3.6;

    String brief() {
        return heading()
                + Text.format("\t%d poses, %.3fm path length", path.size(), path.length())
                + (path.hasTimes() ? Text.format(", %.3fs duration", path.duration()) : "");
    }

    String detailed() {
        Map<String, String> infos = new TreeMap<>();
        infos().forEach((key, value) -> infos.put(key, BigDecimal.valueOf(value).toPlainString()));
        infos.put("nr. of poses", Integer.toString(path.size()));
        infos.put("pos_start (m)", text(path.position(0)));
        infos.put("pos_end (m)", text(path.position(path.size() - 1)));
        return heading() + lines(infos);
    }

    /** Reading has already refused or fixed what evo's other checks look for; its warnings stand in for them. */
    String checked() {
        Map<String, String> checks = new TreeMap<>();
        checks.put("reading", path.warnings().isEmpty() ? "ok" : String.join(" ", path.warnings()));
        if (!path.hasTimes()) {
            return detailed() + "\nchecks:" + lines(checks);
        }
        boolean repeats = false;
        for (int i = 1; i < path.size(); i++) {
            repeats |= path.time(i) == path.time(i - 1);
        }
        checks.put("timestamps", repeats ? "some are repeated" : "ok");
        Map<String, String> statistics = new TreeMap<>();
        statistics().forEach((key, value) -> statistics.put(key, Text.format("%.6f", value)));
        return detailed() + "\nchecks:" + lines(checks) + "\nstats:" + lines(statistics);
    }

    Json json() {
        return new Json()
                .put("name", name)
                .put("poses", path.size())
                .put("pathLength", path.length())
                .put("duration", path.hasTimes() ? path.duration() : null)
                .put("start", path.hasTimes() ? path.time(0) : null)
                .put("origin", path.origin().map(PoseErrorCommand::describe));
    }

    /** One column for each trajectory, as evo's table has. */
    static String csv(List<TrajectoryFacts> all) {
        StringBuilder csv = new StringBuilder();
        all.forEach(facts -> csv.append(',').append(Text.csvCell(facts.name)));
        List<Map<String, Double>> columns =
                all.stream().map(TrajectoryFacts::figures).toList();
        for (String key : new TreeSet<>(
                columns.stream().flatMap(column -> column.keySet().stream()).toList())) {
            csv.append('\n').append(key);
            columns.forEach(column -> csv.append(',').append(column.containsKey(key) ? column.get(key) : ""));
        }
        return csv.append('\n').toString();
    }

    private String heading() {
        return "name:\t" + Text.oneLine(name) + "\ninfos:";
    }

    private Map<String, Double> figures() {
        Map<String, Double> figures = infos();
        figures.putAll(path.hasTimes() ? statistics() : Map.of());
        return figures;
    }

    private Map<String, Double> infos() {
        Map<String, Double> infos =
                new TreeMap<>(Map.of("nr. of poses", (double) path.size(), "path length (m)", path.length()));
        if (path.hasTimes()) {
            infos.put("duration (s)", path.duration());
            infos.put("t_start (s)", path.time(0));
            infos.put("t_end (s)", path.time(path.size() - 1));
        }
        return infos;
    }

    private Map<String, Double> statistics() {
        DoubleSummaryStatistics steps = new DoubleSummaryStatistics();
        DoubleSummaryStatistics speeds = new DoubleSummaryStatistics();
        for (int i = 1; i < path.size(); i++) {
            double step = path.time(i) - path.time(i - 1);
            steps.accept(step);
            if (step > 0) {
                speeds.accept(path.position(i).distanceTo(path.position(i - 1)) / step);
            }
        }
        Map<String, Double> statistics = new TreeMap<>();
        if (speeds.getCount() > 0) {
            put(statistics, "dt", "s", steps, 1);
            put(statistics, "v", "m/s", speeds, 1);
            put(statistics, "v", "km/h", speeds, KILOMETRES_AN_HOUR);
        }
        return statistics;
    }

    private static void put(
            Map<String, Double> into, String name, String unit, DoubleSummaryStatistics of, double factor) {
        into.put(name + "_avg (" + unit + ")", factor * of.getAverage());
        into.put(name + "_max (" + unit + ")", factor * of.getMax());
        into.put(name + "_min (" + unit + ")", factor * of.getMin());
    }

    private static String text(Vector3 position) {
        return Text.format("[%.6f %.6f %.6f]", position.x(), position.y(), position.z());
    }

    private static String lines(Map<String, String> values) {
        return values.entrySet().stream()
                .map(entry -> "\n\t" + entry.getKey() + "\t" + entry.getValue())
                .collect(Collectors.joining());
    }
}
