package io.github.navlab.maps;

import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Text;
import io.github.navlab.io.Yaml;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Which robots hold the current version of a map, and which hold another. Robots are listed by name. */
public final class FleetMaps extends Result {
    private static final int LISTED = 15;

    private final String current;
    private final SortedMap<String, String> held = new TreeMap<>();

    private final List<Path> inputs;
    private final List<String> warnings;

    private FleetMaps(
            OccupancyMap current, Map<String, String> fingerprints, List<Path> inputs, List<String> warnings) {
        this.inputs = inputs.stream().distinct().toList();
        this.warnings = List.copyOf(warnings);
        this.current = current.fingerprint();
        fingerprints.forEach((robot, text) -> held.put(
                robot,
                OccupancyMap.asFingerprint(text)
                        .orElseThrow(() -> new InputException(Text.quote(text) + ", given for " + Text.quote(robot)
                                + ", is no fingerprint. Give the 16 digits of its map's fingerprint()."))));
    }

    /** Compares the {@link OccupancyMap#fingerprint} that each robot reports, by its name, with the current map's. */
    public static FleetMaps of(OccupancyMap current, Map<String, String> fingerprints) {
        if (fingerprints.isEmpty()) {
            throw new InputException("There are no robots to compare. Name at least one.");
        }
        return new FleetMaps(current, fingerprints, current.inputs(), List.of());
    }

    /** Reads a roster: {@code version: 1}, and under {@code robots} each name with a fingerprint or a map's YAML file. */
    public static FleetMaps read(OccupancyMap current, Path roster) {
        Yaml robots = VersionedYaml.read(roster, List.of("version", "robots")).get("robots");
        if (robots.map().isEmpty()) {
            throw robots.error("there are no robots. Add a line 'name: its_map.yaml' for each.");
        }
        Map<String, String> byEntry = new HashMap<>();
        Map<String, String> fingerprints = new HashMap<>();
        List<Path> inputs = new ArrayList<>(current.inputs());
        inputs.add(robots.file());
        List<String> warnings = new ArrayList<>();
        robots.map()
                .forEach((robot, entry) -> fingerprints.put(
                        robot,
                        byEntry.computeIfAbsent(
                                entry.text(),
                                text -> OccupancyMap.asFingerprint(text).orElseGet(() -> {
                                    OccupancyMap map = OccupancyMap.read(mapFile(entry), current.source.release());
                                    inputs.addAll(map.inputs());
                                    warnings.addAll(map.warnings());
                                    return map.fingerprint();
                                }))));
        return new FleetMaps(current, fingerprints, inputs, warnings);
    }

    public static FleetMaps read(OccupancyMap current, String roster) {
        return read(current, InputFiles.path(roster));
    }

    /** The fingerprint that all should hold. */
    public String current() {
        return current;
    }

    /** The fingerprint that each robot holds. */
    public Map<String, String> held() {
        return Collections.unmodifiableSortedMap(held);
    }

    /** The robots that hold another version, whether older or newer: a fingerprint has no order. */
    public List<String> onAnotherVersion() {
        return held.keySet().stream()
                .filter(robot -> !current.equals(held.get(robot)))
                .toList();
    }

    @Override
    public List<Path> inputs() {
        return inputs;
    }

    @Override
    public Summary summary() {
        List<String> others = onAnotherVersion();
        Summary summary = new Summary(
                others.isEmpty()
                        ? "Every robot has map version " + current + "."
                        : Text.format(
                                "%d of %s %s a different map than version %s.",
                                others.size(),
                                Text.count(held.size(), "robot"),
                                others.size() == 1 ? "has" : "have",
                                current));
        if (!others.isEmpty()) {
            summary.advise("Update the map on " + String.join(", ", others.subList(0, Math.min(LISTED, others.size())))
                    + (others.size() > LISTED ? " and " + (others.size() - LISTED) + " more." : "."));
        }
        if (held.size() > LISTED) {
            summary.thenDetails();
        }
        held.forEach(
                (robot, version) -> summary.row(robot, version, version.equals(current) ? "current" : "different"));
        return summary;
    }

    /** What is odd in the robots' map files. */
    @Override
    public List<String> warnings() {
        return warnings;
    }

    private static Path mapFile(Yaml entry) {
        Path file = entry.file().resolveSibling(InputFiles.path(entry.text()));
        if (!Files.isRegularFile(file)) {
            throw entry.error(
                    Text.quote(entry.text())
                            + " is neither a fingerprint of 16 digits nor a map's YAML file, relative to this file. Correct it.");
        }
        return file;
    }
}
