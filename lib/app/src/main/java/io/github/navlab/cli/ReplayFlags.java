package io.github.navlab.cli;

import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.Text;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.nav2.Nav2Release;
import io.github.navlab.replay.ReplayOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code replay} that fill in what the recording or the parameters lack. */
final class ReplayFlags {
    static final Map<String, String> NAMES = Map.of(
            "withMap", "--map",
            "withRemap", "--remap FROM:=TO",
            "withSilent", "--silent",
            "withTransform", "--tf PARENT,CHILD,X,Y,Z,ROLL,PITCH,YAW");

    @Option(
            names = "--map",
            paramLabel = "MAP.yaml",
            description = "The static layer's map; by default the recorded /map.")
    @Nullable
    Path map;

    @Option(names = "--remap", paramLabel = "FROM:=TO", description = "Read the topic TO where the file says FROM.")
    List<String> remaps = new ArrayList<>();

    @Option(
            names = "--silent",
            paramLabel = "TOPIC",
            description = "Replay without this topic, as if nothing was sent on it.")
    List<String> silent = new ArrayList<>();

    @Option(
            names = "--tf",
            paramLabel = "PARENT,CHILD,X,Y,Z[,ROLL,PITCH,YAW]",
            description = "Add a static transform that the recording lacks, in metres and radians.")
    List<String> transforms = new ArrayList<>();

    @Option(
            names = "--misses-as-inf",
            description = "Turn ranges of 0, NaN and range_max into +inf, as a laser filter can.")
    boolean missesAsInf;

    ReplayOptions options(@Nullable Nav2Release release) {
        ReplayOptions options = ReplayOptions.defaults().withMissesAsInf(missesAsInf);
        options = map == null ? options : options.withMap(OccupancyMap.read(map, release));
        for (String remap : remaps) {
            String[] names = remap.split(":?=", -1);
            if (names.length != 2 || names[0].isEmpty() || names[1].isEmpty()) {
                throw Typed.misshapen("--remap", remap, "FROM:=TO, such as /scan:=/front/scan");
            }
            options = options.withRemap(names[0], names[1]);
        }
        for (String topic : silent) {
            options = options.withSilent(topic);
        }
        for (String transform : transforms) {
            options = withTransform(options, transform);
        }
        return options;
    }

    /** Applies one {@code KEY=VALUE}. The value is read as the key's type, and the settings refuse what does not fit. */
    static CostmapSettings set(CostmapSettings settings, String assignment) {
        String[] parts = assignment.split(":?=", 2);
        if (parts.length < 2) {
            throw Typed.misshapen("--set", assignment, "KEY=VALUE, such as obstacle_layer.scan.inf_is_valid=true");
        }
        String key = parts[0].strip();
        String text = parts[1].strip();
        Object old = settings.get(key);
        String word = text.toLowerCase(Locale.ROOT);
        if (old instanceof Boolean && List.of("true", "false").contains(word)) {
            return settings.with(key, Boolean.valueOf(word));
        }
        return old instanceof Number && !Double.isNaN(Text.decimal(text))
                ? settings.with(key, Text.decimal(text))
                : settings.with(key, text.replaceAll("^([\"'])(.*)\\1$", "$2"));
    }

    private static ReplayOptions withTransform(ReplayOptions options, String text) {
        String[] words = text.strip().split("\\s*,\\s*", -1);
        double[] numbers =
                Arrays.stream(words).skip(2).mapToDouble(Text::decimal).toArray();
        if ((numbers.length != 3 && numbers.length != 6)
                || !Arrays.stream(numbers).allMatch(Double::isFinite)) {
            throw Typed.misshapen(
                    "--tf", text, "PARENT,CHILD,X,Y,Z and perhaps ROLL,PITCH,YAW, such as base_link,laser,0.2,0,0.15");
        }
        double[] n = Arrays.copyOf(numbers, 6);
        Rotation turn = Rotation.aboutZ(n[5]).times(Rotation.aboutY(n[4])).times(Rotation.aboutX(n[3]));
        return options.withTransform(words[0], words[1], new Pose(turn, new Vector3(n[0], n[1], n[2])));
    }
}
