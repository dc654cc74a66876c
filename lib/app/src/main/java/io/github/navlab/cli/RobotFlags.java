package io.github.navlab.cli;

import io.github.navlab.costmap.DecayAssumptions;
import io.github.navlab.costmap.DepthCamera;
import io.github.navlab.geometry.Vector3;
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

    @Option(names = "--camera-mount", paramLabel = "X,Y,Z", description = "Metres ahead, left and up (0.05,0,0.1).")
    String mount = "";

    @Option(names = "--camera-pitch-deg", paramLabel = "DEG", description = "Its downward tilt (${DEFAULT-VALUE}).")
    double pitch = Math.toDegrees(USUAL.camera().pitch());

    @Option(names = "--camera-fov-deg", paramLabel = "H,V", description = "Its true view, as full angles (60,40).")
    String view = "";

    @Option(names = "--camera-range", paramLabel = "MIN,MAX", description = "Its range in metres (0.25,1.2).")
    String range = "";

    @Option(names = "--camera-rate", paramLabel = "HZ", description = "Its clouds a second (${DEFAULT-VALUE}).")
    double rate = USUAL.camera().rate();

    @Option(names = "--camera-pixels", paramLabel = "W,H", description = "Its cloud's columns and rows (64,48).")
    String pixels = "";

    DecayAssumptions assumptions() {
        DepthCamera camera = USUAL.camera().withRate(rate).withPitch(Math.toRadians(pitch));
        if (!mount.isEmpty()) {
            double[] xyz = Typed.numbers("--camera-mount", mount, "3 numbers, as in 0.05,0,0.1", 3, 3);
            camera = camera.withMount(xyz[0], xyz[1], xyz[2]);
        }
        if (!view.isEmpty()) {
            double[] degrees = Typed.numbers("--camera-fov-deg", view, "2 numbers, as in 87,58", 2, 2);
            if (Math.min(degrees[0], degrees[1]) <= Math.PI || Math.max(degrees[0], degrees[1]) >= 180) {
                throw Typed.misshapen("--camera-fov-deg", view, "degrees above 3.14 and below 180, as in 87,58");
            }
            camera = camera.withFieldOfView(Math.toRadians(degrees[0]), Math.toRadians(degrees[1]));
        }
        if (!range.isEmpty()) {
            double[] metres = Typed.numbers("--camera-range", range, "2 numbers, as in 0.25,1.2", 2, 2);
            camera = camera.withRange(metres[0], metres[1]);
        }
        if (!pixels.isEmpty()) {
            double[] sides = Typed.numbers("--camera-pixels", pixels, "2 numbers, as in 320,240", 2, 2);
            if (sides[0] != (int) sides[0] || sides[1] != (int) sides[1]) {
                throw Typed.misshapen("--camera-pixels", pixels, "whole numbers");
            }
            camera = camera.withPixels((int) sides[0], (int) sides[1]);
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
}
