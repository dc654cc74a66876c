package io.github.navlab.maps;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Text;
import io.github.navlab.io.Yaml;
import io.github.navlab.nav2.Nav2Release;
import io.github.navlab.nav2.ReleaseDifference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads map_server's YAML, and turns the greys of its image into occupancies as map_server does. */
final class MapReader {
    /** The grey that ROS's map savers write for unknown cells. */
    static final int UNKNOWN_GREY = 205;

    private static final List<String> MODES = List.of("trinary", "scale", "raw");
    private static final String IMAGE_NAME = "(?si).*\\.(pgm|png|bmp)";
    private static final double FINEST_CELL = 1e-6;
    private static final double FARTHEST = 1e9;

    private final Yaml yaml;
    private final List<String> warnings = new ArrayList<>();
    private final PixelRule rule;

    private MapReader(Yaml yaml, @Nullable Nav2Release release) {
        this.yaml = yaml;
        rule = new PixelRule(
                mode(), yaml.get("negate").flag(), threshold("free_thresh"), threshold("occupied_thresh"), release);
    }

    static OccupancyMap read(Path given, @Nullable Nav2Release release) {
        Path file = InputFiles.existing(given);
        if (file.toString().matches(IMAGE_NAME)) {
            throw new InputException(file, "this is a map's image. Name the YAML file that describes it.");
        }
        Yaml yaml = Yaml.read(file);
        Path image = image(yaml.get("image"));
        return new MapReader(yaml, release).decode(image);
    }

    private OccupancyMap decode(Path imageFile) {
        double resolution = yaml.get("resolution").number();
        if (resolution < FINEST_CELL || resolution > FARTHEST) {
            throw yaml.get("resolution")
                    .error("'resolution' is " + Text.number(resolution)
                            + ". Write a cell's edge in metres, such as 0.05.");
        }
        List<Yaml> origin = yaml.get("origin").items(3, "[x, y, yaw]");
        Point corner = new Point(origin.get(0).number(), origin.get(1).number());
        if (origin.size() > 3 || corner.length() > FARTHEST) {
            throw yaml.get("origin").error("'origin' is no place on a map. Write [x, y, yaw], with decimal points.");
        }
        double yaw = Text.decimal(origin.get(2).text());
        if (!Double.isFinite(yaw)) {
            throw origin.get(2)
                    .error("the yaw in 'origin', its third number, is "
                            + Text.quote(origin.get(2).text()) + ". Write 0 there.");
        }
        if (yaw != 0) {
            warn(
                    "origin",
                    "the origin's yaw of " + Text.number(yaw) + " rad is ignored, as Nav2's costmaps ignore it.");
        }
        MapImage image = MapImage.read(imageFile, rule);
        warnings.addAll(image.warnings);
        warnOfGreys(image);
        warnOfReleases(image);
        return new OccupancyMap(
                new OccupancyMap.Frame(image.width, image.height, resolution, corner, yaw),
                image.cells,
                new OccupancyMap.Source(List.of(yaml.file(), imageFile), rule.release(), List.copyOf(warnings)));
    }

    private void warnOfGreys(MapImage image) {
        if (rule.mode() != MapMode.RAW && rule.free() >= rule.occupied()) {
            warn("free_thresh", "'free_thresh' is not below 'occupied_thresh'. Check whether they are swapped.");
        } else if (rule.mode() == MapMode.TRINARY && image.freeUnknownGreys > 0) {
            boolean byAlpha = image.hasAlpha && ReleaseDifference.ALPHA_IS_AVERAGED.holdsIn(rule.release());
            warn(
                    byAlpha ? "image" : "free_thresh",
                    "grey 205, which map savers write for unknown, counts as free here ("
                            + Text.count(image.freeUnknownGreys, "cell") + "). To keep it unknown, "
                            + (byAlpha ? "save the image without alpha, with" : "set") + " 'free_thresh' "
                            + (byAlpha ? "at" : "to") + " 0.196.");
        }
    }

    private void warnOfReleases(MapImage image) {
        Map<String, List<Nav2Release>> byEffect = new LinkedHashMap<>();
        for (Nav2Release release : Nav2Release.values()) {
            int cells = image.readOtherwiseBy(release);
            ReleaseDifference reason = ReleaseDifference.COLOUR_BY_LUMA.holdsIn(release)
                    ? ReleaseDifference.COLOUR_BY_LUMA
                    : image.hasAlpha && rule.mode() == MapMode.TRINARY
                            ? ReleaseDifference.ALPHA_IS_AVERAGED
                            : ReleaseDifference.THRESHOLDS_ARE_STRICT;
            if (cells > 0) {
                byEffect.computeIfAbsent(
                                " would read " + Text.count(cells, "cell") + " differently: " + reason.behaviour(),
                                effect -> new ArrayList<>())
                        .add(release);
            }
        }
        byEffect.forEach((effect, releases) -> warn(
                "image",
                ReleaseDifference.names(releases) + effect + ". Give your release with OccupancyMap.read(...)."));
    }

    private static Path image(Yaml key) {
        if (key.isNull() || key.text().isBlank()) {
            throw key.error("'image' is empty. Name the map's PGM or PNG file.");
        }
        Path image = key.file().resolveSibling(InputFiles.path(key.text()));
        if (Files.isRegularFile(image)) {
            return InputFiles.existing(image);
        }
        String[] beside =
                key.file().toAbsolutePath().resolveSibling("").toFile().list();
        List<String> images = Arrays.stream(beside == null ? new String[0] : beside)
                .filter(other -> other.matches(IMAGE_NAME))
                .sorted()
                .toList();
        throw key.error("the map's image is missing: there is no file "
                + Text.oneLine(image.toAbsolutePath().normalize().toString()) + ". "
                + Text.nearMiss(key.text().replaceFirst(".*[/\\\\]", ""), images)
                        .map(near -> "Write " + Text.quote(near) + ", which is beside this file, if that is meant.")
                        .orElse("Put it there, or correct 'image', which is relative to this file."));
    }

    private MapMode mode() {
        String name = yaml.find("mode").map(Yaml::text).orElse("trinary");
        if (!MODES.contains(name.toLowerCase(Locale.ROOT))) {
            throw yaml.get("mode").error(Text.quote(name) + " is not a mode. " + Text.choices(name, MODES, "modes"));
        }
        warnings.addAll(yaml.nearMisses("mode"));
        return MapMode.valueOf(name.toUpperCase(Locale.ROOT));
    }

    private double threshold(String key) {
        double value = yaml.get(key).number();
        if (value < 0 || value > 1) {
            throw yaml.get(key).error("'" + key + "' is " + Text.number(value) + ". Write a fraction from 0 to 1.");
        }
        return value;
    }

    private void warn(String key, String message) {
        warnings.add(yaml.get(key).warning(message));
    }
}
