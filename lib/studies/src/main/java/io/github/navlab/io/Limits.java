package io.github.navlab.io;

/** Sizes past which input is refused. Each stands well above real use, and is listed in docs/limits.md. */
public final class Limits {
    // Text, YAML and XML

    public static final int LINE_CHARACTERS = 16 << 20;
    public static final int ROW_CHARACTERS = 100_000;
    public static final int TABLE_ROWS = 50_000_000;
    public static final int DOCUMENT_BYTES = 32 << 20;
    public static final int NESTING = 64;
    public static final int YAML_NODES = 3_000_000;

    // Trajectories

    /** Pairs of one RPE; only all pairs by angle can have more pairs than poses. */
    public static final int POSE_PAIRS = 20_000_000;
    /** Poses for RPE over all pairs by angle, whose work grows with their square. */
    public static final int POSES_PAIRED_BY_ANGLE = 100_000;
    /** Runs expected of one algorithm on one sequence. */
    public static final int COMPARED_RUNS = 10_000;

    // Recordings

    /** One message of a recording that is decoded. Messages of other topics may have any size. */
    public static final int MESSAGE_BYTES = 64 << 20;
    /** The fields of a message definition, with those of its nested types. */
    public static final int MESSAGE_FIELDS = 10_000;
    /** One compressed chunk of a recording, once unpacked. */
    public static final int CHUNK_BYTES = 1 << 30;
    /** A recording that was compressed as a whole file, once unpacked into a temporary one. */
    public static final long UNPACKED_FILE_BYTES = 64L << 30;
    /** Pairs of parent and child frames in a recording. */
    public static final int TF_LINKS = 20_000;
    /** The names of a link's two frames together. */
    public static final int TF_NAME_CHARACTERS = 1_000;
    /** Samples of a TF chain beyond the number of its transforms: a day at 10 Hz. */
    public static final int TF_SAMPLES = 864_000;

    // Lanes

    /** How far from the origin a waypoint or a logged pose may lie, along each axis. */
    public static final long COORDINATE = 1_000_000_000;
    /** Different pairs of robot and level in one pose log. */
    public static final int LOG_TRACKS = 10_000;
    /** Pairs of reference coordinates for one level. */
    public static final int REFERENCE_PAIRS = 1_000;

    // Maps and costmaps

    /** Cells of a map or a costmap: 700 m square at 5 cm. */
    public static final int GRID_CELLS = 200_000_000;
    /** Pose errors tried on one leg of a route: 5 m in cells of 1 cm, in 16 directions. */
    public static final int CLOSURE_TRIALS = 10_000;

    public static final int SIMULATED_STEPS = 1_000_000;
    /** Costmap updates of one replay: 23 days at 5 Hz. */
    public static final int REPLAY_UPDATES = 10_000_000;
    /** Layers, filters and observation sources of one costmap, together. */
    public static final int COSTMAP_BLOCKS = 200;
    /** Marked voxels in one decaying layer. */
    public static final int LIVE_VOXELS = 20_000_000;
    /** Clouds that one observation source keeps, all of which each update reads again: a minute at 30 Hz. */
    public static final int BUFFERED_CLOUDS = 2_000;
    /** Pixels of a simulated camera, or beams of a simulated lidar. */
    public static final int SENSOR_RAYS = 4_000_000;
    /** Pixels of all the frames of one manoeuvre of the decay trade-off. */
    public static final int MANOEUVRE_RAYS = 50_000_000;
    /** The cells of the window in which the decay trade-off runs, times its updates a second. */
    public static final int TRADE_OFF_CELL_RATE = 10_000_000;

    // Nav2's files

    public static final int PARAMETER_NODES = 5_000;
    /** The full name of a node or a parameter. */
    public static final int PARAMETER_NAME_CHARACTERS = 1_000;
    /** Nodes of a behaviour tree, with its subtrees in place. */
    public static final int TREE_NODES = 10_000;
    /** Visits to them in one tick. */
    public static final int TREE_VISITS = 20_000;

    public static final int LOGGED_RECOVERIES = 2_000_000;
    public static final int RECOVERY_CLUSTERS = 20_000;

    private Limits() {}

    /** Refuses a {@code count} of {@code what} (a plural noun) above {@code limit}; {@code remedy} is a sentence. */
    public static void require(double count, long limit, String what, String remedy) {
        if (!(count <= limit)) {
            throw new InputException(
                    Text.format("%,.0f %s are more than the limit of %,d. %s", count, what, limit, remedy));
        }
    }

    /** The value, if it is finite and above zero. */
    public static double positive(double value, String name) {
        if (!(value > 0) || Double.isInfinite(value)) {
            throw new InputException(name + " must be a number above zero, not " + Text.number(value) + ".");
        }
        return value;
    }

    /** The value, if it is finite and not below zero. */
    public static double nonNegative(double value, String name) {
        if (!(value >= 0) || Double.isInfinite(value)) {
            throw new InputException(name + " must be a number, zero or more, not " + Text.number(value) + ".");
        }
        return value;
    }
}
