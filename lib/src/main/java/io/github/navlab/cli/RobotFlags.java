package io.github.navlab.cli;

import io.github.navlab.costmap.DecayAssumptions;
import io.github.navlab.costmap.DepthCamera;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** What the decay trade-off must be told about the robot, since no parameter file holds it. */
final class RobotFlags {
    private static final DecayAssumptions USUAL = DecayAssumptions.defaults();

    @Option(names = "--speed", paramLabel = "M/S", description = "The robot's speed in a go-around (${DEFAULT-VALUE}).")
    double speed = USUAL.speed();

    @Option(names = "--pause", paramLabel = "S", description = "Time lost to turning and planning (${DEFAULT-VALUE}).")
    double pause = USUAL.pause();

    @Option(
            names = "--patience",
            paramLabel = "S",
            description = "How long a passer-by may block the way (${DEFAULT-VALUE}).")
    double patience = USUAL.patience();

    @Option(
            names = "--obstacle-height",
            paramLabel = "M",
            description = "The low obstacle's height (${DEFAULT-VALUE}).")
    double obstacleHeight = USUAL.obstacleHeight();

    @Option(
            names = "--camera-mount",
            split = ",",
            hideParamSyntax = true,
            paramLabel = "X,Y,Z",
            description = "Metres ahead, left and up (0.05,0,0.1).")
    List<Double> mount = new ArrayList<>();

    @Option(names = "--camera-pitch-deg", paramLabel = "DEG", description = "Its downward tilt (${DEFAULT-VALUE}).")
    double pitch = Math.toDegrees(USUAL.camera().pitch());

    @Option(
            names = "--camera-fov-deg",
            split = ",",
            hideParamSyntax = true,
            paramLabel = "H,V",
            description = "Its true view, as full angles (60,40).")
    List<Double> view = new ArrayList<>();

    @Option(
            names = "--camera-range",
            split = ",",
            hideParamSyntax = true,
            paramLabel = "MIN,MAX",
            description = "Its range in metres (0.25,1.2).")
    List<Double> range = new ArrayList<>();

    @Option(names = "--camera-rate", paramLabel = "HZ", description = "Its clouds a second (${DEFAULT-VALUE}).")
    double rate = USUAL.camera().rate();

    @Option(
            names = "--camera-pixels",
            split = ",",
            hideParamSyntax = true,
            paramLabel = "W,H",
            description = "Its cloud's columns and rows (64,48).")
    List<Integer> pixels = new ArrayList<>();

    DecayAssumptions assumptions() {
        DepthCamera camera = USUAL.camera().withRate(rate).withPitch(Math.toRadians(pitch));
        if (given(mount, 3, "--camera-mount", "0.05,0,0.1")) {
            camera = camera.withMount(mount.get(0), mount.get(1), mount.get(2));
        }
        if (given(view, 2, "--camera-fov-deg", "87,58")) {
            if (view.stream().anyMatch(degrees -> degrees <= Math.PI || degrees >= 180)) {
                throw new InputException("--camera-fov-deg takes degrees above 3.14 and below 180, as in 87,58.");
            }
            camera = camera.withFieldOfView(Math.toRadians(view.get(0)), Math.toRadians(view.get(1)));
        }
        if (given(range, 2, "--camera-range", "0.25,1.2")) {
            camera = camera.withRange(range.get(0), range.get(1));
        }
        if (given(pixels, 2, "--camera-pixels", "320,240")) {
            camera = camera.withPixels(pixels.get(0), pixels.get(1));
        }
        return USUAL.withCamera(camera)
                .withSpeed(speed)
                .withPause(pause)
                .withPatience(patience)
                .withObstacleHeight(obstacleHeight);
    }

    static Json json(DecayAssumptions assumed) {
        DepthCamera camera = assumed.camera();
        Vector3 mount = camera.mount();
        return new Json()
                .put("speed", assumed.speed())
                .put("pause", assumed.pause())
                .put("patience", assumed.patience())
                .put("obstacleHeight", assumed.obstacleHeight())
                .put("cameraMount", List.of(mount.x(), mount.y(), mount.z()))
                .put("cameraPitchDeg", Math.toDegrees(camera.pitch()))
                .put(
                        "cameraFovDeg",
                        List.of(
                                Math.toDegrees(camera.horizontalFieldOfView()),
                                Math.toDegrees(camera.verticalFieldOfView())))
                .put("cameraRange", List.of(camera.minRange(), camera.maxRange()))
                .put("cameraRate", camera.rate());
    }

    private static boolean given(List<?> numbers, int count, String option, String example) {
        if (!numbers.isEmpty() && numbers.size() != count) {
            throw new InputException(
                    option + " takes " + count + " numbers with commas between, as in " + example + ".");
        }
        return !numbers.isEmpty();
    }
}
