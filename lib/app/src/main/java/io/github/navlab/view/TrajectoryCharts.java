package io.github.navlab.view;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.trajectory.Ate;
import io.github.navlab.trajectory.ErrorUnit;
import io.github.navlab.trajectory.PoseErrors;
import io.github.navlab.trajectory.Trajectory;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Maps of trajectories. {@code axes} names the two to show, across and up, such as "xz". Left empty it is "xy", unless
 * the path is nearly flat in another plane, as in a camera's frame.
 */
public final class TrajectoryCharts {
    private TrajectoryCharts() {}

    /** One or more paths on one map. */
    public static Figure paths(Trajectory... paths) {
        return paths("", paths);
    }

    /**
     * The same on two named axes, such as "xz".
     *
     * @hidden
     */
    public static Figure paths(String axes, Trajectory... paths) {
        if (paths.length == 0) {
            throw new InputException("Give at least one trajectory to draw.");
        }
        String shown = axesFor(axes, paths[0]);
        Figure map =
                map("The path of " + paths[0].name() + " is " + Text.measured(paths[0].length()) + " m long", shown);
        for (int i = 0; i < paths.length; i++) {
            String name = paths[i].name();
            boolean twin = Arrays.stream(paths)
                            .filter(path -> path.name().equals(name))
                            .count()
                    > 1;
            map.line(twin ? name + " (" + (i + 1) + ")" : name, along(paths[i], shown, 0), along(paths[i], shown, 1));
        }
        Vector3 start = paths[0].position(0);
        return map.pen(Palette.INK)
                .dots("start", new double[] {part(start, shown, 0)}, new double[] {part(start, shown, 1)});
    }

    /**
     * The reference, and the aligned estimate coloured by its error.
     *
     * @hidden
     */
    public static Figure errorMap(PoseErrors errors, String axes) {
        Trajectory reference = errors.matched().reference();
        Trajectory estimate = errors.matched().estimate();
        String shown = axesFor(axes, reference);
        double[] xs = along(estimate, shown, 0);
        double[] ys = along(estimate, shown, 1);
        String title = Text.format(
                "The %s of %s is %s RMSE, and %s at worst",
                kind(errors),
                estimate.name(),
                amount(errors, errors.rmse()),
                amount(errors, errors.statistics().max()));
        return map(title, shown)
                .pen(Palette.GREY)
                .line("reference", along(reference, shown, 0), along(reference, shown, 1))
                .shaded(
                        errors.unit().symbol(),
                        IntStream.range(0, errors.size())
                                .mapToDouble(i -> xs[errors.poseIndex(i)])
                                .toArray(),
                        IntStream.range(0, errors.size())
                                .mapToDouble(i -> ys[errors.poseIndex(i)])
                                .toArray(),
                        errors.errors());
    }

    static List<Point> fromAbove(Trajectory path) {
        return path.positions().stream().map(Vector3::xy).toList();
    }

    static String kind(PoseErrors errors) {
        return errors instanceof Ate ? "ATE" : "RPE";
    }

    static String amount(PoseErrors errors, double value) {
        return Text.measured(value)
                + (errors.unit() == ErrorUnit.NONE ? "" : " " + errors.unit().symbol());
    }

    private static Figure map(String title, String axes) {
        Figure map = Figure.map(title);
        map.setXAxisTitle(axes.charAt(0) + " (m)");
        map.setYAxisTitle(axes.charAt(1) + " (m)");
        return map;
    }

    private static String axesFor(String asked, Trajectory path) {
        if (!asked.isEmpty()) {
            if (!List.of("xy", "xz", "yx", "yz", "zx", "zy").contains(asked)) {
                throw new InputException(Text.quote(asked) + " names no plane. Give two axes, such as xy or xz.");
            }
            return asked;
        }
        double[] extents = IntStream.range(0, 3)
                .mapToObj(axis -> Thinning.finite(along(path, "xyz", axis)))
                .mapToDouble(span -> span.getMax() - span.getMin())
                .toArray();
        return extents[2] <= 4 * Math.min(extents[0], extents[1]) || extents[2] < Math.max(extents[0], extents[1]) / 10
                ? "xy"
                : extents[1] < extents[0] ? "xz" : "yz";
    }

    private static double[] along(Trajectory path, String axes, int which) {
        return IntStream.range(0, path.size())
                .mapToDouble(i -> part(path.position(i), axes, which))
                .toArray();
    }

    private static double part(Vector3 position, String axes, int which) {
        return axes.charAt(which) == 'x' ? position.x() : axes.charAt(which) == 'y' ? position.y() : position.z();
    }
}
