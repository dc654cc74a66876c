package io.github.navlab.trajectory;

import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Text;
import io.github.navlab.recording.FleetStates;
import io.github.navlab.recording.PoseTopics;
import io.github.navlab.recording.Recording;
import io.github.navlab.recording.TfLink;
import io.github.navlab.recording.TfTree;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a ROS recording offers as trajectories: its pose topics, and the frames of its TF tree. Either list may be
 * empty. Read a topic by its name, and any two joined frames as {@code /tf:parent.child}.
 */
public final class RecordingContents extends Result {
    private final String name;
    private final List<Path> inputs;
    private final List<TfLink> links;
    private final List<Recording.Topic> topics;
    private final Set<String> poseTopics = new LinkedHashSet<>();
    private final List<String> robots = new ArrayList<>();
    private final List<String> warnings;

    private RecordingContents(Recording recording) {
        name = recording.name();
        inputs = recording.files();
        links = TfTree.survey(recording);
        topics = recording.topics();
        for (Recording.Topic topic : topics) {
            if (FleetStates.holdsStates(topic) && topic.messages() > 0) {
                List<String> fleet = FleetStates.robots(recording, topic.name()).stream()
                        .map(robot -> topic.name() + ":" + robot)
                        .toList();
                poseTopics.addAll(fleet.size() == 1 ? List.of(topic.name()) : fleet);
                robots.addAll(fleet);
            } else if (PoseTopics.holdsPoses(topic) && topic.messages() > 0) {
                poseTopics.add(topic.name());
            }
        }
        warnings = recording.warnings();
    }

    /** Reads a ROS 1 bag, or a ROS 2 recording's file or folder. Of its messages only TF and fleet states are decoded. */
    public static RecordingContents read(Path recording) {
        return new RecordingContents(Recording.open(recording));
    }

    public static RecordingContents read(String recording) {
        return read(InputFiles.path(recording));
    }

    /** The topics that hold poses, by name. Fleet states of several robots count once each, as {@code topic:fleet/robot}. */
    public List<String> poseTopics() {
        return List.copyOf(poseTopics);
    }

    /** The frames of every TF topic, each parent before its children. */
    public List<String> frames() {
        return links.stream()
                .flatMap(link -> Stream.of(link.parent, link.child))
                .distinct()
                .toList();
    }

    @Override
    public List<Path> inputs() {
        return inputs;
    }

    /** Damage that was skipped, such as a cut-off end. */
    @Override
    public List<String> warnings() {
        return warnings;
    }

    @Override
    public Summary summary() {
        Summary summary = new Summary(name + " has " + Text.count(poseTopics().size(), "pose topic") + " and "
                + Text.count(frames().size(), "TF frame") + ".");
        Map<Boolean, List<Recording.Topic>> byUse =
                topics.stream().collect(Collectors.partitioningBy(PoseTopics::holdsPoses));
        list(summary, "Pose topics:", byUse.getOrDefault(true, List.of()));
        if (!robots.isEmpty()) {
            summary.line("Robots:");
            robots.forEach(summary::row);
        }
        if (!links.isEmpty()) {
            summary.line("TF tree; read any two joined frames as TOPIC:PARENT.CHILD:");
            links.forEach(link -> summary.row(link.parent + " -> " + link.child, link.topic, link.span()));
        }
        list(summary, "Other topics:", byUse.getOrDefault(false, List.of()));
        return summary;
    }

    private static void list(Summary summary, String heading, List<Recording.Topic> topics) {
        if (!topics.isEmpty()) {
            summary.line(heading);
            topics.forEach(topic -> summary.row(topic.name(), topic.type(), Text.count(topic.messages(), "message")));
        }
    }
}
