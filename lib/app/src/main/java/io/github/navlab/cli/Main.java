package io.github.navlab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Progress;
import io.github.navlab.io.Text;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Runs one command. Exit codes: 0 done, 1 a check failed, 2 bad input or usage, or output that could not be written. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Stdout stdout = new Stdout();
        PrintWriter out = new PrintWriter(stdout, false, UTF_8);
        PrintWriter err = new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        Progress.reportTo(err::println);
        // No option takes a date, and picocli would load a converter for every kind.
        System.setProperty("picocli.converters.excludes", "java.(sql|time).*");
        // It would also open every jar in search of Groovy.
        System.setProperty("picocli.disable.closures", "true");
        int code = run(args, out, err);
        System.exit(stdout.isComplete(err) ? code : 2);
    }

    static int run(String[] args, PrintWriter out, PrintWriter err) {
        InputFiles.forget();
        try {
            return dispatch(args, out, err);
        } catch (OutOfMemoryError e) {
            err.println("navlab: out of memory at " + (Runtime.getRuntime().maxMemory() >> 20)
                    + " MiB. Raise the limit with NAVLAB_HEAP, as in NAVLAB_HEAP=8g navlab ...");
            return 2;
        } finally {
            out.flush();
            err.flush();
        }
    }

    /** Only the named command is loaded, since picocli's reflection is a large part of a short run. */
    private static @Nullable Object command(String name) {
        return switch (name) {
            case "ape" -> new ApeCommand();
            case "rpe" -> new RpeCommand();
            case "traj" -> new TrajCommand();
            case "drift" -> new DriftCommand();
            case "compare" -> new CompareCommand();
            case "health" -> new HealthCommand();
            case "locate" -> new LocateCommand();
            case "decay" -> new DecayCommand();
            case "replay" -> new ReplayCommand();
            case "lint" -> new LintCommand();
            case "recoveries" -> new RecoveriesCommand();
            case "map" -> new MapCommand();
            default -> null;
        };
    }

    private static int dispatch(String[] args, PrintWriter out, PrintWriter err) {
        String name = args.length == 0 ? "" : args[0];
        if (name.equals("--version")) {
            out.println("navlab " + Main.class.getPackage().getImplementationVersion());
            return 0;
        }
        Object command = command(name);
        if (command == null) {
            err.println("navlab: there is no command " + Text.quote(name) + ". Run navlab --help for the list.");
            return 2;
        }
        CommandLine line = new CommandLine(command)
                .setCommandName("navlab " + name)
                .setOut(out)
                .setErr(err);
        line.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true).setOverwrittenOptionsAllowed(true);
        line.registerConverter(Path.class, InputFiles::path);
        line.registerConverter(double.class, Typed::number).registerConverter(Double.class, Typed::number);
        line.setParameterExceptionHandler((e, ignored) -> {
            String usage = e.getCommandLine().getCommandSpec().qualifiedName();
            err.println(
                    "navlab: " + Text.oneLine(String.valueOf(e.getMessage())).replaceFirst("\\.?$", ".") + " See "
                            + usage + " --help.");
            return 2;
        });
        line.setExecutionExceptionHandler((e, failed, parsed) -> {
            boolean expected = e instanceof IllegalArgumentException && e.getMessage() != null;
            String message = String.valueOf(e.getMessage());
            err.println("navlab: "
                    + (expected
                            ? failed.getCommand() instanceof Analysis analysis ? analysis.withFlags(message) : message
                            : "internal error (" + e + " at " + origin(e) + "). Please report it with your input."));
            return 2;
        });
        return line.execute(Arrays.copyOfRange(args, 1, args.length));
    }

    private static String origin(Exception e) {
        return Arrays.stream(e.getStackTrace())
                .map(Object::toString)
                .filter(frame -> frame.contains("navlab"))
                .findFirst()
                .orElse("?");
    }
}
