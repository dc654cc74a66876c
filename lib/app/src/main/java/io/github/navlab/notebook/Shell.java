package io.github.navlab.notebook;

import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Progress;
import io.github.navlab.view.Display;
import io.github.navlab.view.Slider;
import io.github.navlab.view.Views;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import jdk.jshell.execution.LocalExecutionControl;
import jdk.jshell.spi.ExecutionControl;
import jdk.jshell.spi.ExecutionControlProvider;
import jdk.jshell.spi.ExecutionEnv;
import jdk.jshell.tool.JavaShellToolBuilder;
import org.jspecify.annotations.Nullable;
import org.knowm.xchart.internal.chartpart.Chart;

/**
 * JShell in this process, with values shown as readable text and charts saved to files.
 *
 * @hidden
 */
public final class Shell implements ExecutionControlProvider {
    static final String ENGINE = "navlab";

    /** JShell cuts longer values short. */
    private static final int LONGEST_VALUE = 1000;

    private static volatile @Nullable Method statement;
    private static volatile boolean interactive;

    /** The arguments are the file of imports and, optionally, a script. */
    public static void main(String[] args) throws Exception {
        Progress.reportTo(System.err::println);
        try {
            if (args.length > 2) {
                throw new InputException("shell takes one script at most. See navlab shell --help.");
            }
            if (args.length == 2) {
                System.exit(Script.run(Path.of(args[0]), InputFiles.existing(InputFiles.path(args[1]))));
            }
        } catch (InputException e) {
            System.err.println("navlab: " + e.getMessage());
            System.exit(2);
        }
        interactive = true;
        System.exit(JavaShellToolBuilder.builder()
                .persistence(new HashMap<>())
                .start(
                        "--execution",
                        ENGINE,
                        "--class-path",
                        System.getProperty("java.class.path"),
                        "--startup",
                        "DEFAULT",
                        "--startup",
                        args[0]));
    }

    @Override
    public String name() {
        return ENGINE;
    }

    @Override
    public ExecutionControl generate(ExecutionEnv environment, Map<String, String> parameters) {
        // JShell hands out only a value's text, so each statement is run through show, which sees the value itself.
        return new LocalExecutionControl() {
            @Override
            protected String invoke(Method compiled) throws Exception {
                statement = compiled;
                return super.invoke(Shell.class.getMethod("show"));
            }
        };
    }

    /** Runs the current statement. Text comes back in a builder, which JShell prints without quotes or escapes. */
    public static StringBuilder show() throws Throwable {
        try {
            Object value = Objects.requireNonNull(statement).invoke(null);
            Object still = value instanceof Slider slider ? slider.still() : value;
            String saved = still instanceof Chart<?, ?> chart ? "\nSaved as " + Views.save(chart, freeName()) : "";
            String text = Display.text(value) + saved;
            if (interactive && text.length() > LONGEST_VALUE) {
                System.out.println(text);
                return new StringBuilder("(above)");
            }
            return new StringBuilder(text);
        } catch (InvocationTargetException e) {
            Throwable cause = Objects.requireNonNull(e.getCause());
            if (cause instanceof InputException || cause instanceof OutOfMemoryError) {
                String message = String.valueOf(cause.getMessage());
                InputException plain =
                        new InputException(Errors.heapAdvice(message).orElse(message));
                plain.setStackTrace(new StackTraceElement[0]);
                throw plain;
            }
            throw cause;
        }
    }

    private static String freeName() {
        int number = 1;
        while (Files.exists(Path.of("navlab-chart-" + number + ".png"))) {
            number++;
        }
        return "navlab-chart-" + number + ".png";
    }
}
