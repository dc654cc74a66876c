package io.github.navlab.notebook;

import io.github.navlab.view.Display;
import io.github.navlab.view.Figure;
import io.github.navlab.view.Views;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import jdk.jshell.JShell;
import jdk.jshell.Snippet;

/** Brings a new kernel's first chart sooner. */
final class WarmStart {
    static final String TYPICAL_CELL = """
            var truth = Trajectory.read(sample("warehouse_truth.tum"));
            var ate = Ate.of(truth, Trajectory.read(sample("warehouse_slam.tum")), Alignment.RIGID);
            List.of(ate, table(ate), plot(ate), slider("x", range(0, 0, 1), x -> Figure.map("x = " + x)))
            """;

    /** JShell files a snippet under its first import, which a user's equal import would replace. Nobody types this one. */
    private static final String UNIQUE_IMPORT = "import static java.lang.Runnable.*;\n";

    private WarmStart() {}

    /** Loads the fonts and the chart classes on another core, while the compiler starts. */
    static void drawInBackground() {
        Thread painter = new Thread(() -> {
            double[] values = {0, 1};
            Display.bundle(
                    Figure.of("title", "x", "y").line("line", values, values).size(300, 200));
            Views.plotNames(values);
        });
        painter.setDaemon(true);
        painter.start();
    }

    /**
     * Runs all imports of these scripts as one snippet, since each snippet costs a run of the compiler. Returns the rest
     * of the scripts.
     */
    static String runImports(JShell shell, List<String> scripts) {
        Map<Boolean, String> parts = scripts.stream()
                .flatMap(String::lines)
                .collect(Collectors.partitioningBy(line -> line.startsWith("import "), Collectors.joining("\n")));
        boolean accepted = shell.eval(UNIQUE_IMPORT + parts.get(true)).stream()
                .allMatch(event -> event.status() == Snippet.Status.VALID);
        // One by one, the import that fails is named.
        return (accepted ? "" : parts.get(true) + "\n") + parts.get(false);
    }
}
