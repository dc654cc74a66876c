package io.github.navlab.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;

import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * The names under which a report shows files: the shortest endings of their paths that tell them apart, and never with
 * the name of a home folder. A file that is found through another, such as a map's image or a run in a folder, keeps
 * its place relative to that one. So the report's command works in any folder that holds the files under these names.
 */
final class PathEndings {
    /** Files that are shown relative to one folder. */
    private static final class Group {
        final List<Path> members = new ArrayList<>();
        Path base;

        Group(Path member) {
            members.add(member);
            base = parent(member);
        }
    }

    private final Map<Path, Group> groups = new LinkedHashMap<>();
    private final Map<Path, String> homeAliases = new HashMap<>();
    private final List<Path> ownHomes = ownHomes();

    /** All paths are absolute and normalised. {@code named} are the files and folders that the command names. */
    PathEndings(Collection<Path> inputs, Set<Path> named) {
        Stream.concat(named.stream(), inputs.stream()).forEach(path -> groups.computeIfAbsent(path, Group::new));
        List<Path> unnamed =
                inputs.stream().filter(file -> !named.contains(file)).toList();
        Set<Path> placed = new HashSet<>();
        for (Path document : List.copyOf(groups.keySet())) {
            String text = textIfItCanNameFiles(document);
            boolean isNotebook = document.toString().endsWith(".ipynb");
            // The command replaces the names in a notebook, but not those in a YAML file.
            for (Path file : text.isEmpty() ? List.<Path>of() : isNotebook ? unnamed : inputs) {
                boolean besideNotebook = isNotebook && file.startsWith(parent(document));
                if (!file.equals(document)
                        && (besideNotebook
                                || text.contains(
                                        parent(document).relativize(file).toString()))) {
                    join(document, file);
                    placed.add(file);
                }
            }
        }
        for (Path file : unnamed) {
            Stream.iterate(file.getParent(), folder -> folder != null, Path::getParent)
                    .filter(folder -> named.contains(folder) && !placed.contains(file))
                    .findFirst()
                    .ifPresent(folder -> join(folder, file));
        }
        while (lengthenWhereEqual()) {}
    }

    /** The home folders of whoever runs this. */
    static List<Path> ownHomes() {
        return Stream.of(System.getProperty("user.home"), System.getenv("HOME"))
                .filter(name -> name != null && name.matches("/.+"))
                .map(name -> Path.of(name).normalize())
                .toList();
    }

    /** The ending of one of the paths that were given. */
    String of(Path path) {
        Path place = group(path).base;
        StringJoiner ending = new StringJoiner("/");
        for (Path name : place.relativize(path)) {
            place = place.resolve(name);
            ending.add(
                    isHome(place)
                            ? homeAliases.computeIfAbsent(place, home -> "user" + (homeAliases.size() + 1))
                            : name.toString());
        }
        return ending.toString();
    }

    private Group group(Path path) {
        return groups.computeIfAbsent(path, Group::new);
    }

    private void join(Path owner, Path file) {
        Group kept = group(owner);
        Group other = group(file);
        if (kept != other) {
            while (!other.base.startsWith(kept.base)) {
                kept.base = parent(kept.base);
            }
            kept.members.addAll(other.members);
            other.members.forEach(member -> groups.put(member, kept));
        }
    }

    /** Adds one more folder to the endings that are equal, and says whether there were any. */
    private boolean lengthenWhereEqual() {
        Set<Group> lengthened = new HashSet<>();
        for (List<Path> equal : List.copyOf(groups.keySet()).stream()
                .collect(groupingBy(this::of))
                .values()) {
            List<Group> able = equal.stream()
                    .map(this::group)
                    .filter(group -> equal.size() > 1 && group.base.getParent() != null)
                    .toList();
            List<Group> belowHome =
                    able.stream().filter(group -> !isHome(group.base)).toList();
            lengthened.addAll(belowHome.isEmpty() ? able : belowHome);
        }
        lengthened.forEach(group -> group.base = parent(group.base));
        return !lengthened.isEmpty();
    }

    /** A folder with the name of one's own home counts too, as do /scratch/NAME and /media/NAME. */
    private boolean isHome(Path folder) {
        Path above = parent(folder);
        boolean amongHomes = (above.endsWith("home") || above.endsWith("Users")) && !ownHomes.contains(above);
        return (amongHomes || ownHomes.stream().anyMatch(home -> folder.endsWith(home.getFileName())))
                && Files.isDirectory(folder);
    }

    private static Path parent(Path path) {
        return path.getParent() == null ? path : path.getParent();
    }

    private static String textIfItCanNameFiles(Path file) {
        try {
            return file.toString().matches("(?is).*\\.(ya?ml|ipynb)")
                            && Files.isRegularFile(file)
                            && Files.size(file) <= Limits.DOCUMENT_BYTES
                    ? new String(Files.readAllBytes(file), UTF_8)
                    : "";
        } catch (IOException e) {
            throw InputFiles.unreadable(file, e);
        }
    }
}
