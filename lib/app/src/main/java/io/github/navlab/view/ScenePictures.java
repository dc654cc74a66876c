package io.github.navlab.view;

import io.github.navlab.costmap.ScenarioRun;
import io.github.navlab.costmap.ScenarioSnapshot;
import io.github.navlab.costmap.SceneObject;
import io.github.navlab.costmap.SensorCloud;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.Text;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Draws a scenario's moments from above and from the side. Legends are fixed, so frames do not jump. */
final class ScenePictures {
    private static final int MOST_FRAMES = 11;
    private static final int MOST_RAYS = 20;
    private static final double MARGIN = 0.5;

    /** The side view shows the rays within this angle of straight ahead, in radians. */
    private static final double SLICE = 0.02;

    private ScenePictures() {}

    static Slider animation(ScenarioRun run) {
        double[] all = run.times();
        int stride = Math.max(1, (int) Math.ceil((all.length - 1.0) / (MOST_FRAMES - 1)));
        double[] times = IntStream.rangeClosed(0, (all.length + stride - 2) / stride)
                .mapToDouble(frame -> all[Math.min(all.length - 1, frame * stride)])
                .toArray();
        List<ScenarioSnapshot> frames = run.snapshots(times);
        return Slider.of("time (s)", times, time -> above(frames.get(Arrays.binarySearch(times, time)), frames));
    }

    /** One moment, framed so that the robot and the marks of {@code all} moments fit. */
    static Figure above(ScenarioSnapshot now, List<ScenarioSnapshot> all) {
        Figure figure = GridPictures.paint(Figure.map(Presentation.finding(now)).size(700, 420), now.costs());
        double cell = now.costs().resolution();
        Path2D ghosts = Shapes.all(now.ghostCells().stream().map(at -> Shapes.box(at, cell, cell)));
        Path2D objects = Shapes.all(present(now).stream().map(object -> Shapes.polygon(object.outline(now.time()))));
        Path2D robot = Shapes.polygon(now.footprint());
        robot.append(line(now.robot().position(), now.robot().apply(new Point(radius(now), 0))), false);

        return figure.pen(Palette.RED)
                .area("ghost", ghosts)
                .pen(Palette.PURPLE)
                .outline("really there", objects, 2.5f)
                .pen(Palette.GREEN)
                .outline("robot", robot, 2)
                .window(frame(all));
    }

    /** Everything ahead of the robot, pressed into the upright plane along its heading. Heights are stretched. */
    static Figure side(ScenarioSnapshot now) {
        PlanarPose toRobot = now.robot().inverse();
        Path2D objects = new Path2D.Double();
        for (SceneObject object : present(now)) {
            var span = object.outline(now.time()).stream()
                    .mapToDouble(p -> toRobot.apply(p).x())
                    .summaryStatistics();
            objects.append(
                    new Rectangle2D.Double(span.getMin(), 0, span.getMax() - span.getMin(), object.height()), false);
        }
        Point size = now.voxelSize().times(0.92);
        Path2D voxels = Shapes.all(now.voxels().stream()
                .map(voxel -> new Point(toRobot.apply(voxel.xy()).x(), voxel.z()))
                .distinct()
                .map(at -> Shapes.box(at, size.x(), size.y())));
        Path2D rays = new Path2D.Double();
        now.clouds().forEach(cloud -> addRays(rays, cloud, toRobot));
        double tallest =
                now.scene().objects().stream().mapToDouble(SceneObject::height).reduce(0.15, Math::max);
        Rectangle2D drawn = voxels.getBounds2D().createUnion(rays.getBounds2D());
        double ahead = Math.max(
                drawn.getMaxX(), Math.min(3, now.costs().width() * now.costs().resolution() / 2));
        String title = "At " + Text.number(now.time()) + " s the layer holds "
                + Text.count(now.voxels().size(), "marked voxel");
        return Figure.of(title, "distance ahead of the robot (m)", "height (m)")
                .size(780, 320)
                .pen(Palette.INK)
                .area("marked voxels", voxels)
                .pen(Palette.PURPLE)
                .outline("really there", objects, 2.5f)
                .pen(Palette.SKY)
                .outline("rays straight ahead", rays, 1)
                .pen(Palette.GREY)
                .outline("", line(new Point(-1, 0), new Point(2 * ahead, 0)), 2)
                .window(0, ahead, Math.min(0, drawn.getMinY()), Math.max(1.2 * tallest, drawn.getMaxY()));
    }

    private static void addRays(Path2D rays, SensorCloud cloud, PlanarPose toRobot) {
        Vector3 sensor = toRobot.toPose().apply(cloud.sensor().position());
        List<Vector3> ends = cloud.points().stream()
                .map(point -> toRobot.toPose().apply(point).minus(sensor))
                .filter(ray -> Math.abs(ray.y()) < SLICE * ray.x())
                .sorted(Comparator.comparingDouble(ray -> ray.z() / ray.x()))
                .toList();
        int shown = Math.min(MOST_RAYS, ends.size());
        for (int n = 0; n < shown; n++) {
            Vector3 end =
                    ends.get(n * (ends.size() - 1) / Math.max(1, shown - 1)).plus(sensor);
            rays.append(line(new Point(sensor.x(), sensor.z()), new Point(end.x(), end.z())), false);
        }
    }

    private static Rectangle2D frame(List<ScenarioSnapshot> moments) {
        Rectangle2D frame = Shapes.polygon(moments.get(0).footprint()).getBounds2D();
        for (ScenarioSnapshot moment : moments) {
            moment.footprint().forEach(corner -> frame.add(corner.x(), corner.y()));
            moment.costs().lethalCells().forEach(cell -> frame.add(cell.x(), cell.y()));
            moment.scene().objects().stream()
                    .map(object -> object.poseAt(moment.time()).position())
                    .filter(moment.costs()::contains)
                    .forEach(centre -> frame.add(centre.x(), centre.y()));
        }
        return Shapes.box(
                new Point(frame.getCenterX(), frame.getCenterY()),
                frame.getWidth() + 2 * MARGIN,
                frame.getHeight() + 2 * MARGIN);
    }

    private static List<SceneObject> present(ScenarioSnapshot now) {
        return now.scene().objects().stream()
                .filter(object -> object.isPresent(now.time()))
                .toList();
    }

    private static double radius(ScenarioSnapshot now) {
        PlanarPose toRobot = now.robot().inverse();
        return now.footprint().stream()
                .mapToDouble(corner -> toRobot.apply(corner).x())
                .max()
                .orElse(0);
    }

    private static Path2D line(Point from, Point to) {
        return Shapes.line(List.of(from, to));
    }
}
