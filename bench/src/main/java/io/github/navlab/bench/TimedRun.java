package io.github.navlab.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** One whole process: its wall time, its peak resident memory as GNU time reports it, and what it printed. */
record TimedRun(int exit, double seconds, double megabytes, String out, String err) {
    static final String NAVLAB = System.getProperty("navlab.command", "navlab");

    /** A file of the checkout's {@code data} folder. */
    static Path sample(String name) {
        return Path.of(NAVLAB).resolveSibling("data").resolve(name);
    }

    /** The words of a navlab command, in which {@code @name} stands for a sample. */
    static List<String> navlab(String command) {
        return Stream.concat(
                        Stream.of(NAVLAB),
                        Stream.of(command.split(" "))
                                .map(word -> word.startsWith("@")
                                        ? sample(word.substring(1)).toString()
                                        : word))
                .toList();
    }

    static TimedRun of(Path folder, List<String> command) throws IOException, InterruptedException {
        Path memory = folder.resolve("memory.log");
        Path out = folder.resolve("out.log");
        Path err = folder.resolve("err.log");
        List<String> timed = new ArrayList<>(List.of("time", "-q", "-f", "%M", "-o", memory.toString()));
        timed.addAll(command);
        long start = System.nanoTime();
        int exit = new ProcessBuilder(timed)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start()
                .waitFor();
        double seconds = (System.nanoTime() - start) / 1e9;
        if (exit == 127) {
            throw new IOException(command.get(0) + " is not on the PATH.");
        }
        double megabytes = Double.parseDouble(Files.readString(memory).strip()) / 1024;
        return new TimedRun(exit, seconds, megabytes, Files.readString(out), Files.readString(err));
    }

    /** The run of median time among several, each of which must succeed. */
    static TimedRun median(int count, Path folder, List<String> command) throws IOException, InterruptedException {
        List<TimedRun> runs = new ArrayList<>();
        while (runs.size() < count) {
            TimedRun run = of(folder, command);
            if (run.exit != 0) {
                throw new IOException(command + " failed: " + run.out + run.err);
            }
            runs.add(run);
        }
        runs.sort(Comparator.comparingDouble(TimedRun::seconds));
        return runs.get(count / 2);
    }
}
