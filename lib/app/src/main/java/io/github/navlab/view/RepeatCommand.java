package io.github.navlab.view;

import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.OutputFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The command that repeats a report, with each path in it, and in the report's text, cut to its {@link PathEndings
 * ending}.
 *
 * @hidden
 */
public final class RepeatCommand {
    /** The command that repeats the running notebook. The kernel sets this once, when it starts. */
    public static volatile Supplier<List<String>> ofNotebook = List::of;

    /** A path inside a word such as {@code --map=PATH} or {@code PATH:/topic}. */
    private record Mention(String before, String typed, String after, Path path) {}

    private final Set<Path> inputsAndFolders = new HashSet<>();
    private final List<String> words = new ArrayList<>();
    private final Map<String, String> shortForms = new HashMap<>();
    private final PathEndings endings;
    private final Path report;
    private final Pattern paths;

    RepeatCommand(List<String> command, List<Path> inputs, Path report) {
        this.report = absolute(report);
        List<Path> files = inputs.stream().map(RepeatCommand::absolute).toList();
        for (Path file : files) {
            Stream.iterate(file, place -> place.getParent() != null, Path::getParent)
                    .forEach(inputsAndFolders::add);
        }
        List<Optional<Mention>> mentions = command.stream()
                .map(word -> mention(word, found -> inputsAndFolders.contains(found.path))
                        .or(() -> mention(word, this::isOtherFile)))
                .toList();
        Set<Path> named = new LinkedHashSet<>();
        mentions.forEach(mention -> mention.ifPresent(found -> named.add(found.path)));
        // A command may write into the current folder under a name of its own choice, which no input may then have.
        Path here = absolute(Path.of(""));
        OutputFiles.pending().stream()
                .filter(output -> here.equals(output.getParent()))
                .forEach(named::add);
        endings = new PathEndings(files, named);
        for (int i = 0; i < command.size(); i++) {
            words.add(mentions.get(i).map(this::shortened).orElse(command.get(i)));
        }
        // A file in a named folder is shortened along with that folder.
        inputs.stream()
                .filter(input -> named.stream().noneMatch(absolute(input)::startsWith))
                .forEach(input -> remember(input.toString(), absolute(input)));
        mentions.forEach(mention -> mention.ifPresent(found -> remember(found.typed, found.path)));
        PathEndings.ownHomes().forEach(home -> shortForms.putIfAbsent(home.toString(), "~"));
        paths = Pattern.compile(Stream.concat(
                        shortForms.keySet().stream()
                                .sorted(Comparator.comparingInt(String::length).reversed())
                                .map(Pattern::quote),
                        Stream.of("/(?:home|Users)/[\\w.-]+"))
                .collect(Collectors.joining("|", "(?<![\\w./-])(?:", ")(?![\\w-])")));
    }

    static Path absolute(Path file) {
        return InputFiles.path(file.toString()).toAbsolutePath().normalize();
    }

    /** The name under which the report lists this input. */
    String nameOf(Path input) {
        return endings.of(absolute(input));
    }

    /** The text with each known path cut to its ending, and a tilde for any other mention of a home folder. */
    String withoutFolders(String text) {
        return paths.matcher(text)
                .replaceAll(path -> Matcher.quoteReplacement(shortForms.getOrDefault(path.group(), "~")));
    }

    /** The command, quoted for a shell. */
    @Override
    public String toString() {
        return words.stream()
                .map(word -> word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
    }

    private void remember(String typed, Path path) {
        String ending = endings.of(path);
        shortForms.put(path.toString(), ending);
        if (typed.contains("/")) {
            shortForms.put(typed, ending);
        }
        // A result may tell two files apart by their real endings, with the name of a home folder in them.
        int names = Path.of(ending).getNameCount();
        shortForms.put(
                path.subpath(path.getNameCount() - names, path.getNameCount()).toString(), ending);
    }

    private String shortened(Mention mention) {
        String ending = endings.of(mention.path);
        // A name such as "bag" or "-x" would be read as a format or an option.
        boolean mistakable = !ending.equals(mention.typed) && ending.matches("(?s)\\w+|[-@~].*");
        return mention.before
                + (mistakable ? "./" : "")
                + ending
                + (mention.typed.endsWith("/") ? "/" : "")
                + mention.after;
    }

    /** An output or the notebook. A topic also has slashes, but no folder on the disk; a device keeps its name. */
    private boolean isOtherFile(Mention mention) {
        Path folder = mention.path.getParent();
        if (folder == null || mention.path.startsWith("/dev") || mention.path.startsWith("/proc")) {
            return false;
        }
        return mention.path.equals(report)
                || (mention.typed.matches("(?s).*/.*|.*\\.[A-Za-z]\\w*")
                        && (Files.exists(mention.path) || (folder.getNameCount() > 0 && Files.isDirectory(folder))));
    }

    private static Optional<Mention> mention(String word, Predicate<Mention> wanted) {
        int[] starts = IntStream.iterate(word.length(), i -> i >= 0, i -> i - 1)
                .filter(i -> i == 0 || word.charAt(i - 1) == '=')
                .toArray();
        for (int start : starts) {
            for (int end = word.length(); end > start; end = word.lastIndexOf(':', end - 1)) {
                String typed = word.substring(start, end);
                try {
                    Path path = absolute(InputFiles.path(typed));
                    Mention mention = new Mention(word.substring(0, start), typed, word.substring(end), path);
                    if (wanted.test(mention)) {
                        return Optional.of(mention);
                    }
                } catch (InputException notAFileName) {
                    return Optional.empty();
                }
            }
        }
        return Optional.empty();
    }
}
