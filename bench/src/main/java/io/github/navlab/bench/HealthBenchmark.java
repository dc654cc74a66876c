package io.github.navlab.bench;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.health.HealthOptions;
import io.github.navlab.health.LocalisationHealth;
import io.github.navlab.health.ScanFit;
import io.github.navlab.io.Text;
import io.github.navlab.recording.writing.Container;
import io.github.navlab.recording.writing.SimulatedRun;
import io.github.navlab.recording.writing.SimulatedSite;
import io.github.navlab.recording.writing.SimulatedSite.Drawing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * The accuracy and speed of {@code navlab health}, for a 360-beam laser at 10 Hz with 2 cm of noise and a third of its
 * returns from clutter. The localiser's error changes every 5 s, by up to 0.7 m along each axis and 10°. The argument
 * is the length of the timed runs in minutes (20).
 */
public final class HealthBenchmark {
    private static final PlanarPose TURNED = new PlanarPose(3.013, -1.007, 0.3);

    private HealthBenchmark() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        double minutes = args.length > 0 ? Double.parseDouble(args[0]) : 20;
        Path folder = Files.createTempDirectory("navlab-bench");
        try {
            System.out.println(
                    "| Site | Walls on the map | Scans with an offset | Median miss (mm) | 95% (mm) | Over 0.1 m"
                            + " | Median miss of yaw (°) |\n|---|---|---|---|---|---|---|");
            for (Drawing drawing : Drawing.values()) {
                accuracy("hall", SimulatedSite.hall(PlanarPose.ORIGIN), drawing, folder);
                accuracy("hall, turned 17°", SimulatedSite.hall(TURNED), drawing, folder);
                accuracy("empty room, turned 17°", new SimulatedSite(TURNED).box(-6, -4, 6, 4), drawing, folder);
                accuracy("corridor, turned 17°", new SimulatedSite(TURNED).box(-30, -4, 30, 4), drawing, folder);
            }
            System.out.println(
                    "\n| Run | Minutes | Time (s) | Times real time | Peak resident (MiB) |\n|---|---|---|---|---|");
            speed("localised", 0, minutes, folder);
            speed("lost, so every scan is searched", 3, minutes, folder);
        } finally {
            RandomRuns.delete(folder);
        }
    }

    private static PlanarPose offset(double time) {
        Random random = new Random(7919L * (long) (time / 5 + 1e-6) * 1_000_003);
        double size = random.nextDouble();
        return new PlanarPose(
                size * random.nextDouble(-0.7, 0.7),
                size * random.nextDouble(-0.7, 0.7),
                size * Math.toRadians(random.nextDouble(-10, 10)));
    }

    private static void accuracy(String name, SimulatedSite site, Drawing drawing, Path folder) throws IOException {
        SimulatedRun run = new SimulatedRun(site);
        run.seconds = 60;
        run.offset = HealthBenchmark::offset;
        List<ScanFit> all = LocalisationHealth.read(
                        run.write(Container.MCAP, folder, "run"),
                        HealthOptions.defaults().withMap(site.map(drawing, 0.05)))
                .scans();
        List<ScanFit> matched =
                all.stream().filter(scan -> scan.offset().isPresent()).toList();
        double[] misses = matched.stream()
                .mapToDouble(scan -> scan.offset()
                        .orElseThrow()
                        .position()
                        .distanceTo(offset(scan.time()).position()))
                .sorted()
                .toArray();
        double[] turns = matched.stream()
                .mapToDouble(scan -> Math.abs(
                        scan.offset().orElseThrow().yaw() - offset(scan.time()).yaw()))
                .sorted()
                .toArray();
        System.out.println(Text.format(
                "| %s | %s | %d of %d | %s |",
                name,
                drawing,
                matched.size(),
                all.size(),
                matched.isEmpty()
                        ? "- | - | - | -"
                        : Text.format(
                                "%.1f | %.1f | %d | %.2f",
                                1000 * misses[misses.length / 2],
                                1000 * misses[misses.length * 95 / 100],
                                Arrays.stream(misses).filter(miss -> miss > 0.1).count(),
                                Math.toDegrees(turns[turns.length / 2]))));
    }

    private static void speed(String name, double lostBy, double minutes, Path folder)
            throws IOException, InterruptedException {
        SimulatedSite site = SimulatedSite.hall(TURNED);
        SimulatedRun run = new SimulatedRun(site);
        run.seconds = 60 * minutes;
        run.offset = time -> new PlanarPose(lostBy, lostBy, 0).times(offset(time));
        Path file = run.write(Container.MCAP_ZSTD, folder, "long");
        Path map = site.map(Drawing.ROUGH, 0.05).write(folder.resolve("map.yaml"));
        TimedRun timed = TimedRun.median(
                1,
                folder,
                List.of(
                        "env",
                        "NAVLAB_HEAP=256m",
                        TimedRun.NAVLAB,
                        "health",
                        file.toString(),
                        "--map",
                        map.toString(),
                        "--json"));
        System.out.println(Text.format(
                "| %s | %.0f | %.2f | %.0f | %.0f |",
                name, minutes, timed.seconds(), run.seconds / timed.seconds(), timed.megabytes()));
    }
}
