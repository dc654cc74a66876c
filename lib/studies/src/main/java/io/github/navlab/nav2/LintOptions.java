package io.github.navlab.nav2;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which lint rules apply, and which plugin classes are the user's own. Immutable. */
public final class LintOptions {
    private final List<String> off;
    private final List<String> plugins;

    private LintOptions(List<String> off, List<String> plugins) {
        this.off = off;
        this.plugins = plugins;
    }

    /** Every rule, and no plugins but the known ones. */
    public static LintOptions defaults() {
        return new LintOptions(List.of(), List.of());
    }

    private static List<String> rules() {
        return Arrays.stream(Rule.values()).map(Rule::id).toList();
    }

    /** Switches off a rule by its id, such as {@code layer-not-listed}. An unknown id is refused. */
    public LintOptions withoutRule(String id) {
        if (!rules().contains(id)) {
            throw new InputException("There is no rule " + Text.quote(id) + ". " + Text.choices(id, rules(), "rules"));
        }
        return new LintOptions(Stream.concat(off.stream(), Stream.of(id)).toList(), plugins);
    }

    /** Declares a class as installed. Its layers raise no {@code unknown-plugin}, and are reported as not simulated. */
    public LintOptions withPlugin(String className) {
        return new LintOptions(
                off, Stream.concat(plugins.stream(), Stream.of(className)).toList());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LintOptions that
                && Set.copyOf(off).equals(Set.copyOf(that.off))
                && Set.copyOf(plugins).equals(Set.copyOf(that.plugins));
    }

    @Override
    public int hashCode() {
        return Objects.hash(Set.copyOf(off), Set.copyOf(plugins));
    }

    @Override
    public String toString() {
        return "Rules switched off: " + off + ". Plugins declared: " + plugins + ".";
    }

    boolean declares(String className) {
        return plugins.contains(className);
    }

    boolean applies(LintFinding finding) {
        return !off.contains(finding.rule());
    }
}
