package io.github.navlab.nav2;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Follows the planner's and the controller's failures through a log, to name the one that a recovery answers. A server
 * first logs a reason and then gives up, often in vaguer words, so giving up takes the reason before it. With a
 * {@code failure_tolerance}, a controller also warns of failures from which it recovers by itself.
 */
final class FailureTracker {
    static final String NO_PLAN = "no plan";
    static final String NO_PROGRESS = "no progress";
    static final String NO_CONTROL = "no control";
    static final String NO_TRANSFORM = "no transform";
    static final String UNKNOWN = "unknown";

    /** A cause, with the number and the message of the line that states it; 0 and empty for {@link #NONE}. */
    record Failure(String cause, long line, String message) {}

    static final Failure NONE = new Failure(UNKNOWN, 0, "");

    private static final List<String> OF_HUMBLES_PLANNER =
            List.of("failed to plan calculation", "failed to plan through");
    private static final List<String> OF_PLANNER = List.of("ailed to plan ", "ailed to generate a valid");
    private static final List<String> OF_CONTROLLER = List.of(
            "detected collision ahead", // RPP and the rotation shim
            "Optimizer fail to compute path", // MPPI
            "Could not find a legal trajectory", // DWB
            "No valid trajectories out of", // DWB
            "plan has 0 poses",
            "plan with zero length",
            "Costmap timed out");
    private static final List<String> TF_OF_PLANNER =
            List.of("Could not transform the start or goal", "Unable to get start pose", "Unable to transform poses");
    private static final List<String> TF_OF_CONTROLLER = List.of(
            "Unable to transform ",
            "Failed to transform ",
            "Failed to obtain robot pose",
            "Could not transform the global plan");

    /** What the helpers that look up a transform log. The caller may still go on. */
    private static final List<String> TF_LOOKUP =
            List.of("Transform data too old", "Error looking up ", "Exception in transformPose");

    private static final Pattern CONTROLLER = Pattern.compile("(?i)controller|dwb|mppi|pursuit");
    private static final Pattern LOOKING_UP =
            Pattern.compile("(?i)controller|planner|mppi|tf_help|transformPose|getCurrentPose");

    /** A warning that is older than this when a server gives up was not its reason. */
    private static final double FORGOTTEN_SECONDS = 10;

    /** A warning in unknown words does not replace a known failure that is this recent. */
    private static final double SAME_TROUBLE_SECONDS = 1;

    private enum Weight {
        /** The server gives up. */
        FATAL,
        /** A failure after which the server may go on. */
        TOLERABLE,
        /** Any other warning or error. It counts only if the server then gives up. */
        UNKNOWN_WORDS
    }

    /** What a server has complained of in its present attempt. */
    private record Reason(Failure failure, double time, Weight weight) {
        boolean isFatal() {
            return weight == Weight.FATAL;
        }
    }

    private @Nullable Reason ofPlanner;
    private @Nullable Reason ofController;
    private Failure latest = NONE;
    private Failure unansweredPlan = NONE;
    private boolean latestIsPlanners;
    private boolean answered = true;
    boolean sawHumblesPlanner;

    /** The last failure of any goal. */
    Failure lastOfAll = NONE;

    /** Takes a line, and says whether it is about a failure. */
    boolean note(LogLine line) {
        boolean known = noteReason(line);
        if (line.has("Aborting handle")) {
            if (line.has("[follow_path]")) {
                controllerGivesUp(line);
                ofController = null;
            } else if (line.has("[compute_path_")) {
                blame(reasonOr(ofPlanner, NO_PLAN, line), true);
                ofPlanner = null;
            }
            return true;
        }
        return known;
    }

    /** The cause of a recovery that starts now. */
    Failure answer(LogLine recovery) {
        if (latestIsPlanners) {
            unansweredPlan = NONE;
        } else if (!unansweredPlan.equals(NONE) && recovery.has("global_costmap")) {
            // The two servers run side by side, and each has its own costmap cleared.
            Failure plan = unansweredPlan;
            unansweredPlan = NONE;
            return plan;
        }
        if (answered
                && ofController != null
                && ofController.weight == Weight.TOLERABLE
                && isRecent(ofController, recovery)) {
            blame(ofController.failure, false);
        }
        answered = true;
        ofPlanner = null;
        ofController = null;
        return latest;
    }

    /** A goal starts or ends. */
    void forget() {
        latest = NONE;
        unansweredPlan = NONE;
        latestIsPlanners = false;
        answered = true;
        ofPlanner = null;
        ofController = null;
    }

    private boolean noteReason(LogLine line) {
        if (line.hasAny(OF_PLANNER) || (line.hasAny(TF_OF_PLANNER) && line.mayBeFrom(LOOKING_UP))) {
            sawHumblesPlanner |= line.hasAny(OF_HUMBLES_PLANNER);
            planner(line.hasAny(TF_OF_PLANNER) ? NO_TRANSFORM : NO_PLAN, line);
        } else if (line.has("ailed to make progress")) {
            controller(NO_PROGRESS, line, false);
        } else if (line.has("patience exceeded")) {
            controllerGivesUp(line);
        } else if (line.hasAny(OF_CONTROLLER)) {
            if (line.text().contains("planner_server]")) {
                planner(NO_PLAN, line);
            } else {
                controller(NO_CONTROL, line, line.isWarning());
            }
        } else if (line.hasAny(TF_OF_CONTROLLER) && line.mayBeFrom(CONTROLLER)) {
            controller(NO_TRANSFORM, line, line.isWarning());
        } else if (line.hasAny(TF_LOOKUP) && line.mayBeFrom(LOOKING_UP)) {
            Reason lookup = reason(NO_TRANSFORM, line, true);
            ofPlanner = ofPlanner == null || !ofPlanner.isFatal() ? lookup : ofPlanner;
            boolean mayBeControllers = !line.text().contains("planner_server");
            ofController =
                    mayBeControllers && (ofController == null || !ofController.isFatal()) ? lookup : ofController;
        } else if (line.has("Path is empty") && latestIsPlanners && line.mayBeFrom(CONTROLLER)) {
            // The tree has handed on the empty result of the planner's failure.
            ofController = new Reason(latest, line.time(), Weight.FATAL);
        } else if (line.has("begin computing control effort")) {
            ofController = null;
        } else {
            return notePluginsOwnWords(line);
        }
        return true;
    }

    /** The controller server logs any plugin's exception. */
    private boolean notePluginsOwnWords(LogLine line) {
        boolean complains =
                line.text().startsWith("controller_server]: ", line.start() - "controller_server]: ".length())
                        && (line.isWarning() || line.text().contains("ERROR"))
                        && !line.has("loop missed")
                        && !line.has("[ActionServer]");
        boolean explained = ofController != null
                && (ofController.isFatal()
                        || (ofController.weight == Weight.TOLERABLE
                                && line.isWarning()
                                && line.time() - ofController.time <= SAME_TROUBLE_SECONDS));
        if (complains && !explained) {
            ofController = new Reason(failure(NO_CONTROL, line), line.time(), Weight.UNKNOWN_WORDS);
        }
        return complains;
    }

    private void planner(String cause, LogLine line) {
        ofPlanner = reason(cause, line, false);
        blame(ofPlanner.failure, true);
    }

    private void controller(String cause, LogLine line, boolean tolerated) {
        ofController = reason(cause, line, tolerated);
        if (!tolerated) {
            blame(ofController.failure, false);
        }
    }

    private void controllerGivesUp(LogLine line) {
        ofController = new Reason(reasonOr(ofController, NO_CONTROL, line), line.time(), Weight.FATAL);
        blame(ofController.failure, false);
    }

    private void blame(Failure failure, boolean planners) {
        lastOfAll = failure;
        latest = failure;
        latestIsPlanners = planners;
        unansweredPlan = planners ? failure : unansweredPlan;
        answered = false;
    }

    private static Failure reasonOr(@Nullable Reason reason, String cause, LogLine line) {
        return reason != null && isRecent(reason, line) ? reason.failure : failure(cause, line);
    }

    private static boolean isRecent(Reason reason, LogLine now) {
        return reason.isFatal() || !(now.time() - reason.time > FORGOTTEN_SECONDS);
    }

    private static Reason reason(String cause, LogLine line, boolean tolerated) {
        return new Reason(failure(cause, line), line.time(), tolerated ? Weight.TOLERABLE : Weight.FATAL);
    }

    private static Failure failure(String cause, LogLine line) {
        return new Failure(cause, line.number(), line.message());
    }
}
