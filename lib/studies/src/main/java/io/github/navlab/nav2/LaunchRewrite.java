package io.github.navlab.nav2;

import io.github.navlab.io.Text;
import io.github.navlab.io.Yaml;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What Nav2's launch files do to a parameter file before ROS sees it: PyYAML loads it and writes it again. That merges
 * {@code <<}, keeps the last of two equal keys, sorts the keys, and writes a shared map or list as an alias, which ROS
 * refuses.
 */
final class LaunchRewrite {
    private static final String MERGE = "<<";
    private static final Pattern TAB_OUTSIDE_TEXT =
            Pattern.compile("(?m)^(?:[^#\"'\n\t]++|\"[^\"\n]*+\"|'[^'\n]*+')*+\t");

    /** A key and its value. {@code line} is that of the {@code <<} that brought them, or else their own. */
    private record Entry(String key, Yaml value, int line) {}

    private final List<LintFinding> findings = new ArrayList<>();
    private final Set<Object> written = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Integer> aliasLines = new HashSet<>();
    private int firstAlias = Integer.MAX_VALUE;

    private LaunchRewrite() {}

    /** Adds what the rewrite loses or breaks, and a warning if the file works only because of it. */
    static void check(Yaml file, String text, List<LintFinding> findings, List<String> warnings) {
        LaunchRewrite rewrite = new LaunchRewrite();
        rewrite.visit(file, NodePath.ROOT, 0);
        findings.addAll(rewrite.findings);
        if (rewrite.aliasLines.isEmpty() && rewrite.firstAlias < Integer.MAX_VALUE) {
            warnings.add(Text.located(
                    file.file().getFileName(),
                    rewrite.firstAlias,
                    "Nav2's launch files expand this alias. A node that is given this file directly refuses it."));
        }
        Matcher tab = TAB_OUTSIDE_TEXT.matcher(text);
        if (text.indexOf('\t') >= 0 && tab.find()) {
            int line = (int) text.substring(0, tab.end()).lines().count();
            findings.add(new LintFinding(
                    Rule.TAB_CHARACTER, "", line, "", "This line has a tab", "Replace every tab with spaces."));
        }
    }

    /** A map's values by key, in the order in which ROS gets them. */
    static List<Map.Entry<String, Yaml>> entries(Yaml map) {
        return loaded(map, 0).values().stream()
                .sorted(Comparator.comparing(Entry::key))
                .map(entry -> Map.entry(entry.key, entry.value))
                .toList();
    }

    /** A map's own keys beat merged ones, and the first map in a list of merges beats the others. */
    private static Map<String, Entry> loaded(Yaml map, int viaLine) {
        Map<String, Entry> merged = new LinkedHashMap<>();
        Map<String, Entry> own = new LinkedHashMap<>();
        for (Map.Entry<String, Yaml> entry : map.entries()) {
            Yaml value = entry.getValue();
            int line = viaLine > 0 ? viaLine : value.line();
            if (entry.getKey().equals(MERGE)) {
                List<Yaml> sources = value.isList() ? value.items() : List.of(value);
                for (int i = sources.size() - 1; i >= 0; i--) {
                    merged.putAll(loaded(sources.get(i), line));
                }
            } else {
                own.put(entry.getKey(), new Entry(entry.getKey(), value, line));
            }
        }
        merged.putAll(own);
        return merged;
    }

    private void visit(Yaml value, NodePath path, int line) {
        firstAlias = value.isAlias() ? Math.min(firstAlias, line) : firstAlias;
        if ((value.isMap() || value.isList()) && !written.add(value.identity())) {
            if (aliasLines.add(line)) {
                findings.add(path.finding(
                        Rule.YAML_ALIAS,
                        line,
                        "is a " + (value.isMap() ? "block" : "list") + " that an alias shares with another key",
                        "Write it out in both places. Only single values can be shared."));
            }
        } else if (value.isList()) {
            value.items().forEach(item -> visit(item, path, item.line()));
        } else if (value.isMap()) {
            repeatedKeys(value, path);
            loaded(value, 0).values().forEach(entry -> visit(entry.value, path.then(entry.key, value), entry.line));
        }
    }

    private void repeatedKeys(Yaml map, NodePath path) {
        Map<String, Yaml> last = new HashMap<>();
        for (Map.Entry<String, Yaml> entry : map.entries()) {
            Yaml later = entry.getValue();
            Yaml earlier = last.put(entry.getKey(), later);
            if (entry.getKey().equals(MERGE)) {
                firstAlias = Math.min(firstAlias, later.line());
            } else if (earlier != null && !isRestated(earlier, later)) {
                findings.add(repeated(path.then(entry.getKey(), map), earlier, later));
            }
        }
    }

    private static LintFinding repeated(NodePath path, Yaml earlier, Yaml later) {
        String problem = "is already written on line " + earlier.line();
        if (!earlier.isMap()) {
            return path.finding(Rule.DUPLICATE_KEY, later.line(), problem, "Delete one of the two.")
                    .withEffect(LintSeverity.WARNING, "Only the last value counts.");
        }
        LintFinding finding = path.finding(Rule.DUPLICATE_KEY, later.line(), problem, "Join the two blocks.");
        return path.node().contains("costmap") || path.node().contains("*")
                ? finding
                : finding.withEffect(LintSeverity.WARNING, finding.consequence());
    }

    /** Whether the later value says all that the earlier one says, so that nothing is lost. */
    private static boolean isRestated(Yaml earlier, Yaml later) {
        if (earlier.isMap() != later.isMap() || earlier.isList() != later.isList()) {
            return earlier.isNull();
        }
        if (earlier.isMap()) {
            Map<String, Entry> kept = loaded(later, 0);
            return loaded(earlier, 0).values().stream().allMatch(entry -> {
                Entry other = kept.get(entry.key);
                return other != null && isRestated(entry.value, other.value);
            });
        }
        if (earlier.isList()) {
            List<Yaml> first = earlier.items();
            List<Yaml> second = later.items();
            return first.size() == second.size()
                    && IntStream.range(0, first.size()).allMatch(i -> isRestated(first.get(i), second.get(i)));
        }
        return RosValue.of(earlier).value().equals(RosValue.of(later).value());
    }
}
