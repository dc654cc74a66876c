package io.github.navlab.cli;

import io.github.navlab.costmap.Clearing;
import io.github.navlab.costmap.DecayAssumptions;
import io.github.navlab.costmap.DecayBench;
import io.github.navlab.costmap.DecayTradeOff;
import io.github.navlab.costmap.DecayTrial;
import io.github.navlab.costmap.DepthCamera;
import io.github.navlab.costmap.LiveBench;
import io.github.navlab.costmap.RangeSensor;
import io.github.navlab.costmap.Ranging;
import io.github.navlab.costmap.decay.AssumedSensors;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.nav2.LayerChoice;
import io.github.navlab.replay.MeasuredRobot;
import io.github.navlab.replay.MeasuredSensor;
import java.util.List;

/** The JSON of {@code decay}. */
final class DecayJson {
    private DecayJson() {}

    static Json put(Json json, DecayBench bench) {
        return json.put("outcome", bench.outcome())
                .put("cellsWhilePresent", bench.cellsWhilePresent())
                .put("clearedAfterSeconds", bench.clearedAfterSeconds())
                .put("watchedSeconds", bench.watchedSeconds())
                .put("causes", bench.causes());
    }

    static Json of(LayerChoice choice, LiveBench live) {
        return new Json()
                .put("costmap", choice.costmap())
                .put("layer", live.layer())
                .put("finding", live.finding())
                .put("openSpace", of(live.openSpace()))
                .put("wallBehind", of(live.wallBehind()))
                .put(
                        "worseCases",
                        live.worseCases().entrySet().stream()
                                .map(worse -> of(worse.getValue()).put("obstacle", worse.getKey())))
                .put("obstacle", of(live.obstacle()))
                .put("advice", live.advice())
                .put("advisedValues", live.advisedValues());
    }

    static Json of(DecayTradeOff study) {
        return new Json()
                .put("hasWindow", study.hasWindow())
                .put("shortestDecay", study.shortestDecay())
                .put("longestDecay", study.longestDecay())
                .put("trials", study.trials().stream().map(DecayJson::of))
                .put("assumed", of(study.assumptions()));
    }

    static Json of(MeasuredRobot robot) {
        return new Json()
                .put("speed", robot.speed())
                .put("sources", robot.measured().stream().map(DecayJson::of));
    }

    static List<Double> of(Vector3 place) {
        return List.of(place.x(), place.y(), place.z());
    }

    private static Json of(Clearing clearing) {
        return new Json().put("outcome", clearing.outcome()).put("clearedAfterSeconds", clearing.clearedAfterSeconds());
    }

    private static Json of(DecayTrial trial) {
        return new Json()
                .put("decay", trial.decay())
                .put("keepsObstacle", trial.keepsObstacle())
                .put("blockedSeconds", trial.blockedSeconds())
                .put("blockedArea", trial.blockedArea())
                .put("inflatedArea", trial.inflatedArea());
    }

    /** The keys that are named for the camera describe whichever sensor was simulated. */
    private static Json of(DecayAssumptions assumed) {
        RangeSensor sensor = assumed.sensor();
        Ranging ranging = Ranging.of(sensor);
        double down = Ranging.lookingDown(sensor);
        double up = Ranging.lookingUp(sensor);
        boolean camera = sensor instanceof DepthCamera;
        return new Json()
                .put("speed", assumed.speed())
                .put("pause", assumed.pause())
                .put("patience", assumed.patience())
                .put("obstacleHeight", assumed.obstacleHeight())
                .put("sensor", AssumedSensors.name(sensor))
                .put("cameraMount", of(ranging.mount()))
                .put("cameraPitchDeg", Math.toDegrees(camera ? assumed.camera().pitch() : (down - up) / 2))
                .put(
                        "cameraFovDeg",
                        degrees(Ranging.width(sensor), camera ? assumed.camera().verticalFieldOfView() : down + up))
                .put("cameraRange", List.of(ranging.near(), ranging.far()))
                .put("cameraRate", ranging.rate());
    }

    private static Json of(MeasuredSensor sensor) {
        return new Json()
                .put("name", sensor.source())
                .put("topic", sensor.topic())
                .put("messages", sensor.messages())
                .put("sensor", sensor.kind())
                .put("mount", of(sensor.mount()))
                .put("yawDeg", Math.toDegrees(sensor.yaw()))
                .put("pitchDeg", Math.toDegrees(sensor.pitch()))
                .put("fovDeg", degrees(sensor.horizontalView(), sensor.verticalView()))
                .put("range", List.of(sensor.minRange(), sensor.maxRange()))
                .put("rate", sensor.rate());
    }

    private static List<Double> degrees(double horizontal, double vertical) {
        return List.of(Math.toDegrees(horizontal), Math.toDegrees(vertical));
    }
}
