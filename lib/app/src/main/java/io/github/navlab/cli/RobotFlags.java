package io.github.navlab.cli;

import io.github.navlab.costmap.Block;
import io.github.navlab.costmap.DecayAssumptions;
import io.github.navlab.costmap.DepthCamera;
import io.github.navlab.costmap.PlanarLidar;
import io.github.navlab.costmap.RangeSensor;
import io.github.navlab.costmap.Ranging;
import io.github.navlab.costmap.SpinningLidar;
import io.github.navlab.costmap.decay.AssumedSensors;
import io.github.navlab.costmap.decay.BenchTarget;
import io.github.navlab.costmap.decay.StudiedLayer;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.nav2.LayerChoice;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the decay studies can be told about the robot. Each flag that is given replaces a usual or a measured value. */
final class RobotFlags {
    @Option(names = "--speed", paramLabel = "M/S", description = "The robot's speed in a go-around (0.218).")
    @Nullable
    Double speed;

    @Option(names = "--pause", paramLabel = "S", description = "Time lost to turning and planning (${DEFAULT-VALUE}).")
    double pause = DecayAssumptions.defaults().pause();

    @Option(
            names = "--patience",
            paramLabel = "S",
            description = "How long a passer-by may block the way (${DEFAULT-VALUE}).")
    double patience = DecayAssumptions.defaults().patience();

    @Option(
            names = "--obstacle-height",
            paramLabel = "M",
            description = "The low obstacle's height (0.15, or more if the layer would not mark that).")
    @Nullable
    Double obstacleHeight;

    @Option(names = "--camera-mount", paramLabel = "X,Y,Z", description = "Metres ahead, left and up (0.05,0,0.1).")
    String cameraMount = "";

    @Option(names = "--camera-pitch-deg", paramLabel = "DEG", description = "The camera's downward tilt (0).")
    @Nullable
    Double cameraPitch;

    @Option(names = "--camera-fov-deg", paramLabel = "H,V", description = "Its true view, as full angles (60,40).")
    String cameraView = "";

    @Option(names = "--camera-range", paramLabel = "MIN,MAX", description = "Its range in metres (0.25,1.2).")
    String cameraRange = "";

    @Option(names = "--camera-rate", paramLabel = "HZ", description = "Its clouds a second (5).")
    @Nullable
    Double cameraRate;

    @Option(names = "--camera-pixels", paramLabel = "W,H", description = "Its cloud's columns and rows (64,48).")
    String cameraPixels = "";

    @Option(
            names = "--lidar-mount",
            paramLabel = "X,Y,Z",
            description = "Metres ahead, left and up, of a 2-D or 3-D lidar.")
    String lidarMount = "";

    @Option(
            names = "--lidar-arc-deg",
            paramLabel = "FROM,TO",
            description = "The lidar's arc, anticlockwise from ahead (-180,180).")
    String lidarArc = "";

    @Option(
            names = "--lidar-rings-deg",
            paramLabel = "LOW,HIGH",
            description = "A 3-D lidar's lowest and highest ring (-15,15).")
    String lidarRings = "";

    @Option(names = "--lidar-range", paramLabel = "MIN,MAX", description = "Its range in metres.")
    String lidarRange = "";

    @Option(names = "--lidar-rate", paramLabel = "HZ", description = "Its messages a second (10).")
    @Nullable
    Double lidarRate;

    /** For the trade-off. A camera flag asks for a camera, whatever the layer's sensor seems to be. */
    DecayAssumptions appliedTo(DecayAssumptions usual) {
        boolean camera = cameraPitch != null
                || cameraRate != null
                || !(cameraMount + cameraView + cameraRange + cameraPixels).isEmpty();
        return usual.withSensor(appliedTo(camera ? usual.camera() : usual.sensor()))
                .withSpeed(speed == null ? usual.speed() : speed)
                .withPause(pause)
                .withPatience(patience)
                .withObstacleHeight(obstacleHeight == null ? usual.obstacleHeight() : obstacleHeight);
    }

    /** For the live bench: the sensors that were measured or whose mount is given, by source. */
    Map<String, RangeSensor> sensors(LayerChoice choice, Map<String, RangeSensor> measured) {
        Block layer = new Block(StudiedLayer.withRealSources(choice.settings(), choice.layer()), choice.layer());
        Map<String, RangeSensor> sensors = new HashMap<>();
        for (Block source : layer.sources()) {
            RangeSensor sensor = measured.getOrDefault(source.name(), AssumedSensors.of(source, BenchTarget.USUAL));
            if (measured.containsKey(source.name())
                    || !(sensor instanceof DepthCamera ? cameraMount : lidarMount).isEmpty()) {
                sensors.put(source.name(), appliedTo(sensor));
            }
        }
        return sensors;
    }

    /** Whether a flag describes a lidar. */
    boolean hasLidar() {
        return lidarRate != null || !(lidarMount + lidarArc + lidarRings + lidarRange).isEmpty();
    }

    private RangeSensor appliedTo(RangeSensor sensor) {
        return sensor instanceof DepthCamera camera
                ? placed(viewing(camera), "--camera", cameraMount, cameraRange, cameraRate)
                : placed(viewing(sensor), "--lidar", lidarMount, lidarRange, lidarRate);
    }

    private static RangeSensor placed(
            RangeSensor sensor, String flag, String mount, String range, @Nullable Double rate) {
        Ranging ranging = Ranging.of(sensor).withRate(rate == null ? sensor.rate() : rate);
        if (!mount.isEmpty()) {
            double[] xyz = Typed.numbers(flag + "-mount", mount, "3 numbers, as in 0.05,0,0.1", 3, 3);
            ranging = ranging.withMount(new Vector3(xyz[0], xyz[1], xyz[2]));
        }
        if (!range.isEmpty()) {
            double[] metres = Typed.numbers(flag + "-range", range, "2 numbers, as in 0.25,1.2", 2, 2);
            ranging = ranging.withRange(metres[0], metres[1]);
        }
        return ranging.appliedTo(sensor);
    }

    private DepthCamera viewing(DepthCamera usual) {
        DepthCamera camera = cameraPitch == null ? usual : usual.withPitch(Math.toRadians(cameraPitch));
        if (!cameraView.isEmpty()) {
            double[] degrees = Typed.numbers("--camera-fov-deg", cameraView, "2 numbers, as in 87,58", 2, 2);
            if (Math.min(degrees[0], degrees[1]) <= Math.PI || Math.max(degrees[0], degrees[1]) >= 180) {
                throw Typed.misshapen("--camera-fov-deg", cameraView, "degrees above 3.14 and below 180, as in 87,58");
            }
            camera = camera.withFieldOfView(Math.toRadians(degrees[0]), Math.toRadians(degrees[1]));
        }
        if (!cameraPixels.isEmpty()) {
            double[] sides = Typed.numbers("--camera-pixels", cameraPixels, "2 numbers, as in 320,240", 2, 2);
            if (sides[0] != (int) sides[0] || sides[1] != (int) sides[1]) {
                throw Typed.misshapen("--camera-pixels", cameraPixels, "whole numbers");
            }
            camera = camera.withPixels((int) sides[0], (int) sides[1]);
        }
        return camera;
    }

    private RangeSensor viewing(RangeSensor usual) {
        RangeSensor lidar = usual;
        if (!lidarArc.isEmpty()) {
            double[] arc = angles("--lidar-arc-deg", lidarArc, 360);
            lidar = lidar instanceof PlanarLidar planar
                    ? planar.withArc(arc[0], arc[1])
                    : ((SpinningLidar) lidar).withArc(arc[0], arc[1]);
        }
        if (!lidarRings.isEmpty() && lidar instanceof SpinningLidar spinning) {
            double[] rings = angles("--lidar-rings-deg", lidarRings, 90);
            lidar = spinning.withRings(spinning.rings(), rings[0], rings[1]);
        }
        return lidar;
    }

    /** Two rising angles, in radians. */
    private static double[] angles(String flag, String text, int widest) {
        String shape = "2 rising angles within ±" + widest + " degrees, as in -15,15";
        double[] degrees = Typed.numbers(flag, text, shape, 2, 2);
        if (degrees[0] >= degrees[1] || degrees[0] < -widest || degrees[1] > widest || degrees[1] - degrees[0] > 360) {
            throw Typed.misshapen(flag, text, shape);
        }
        return new double[] {Math.toRadians(degrees[0]), Math.toRadians(degrees[1])};
    }
}
