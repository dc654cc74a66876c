package io.github.navlab.view;

import io.github.navlab.geometry.Segment;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.io.Limits;
import io.github.navlab.lanes.LevelPlan;
import io.github.navlab.maps.OccupancyMap;
import java.awt.AlphaComposite;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;

/** Draws what lies under a level's lanes: the building's drawing or a robot's map, then walls and doors. */
final class Backdrop {
    /** The longer side of the picture that an image is resampled to. */
    private static final int PIXELS = 1000;

    /** An image file is thinned to about this many pixels a side while it is read. */
    private static final int LONGEST_SIDE_READ = 4000;

    private static final float OPACITY = 0.45f;
    private static final int UNKNOWN_CELL = 0xFFDDDDDD;

    private Backdrop() {}

    /** Images cover only {@code area}. */
    static Figure under(Figure chart, LevelPlan plan, Rectangle2D area) {
        if (plan.robotMap().isPresent()) {
            robotMap(chart, plan.robotMap().get(), area);
        } else {
            plan.drawing().ifPresent(sheet -> drawing(chart, sheet, area));
        }
        if (!plan.walls().isEmpty()) {
            chart.pen(Palette.GREY).outline("wall", lines(plan.walls()), 3);
        }
        return plan.doors().isEmpty() ? chart : chart.pen(Palette.GREEN).outline("door", lines(plan.doors()), 3);
    }

    private static Path2D lines(List<Segment> segments) {
        return Shapes.all(segments.stream().map(line -> Shapes.line(List.of(line.start(), line.end()))));
    }

    private static void drawing(Figure chart, LevelPlan.Sheet sheet, Rectangle2D area) {
        try (ImageInputStream in = new FileImageInputStream(sheet.file().toFile())) {
            ImageReader reader = ImageIO.getImageReaders(in).next();
            reader.setInput(in, true, true);
            Limits.require(
                    (double) reader.getWidth(0) * reader.getHeight(0),
                    Limits.GRID_CELLS,
                    "pixels",
                    "Shrink the drawing.");
            int step = 1 + Math.max(reader.getWidth(0), reader.getHeight(0)) / LONGEST_SIDE_READ;
            ImageReadParam thinned = reader.getDefaultReadParam();
            thinned.setSourceSubsampling(step, step, 0, 0);
            AffineTransform toRmf = affine(sheet.toRmf());
            toRmf.scale(step, -step);
            lay(chart, reader.read(0, thinned), toRmf, area);
        } catch (IOException | RuntimeException unreadable) {
            // The lanes and poses are the answer, and they need no drawing.
            chart.key("drawing left out: not a usable image", Color.WHITE);
        }
    }

    private static void robotMap(Figure chart, LevelPlan.RobotMap robot, Rectangle2D area) {
        OccupancyMap map = robot.map();
        int pool = 1 + Math.max(map.width(), map.height()) / LONGEST_SIDE_READ;
        BufferedImage image = new BufferedImage(
                1 + (map.width() - 1) / pool, 1 + (map.height() - 1) / pool, BufferedImage.TYPE_INT_ARGB);
        for (int row = 0; row < map.height(); row++) {
            for (int column = 0; column < map.width(); column++) {
                int occupancy = map.occupancy(column, row);
                if (occupancy == OccupancyMap.OCCUPIED) {
                    image.setRGB(column / pool, row / pool, Palette.INK.getRGB());
                } else if (occupancy == OccupancyMap.UNKNOWN && row % pool + column % pool == 0) {
                    image.setRGB(column / pool, row / pool, UNKNOWN_CELL);
                }
            }
        }
        AffineTransform toRmf = affine(robot.fromRmf().inverse());
        toRmf.translate(map.origin().x(), map.origin().y());
        toRmf.scale(pool * map.resolution(), pool * map.resolution());
        lay(chart.key("occupied", Palette.GREY), image, toRmf, area);
    }

    private static AffineTransform affine(Similarity transform) {
        AffineTransform affine = AffineTransform.getTranslateInstance(
                transform.translation().x(), transform.translation().y());
        affine.rotate(transform.rotation().yaw());
        affine.scale(transform.scale(), transform.scale());
        return affine;
    }

    /** A chart's rasters are upright, so an image that is turned against the graph is drawn into one. */
    private static void lay(Figure chart, BufferedImage source, AffineTransform toRmf, Rectangle2D area) {
        Rectangle2D place = toRmf.createTransformedShape(new Rectangle(source.getWidth(), source.getHeight()))
                .getBounds2D()
                .createIntersection(area);
        if (place.isEmpty()) {
            return;
        }
        double perMetre = PIXELS / Math.max(place.getWidth(), place.getHeight());
        AffineTransform toPicture = AffineTransform.getScaleInstance(perMetre, -perMetre);
        toPicture.translate(-place.getMinX(), -place.getMaxY());
        toPicture.concatenate(toRmf);
        BufferedImage image = source;
        // Shrinking by more than half in one step would drop thin lines.
        while (Math.abs(toPicture.getDeterminant()) < 0.25 && Math.min(image.getWidth(), image.getHeight()) > 1) {
            image = drawn(
                    image,
                    AffineTransform.getScaleInstance(0.5, 0.5),
                    image.getWidth() / 2.0,
                    image.getHeight() / 2.0,
                    1);
            toPicture.scale(2, 2);
        }
        chart.raster(
                drawn(image, toPicture, perMetre * place.getWidth(), perMetre * place.getHeight(), OPACITY), place);
    }

    private static BufferedImage drawn(
            BufferedImage image, AffineTransform transform, double width, double height, float opacity) {
        BufferedImage picture =
                new BufferedImage((int) Math.ceil(width), (int) Math.ceil(height), BufferedImage.TYPE_INT_ARGB);
        Graphics2D g = picture.createGraphics();
        g.setRenderingHint(RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
        g.setComposite(AlphaComposite.SrcOver.derive(opacity));
        g.drawImage(image, transform, null);
        g.dispose();
        return picture;
    }
}
