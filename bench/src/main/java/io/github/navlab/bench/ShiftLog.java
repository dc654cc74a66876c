package io.github.navlab.bench;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import io.github.navlab.io.Text;
import io.github.navlab.lanes.Lane;
import io.github.navlab.lanes.NavGraph;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * One shift on the airport terminal, whole process: 20 robots at 10 Hz for 8 hours, parked a third of the time. It needs
 * 300 MB of temporary disk. Peak memory is read from {@code /proc}, so it shows on Linux only.
 */
public final class ShiftLog {
    private static final int ROBOTS = 20;
    private static final int TICKS = 8 * 3600 * 10;
    private static final double METRES_A_TICK = 0.05;

    private ShiftLog() {}

    /** With a file name, it only writes the log there. */
    public static void main(String[] args) throws IOException, InterruptedException {
        if (args.length > 0) {
            write(Path.of(args[0]));
            return;
        }
        Path log = Files.createTempFile("navlab-shift", ".csv");
        try {
            write(log);
            System.out.println(
                    Text.format("| %,d poses | Seconds | Peak memory (MiB) |\n|---|---|---|", ROBOTS * TICKS));
            run("Summary", log);
            run("JSON without poses", log, "--json", "--brief");
            run("JSON with every pose", log, "--json");
        } finally {
            Files.delete(log);
        }
    }

    private static void run(String label, Path log, String... options) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of(
                System.getProperty("navlab.command"),
                "locate",
                LaneSites.airportFile().toString(),
                "--graph-index=" + LaneSites.AIRPORT_GRAPH,
                "--poses=" + log));
        words.addAll(List.of(options));
        long start = System.nanoTime();
        Process process = new ProcessBuilder(words)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        long peak = 0;
        while (!process.waitFor(20, TimeUnit.MILLISECONDS)) {
            peak = Math.max(peak, peakKibibytes(process));
        }
        if (process.exitValue() != 0) {
            throw new IllegalStateException(words + " failed.");
        }
        System.out.println(Text.format("| %s | %.1f | %d |", label, (System.nanoTime() - start) / 1e9, peak >> 10));
    }

    private static long peakKibibytes(Process process) {
        try {
            return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                    .filter(line -> line.startsWith("VmHWM"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        } catch (IOException endedOrNotLinux) {
            return 0;
        }
    }

    private static void write(Path file) throws IOException {
        NavGraph graph = LaneSites.airport();
        Map<Integer, List<Lane>> leaving = graph.lanes().stream()
                .collect(Collectors.groupingBy(lane -> lane.entry().index()));
        Random random = new Random(1);
        Lane[] lanes = random.ints(ROBOTS, 0, graph.lanes().size())
                .mapToObj(graph::lane)
                .toArray(Lane[]::new);
        double[] along = new double[ROBOTS];
        try (BufferedWriter out = Files.newBufferedWriter(file)) {
            out.write("time,robot,map,x,y,yaw\n");
            for (int tick = 0; tick < TICKS; tick++) {
                for (int robot = 0; robot < ROBOTS; robot++) {
                    along[robot] += (tick / 6000 + robot) % 3 == 0 ? 0 : METRES_A_TICK;
                    while (along[robot] >= lanes[robot].length()) {
                        along[robot] -= lanes[robot].length();
                        List<Lane> next =
                                leaving.getOrDefault(lanes[robot].exit().index(), graph.lanes());
                        lanes[robot] = next.get(random.nextInt(next.size()));
                    }
                    Segment lane = lanes[robot].segment();
                    Point at = lane.at(along[robot] / lane.length());
                    Point heading = lane.end().minus(lane.start());
                    double swerve = 0.5 * Math.pow(Math.sin(tick / 400.0 + robot), 40);
                    out.write((1_700_000_000 + tick / 10) + "." + tick % 10 + ",robot" + robot + ",L1,"
                            + rounded(at.x() + 0.04 * random.nextGaussian()) + ","
                            + rounded(at.y() + swerve + 0.04 * random.nextGaussian()) + ","
                            + rounded(Math.atan2(heading.y(), heading.x())) + "\n");
                }
            }
        }
    }

    private static double rounded(double value) {
        return Math.rint(value * 1e4) / 1e4;
    }
}
