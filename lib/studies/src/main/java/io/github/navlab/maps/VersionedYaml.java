package io.github.navlab.maps;

import io.github.navlab.io.Text;
import io.github.navlab.io.Yaml;
import java.nio.file.Path;
import java.util.List;

/** What this package's own file formats share: {@code version: 1}, and no unknown keys. */
final class VersionedYaml {
    private VersionedYaml() {}

    static Yaml read(Path file, List<String> keys) {
        Yaml root = Yaml.read(file);
        if (root.find("version").map(Yaml::integer).orElse(1) != 1) {
            throw root.get("version").error("this navlab reads version 1 of the format only. Use a newer navlab.");
        }
        requireKnown(root, keys);
        if (root.find("version").isEmpty()) {
            throw root.error("the file does not give its format's version. Add the line 'version: 1'.");
        }
        return root;
    }

    static void requireKnown(Yaml node, List<String> keys) {
        node.map().forEach((key, value) -> {
            if (!keys.contains(key)) {
                throw value.error(Text.quote(key) + " is not a key here. " + Text.choices(key, keys, "keys"));
            }
        });
    }
}
