package io.github.navlab.lanes;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Lines;
import io.github.navlab.io.RosLog;
import io.github.navlab.io.Text;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Picks the positions out of the three messages in which a fleet adapter says that it could not place a robot. */
final class AdapterLog {
    private static final List<String> PHRASES = List.of(
            "has diverged from its navigation graph",
            "Unable to compute a location on the navigation graph",
            "Unable to compute a StartSet for robot");
    private static final String NAME = "[^\\]]{0,200}";
    private static final String PLACE =
            "[<\\[](?<x>[^,\\s]{1,40}),\\s*(?<y>[^,\\s]{1,40}),\\s*(?<yaw>[^>\\]\\s]{1,40})[>\\]]";
    private static final String ROBOT = "robot \\[(?<robot>" + NAME + ")]";
    private static final String MAP = "\\[(?<map>" + NAME + ")]";
    private static final List<Pattern> MESSAGES = Stream.of(
                    ROBOT + " has diverged from its navigation graph, currently located at " + PLACE + " on map " + MAP
                            + "(?<fleet>)",
                    ROBOT + " being added to fleet \\[(?<fleet>" + NAME + ")] using map " + MAP + " and position "
                            + PLACE,
                    ROBOT + " using level_name " + MAP + " and location " + PLACE + "(?<fleet>)")
            .map(Pattern::compile)
            .toList();

    private AdapterLog() {}

    static boolean reportsPosition(String line) {
        return PHRASES.stream().anyMatch(line::contains);
    }

    static PoseLog read(Path file, PoseLogBuilder log) {
        IntArrayList damaged = new IntArrayList();
        RosLog widths = new RosLog();
        try (Lines lines = Lines.openLog(file)) {
            while (lines.next()) {
                String line = lines.text();
                widths.note(line);
                // Docker's JSON logs escape the brackets.
                if (reportsPosition(line)
                        && !add(lines, line.replace("\\u003c", "<").replace("\\u003e", ">"), log)) {
                    damaged.add((int) lines.number());
                }
            }
        }
        String cut =
                Text.count(damaged.size(), "message") + " without a whole position (line " + Words.list(damaged) + ")";
        if (log.size() == 0) {
            throw new InputException(
                    file,
                    "no line gives a robot's position" + (damaged.isEmpty() ? "" : ", but for " + cut)
                            + ". An adapter logs one only when it cannot place a robot, so record /fleet_states instead.");
        }
        log.warnings.addAll(widths.warnings(String.valueOf(file.getFileName())));
        if (!damaged.isEmpty()) {
            log.warnings.add(file.getFileName() + ": left out " + cut + ".");
        }
        log.warnings.add(
                "An adapter logs only the poses that it could not place, so shares of its log say nothing of the others.");
        return log.build(PoseLog.Frame.RMF);
    }

    private static boolean add(Lines lines, String line, PoseLogBuilder log) {
        for (Pattern message : MESSAGES) {
            Matcher found = message.matcher(line);
            if (found.find()) {

                log.add(
                        PoseLogBuilder.robot(found.group("fleet"), found.group("robot")),
                        found.group("map"),
                        RosLog.stamp(line),
                        LogReader.number(lines.file(), lines.number(), found.group("x")),
                        LogReader.number(lines.file(), lines.number(), found.group("y")),
                        LogReader.number(lines.file(), lines.number(), found.group("yaw")));
                return true;
            }
        }
        return false;
    }
}
