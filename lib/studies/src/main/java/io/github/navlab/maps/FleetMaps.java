package io.github.navlab.maps;

import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Text;
import io.github.navlab.io.Yaml;
import io.github.navlab.result.Summary;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Which robots hold the current version of a map, and which hold another. Robots are listed by name. */
public final class FleetMaps {
    private final String current;
    private final SortedMap<String, String> held = new TreeMap<>();

    private FleetMaps(OccupancyMap current, Map<String, String> fingerprints) {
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
        return new FleetMaps(current, fingerprints);
    }

    /** Reads a roster: {@code version: 1}, and under {@code robots} each name with a fingerprint or a map's YAML file. */
    public static FleetMaps read(OccupancyMap current, Path roster) {
        Yaml robots = VersionedYaml.read(roster, List.of("version", "robots")).get("robots");
        if (robots.map().isEmpty()) {
            throw robots.error("there are no robots. Add a line 'name: its_map.yaml' for each.");
        }
        Map<String, String> byEntry = new HashMap<>();
        Map<String, String> fingerprints = new HashMap<>();
        robots.map()
                .forEach((robot, entry) ->
                        fingerprints.put(robot, byEntry.computeIfAbsent(entry.text(), text -> fingerprint(entry))));
        return of(current, fingerprints);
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
    public String toString() {
        List<String> others = onAnotherVersion();
        Summary summary = new Summary(
                others.isEmpty()
                        ? "Every robot holds version " + current + "."
                        : Text.format(
                                "%d of %s hold%s another version than %s: %s.",
                                others.size(),
                                Text.count(held.size(), "robot"),
                                others.size() == 1 ? "s" : "",
                                current,
                                String.join(", ", others)));
        held.forEach((robot, version) ->
                summary.row(robot, version, version.equals(current) ? "current" : "another version"));
        return summary.toString();
    }

    private static String fingerprint(Yaml entry) {
        return OccupancyMap.asFingerprint(entry.text()).orElseGet(() -> {
            Path file = entry.file().resolveSibling(InputFiles.path(entry.text()));
            if (!Files.isRegularFile(file)) {
                throw entry.error(
                        Text.quote(entry.text())
                                + " is neither a fingerprint of 16 digits nor a map's YAML file, relative to this one. Correct it.");
            }
            return OccupancyMap.read(file).fingerprint();
        });
    }
}
