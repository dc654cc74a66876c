package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.io.Text;
import io.github.navlab.lanes.frames.FrameGuess;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A usual mistake with a fleet's transform. Since it has no free parameter, a single pose can show it.
 *
 * @param repair what takes a position that was misplaced by it to where it belongs
 * @param cause the mistake, as the end of a sentence
 */
record FrameMistake(FrameGuess repair, String cause, String advice) {
    /** Metres. A robot this near its charger is docked there. A pose that was far off needs only to land before it. */
    private static final double AT_CHARGER = 0.5, BEFORE_CHARGER = 1;

    /** Whose positions they are, and in which frame they were given. */
    record Source(FleetConfig fleet, String robot, PoseLog.Frame frame) {}

    /** A mistake that explains one pose, where the pose lands without it, and the robot's charger if that is the place. */
    record Match(
            FrameMistake mistake, Point landed, @Nullable Waypoint charger) {
        String evidence() {
            return "Without that mistake, the pose is at " + Words.place(landed)
                    + (charger == null
                            ? ", which is on the graph"
                            : ", " + Words.metres(landed.distanceTo(charger.position())) + " from the robot's charger "
                                    + Text.quote(charger.name()))
                    + ". This conclusion rests on one pose" + (charger == null ? ", which may fit by chance." : ".");
        }
    }

    /** Those that are possible on a level, for poses that were given in {@code frame}. */
    static List<FrameMistake> on(NavLevel level, FleetConfig fleet, PoseLog.Frame frame) {
        List<FrameMistake> mistakes = new ArrayList<>();
        // Bad pairs have evidence of their own. Where the two frames agree, they also look like a transform applied
        // twice.
        for (ReferenceFit fit : fleet.references()) {
            if (fleet.transform(level.name()).equals(Optional.of(fit.transform()))) {
                List<Integer> swap = fit.swappedPairs();
                if (!swap.isEmpty()) {
                    mistakes.add(of(
                            fit.swapped(swap).transform().inverse().times(fit.transform()),
                            "the robot points of reference pairs " + (swap.get(0) + 1) + " and " + (swap.get(1) + 1)
                                    + " are swapped",
                            "Swap those two points back."));
                }
                fit.badPair()
                        .ifPresent(bad -> mistakes.add(of(
                                fit.without(bad).transform().inverse().times(fit.transform()),
                                "reference pair " + (bad + 1) + " is wrong",
                                "Measure that pair again, or remove it.")));
            }
        }
        fleet.transform(level.name()).ifPresent(toRobot -> {
            Similarity toRmf = toRobot.inverse();
            String twice = "the fleet's transform was applied twice";
            String once = "Apply the transform in one place only: in the fleet manager or in the adapter.";
            if (frame == PoseLog.Frame.ROBOT) {
                mistakes.add(
                        of(
                                toRobot,
                                twice + ", since the input was in Open-RMF's frame already",
                                "If Open-RMF gave these numbers, add withFrame(PoseLog.Frame.RMF). If the robot did, remove the transform from the fleet config."));
                mistakes.add(of(toRmf, twice + " on the way to the robot's frame", once));
            } else {
                mistakes.add(
                        of(
                                toRmf,
                                "the adapter skipped the fleet's transform",
                                "Make the adapter apply this level's transform to each position that the robot reports, also before it adds the robot."));
                mistakes.add(of(toRobot, twice, once));
                mistakes.add(
                        of(
                                toRmf.times(toRmf),
                                "the adapter applied the fleet's transform in the wrong direction",
                                "The transform goes from Open-RMF to the robot. Make the adapter apply its inverse to what the robot reports."));
            }
            mistakes.add(
                    of(
                            toRobot.times(toRobot),
                            "the fleet's transform is reversed",
                            "The transform must go from Open-RMF to the robot. Swap the 'rmf' and 'robot' lists, or invert the transform."));
        });
        return mistakes;
    }

    private static FrameMistake of(Similarity repair, String cause, String advice) {
        return new FrameMistake(FrameGuess.of(repair), cause, advice);
    }

    /**
     * The mistake that puts a missed pose at its robot's charger, or else, if {@code anywhere}, on any lane. With no
     * robot's name, each charger of the fleet counts.
     */
    static Optional<Match> explaining(
            Point position, NavLevel level, MergeSettings settings, Source report, boolean anywhere) {
        FleetConfig fleet = report.fleet();
        List<Waypoint> chargers = fleet
                .robot(report.robot())
                .map(robot -> List.of(robot.charger()))
                .orElse(report.robot().isEmpty() ? fleet.chargerNames() : List.of())
                .stream()
                .flatMap(name -> level.graph.findWaypoint(name).stream())
                .filter(charger -> charger.level().equals(level.name()))
                .toList();
        return on(level, fleet, report.frame()).stream()
                .map(mistake -> {
                    Point landed = mistake.repair.apply(position);
                    return new Match(
                            mistake,
                            landed,
                            chargers.stream()
                                    .filter(charger -> landed.distanceTo(charger.position())
                                            < (anywhere ? BEFORE_CHARGER : AT_CHARGER))
                                    .findFirst()
                                    .orElse(null));
                })
                // A pose that was merely beside its lane needs both signs; a lost one needs either.
                .filter(match -> {
                    boolean placed = !level.planStarts(match.landed, settings).isEmpty();
                    return anywhere ? placed || match.charger != null : placed && match.charger != null;
                })
                .min(Comparator.comparing(match -> match.charger == null));
    }
}
