package io.github.navlab.io;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/**
 * Gathers the YAML parser's events into nodes, within the limits on nesting and size and counting what aliases would
 * expand to. The library's own nodes take several times the memory.
 */
final class YamlComposer {
    enum Kind {
        PLAIN,
        QUOTED,
        LIST,
        MAP
    }

    /** A map's children are its keys and values in turn. An alias is a copy that knows the node it stands for. */
    record Node(
            Kind kind,
            String text,
            List<Node> children,
            int line,
            @Nullable Node original) {}

    private record Anchored(Node node, long values, int height) {}

    private static final LoadSettings SETTINGS = LoadSettings.builder()
            .setCodePointLimit(Limits.DOCUMENT_BYTES)
            // The parser copies an unfinished value at each refill, so a small buffer makes a long one quadratic.
            .setBufferSize(1 << 20)
            .build();

    /** Where a parser's message goes on to quote the file, which may be a password. A tab is safe to name. */
    private static final Pattern FOUND_TEXT = Pattern.compile(", but .*|(?<=alias|handle|character) (?!'\\\\t).*");

    private static final Pattern PASTED = Pattern.compile("(?m)^(```|[ -]*+\u00a0|[^#\"'\n\u00a0]*+(?<=[:,])\u00a0)");

    private static final Pattern BETWEEN_TOKENS = Pattern.compile("(?<=\\S) *+\t[ \t]*+");

    private final Path file;
    private final Parser parser;
    private final Map<Anchor, Anchored> anchors = new HashMap<>();
    private long values;

    /** The deepest level that the node in hand has reached. */
    private int deepest;

    private YamlComposer(Path file, String text) {
        this.file = file;
        // YAML allows a tab between tokens, as ROS does, but this parser does not.
        String spaced = text.indexOf('\t') < 0
                ? text
                : BETWEEN_TOKENS.matcher(text).replaceAll(gap -> gap.group().replace('\t', ' '));
        parser = new ParserImpl(SETTINGS, new StreamReader(SETTINGS, spaced));
    }

    static Node compose(Path file, String text) {
        YamlComposer composer = new YamlComposer(file, text);
        // Nodes take far more room than their text, so a file that is plainly too large is refused before any is made.
        composer.requireWithinLimits(
                1, text.chars().filter(c -> c == ',' || c == '\n').count(), 0);
        refusePasted(file, text);
        try {
            return composer.onlyDocument();
        } catch (MarkedYamlEngineException e) {
            String problem = FOUND_TEXT
                    .matcher(Text.oneLine(e.getProblem()))
                    .replaceFirst("")
                    .replaceFirst("^found character$", "a character that needs quotes");
            throw new InputException(
                    file,
                    line(e.getProblemMark()),
                    "this is not valid YAML (" + problem
                            + "). Check the indentation, brackets and quotes here and on the line above.");
        } catch (YamlEngineException e) {
            throw new InputException(
                    file,
                    "cannot be read as YAML (" + Text.oneLine(String.valueOf(e.getMessage()))
                            + "). Check that it is the right file.");
        }
    }

    /** Text from a web page or a chat. A no-break space would become part of a key, and so move it without an error. */
    private static void refusePasted(Path file, String text) {
        Matcher pasted = PASTED.matcher(text);
        if ((text.indexOf('\u00a0') >= 0 || text.indexOf('`') >= 0) && pasted.find()) {
            throw new InputException(
                    file,
                    text.substring(0, pasted.end()).lines().count(),
                    pasted.group().equals("```")
                            ? "this is a Markdown fence, not YAML. Remove the lines of backticks."
                            : "this line has a no-break space (U+00A0), as web pages do. YAML needs plain spaces, so replace them all.");
        }
    }

    private Node onlyDocument() {
        Node found = null;
        while (parser.hasNext()) {
            if (parser.next() instanceof NodeEvent start) {
                Node document = node(start, 1);
                if (!(start instanceof ScalarEvent) || !document.text.isEmpty()) {
                    if (found != null) {
                        throw new InputException(
                                file, document.line, "a second YAML document starts here. Keep one to a file.");
                    }
                    found = document;
                }
            }
        }
        if (found == null) {
            throw new InputException(file, "the file is empty. Check that it is the right one.");
        }
        return found;
    }

    private Node node(NodeEvent start, int level) {
        int line = line(start.getStartMark());
        if (start instanceof AliasEvent alias) {
            Anchored anchored = anchors.get(alias.getAlias());
            if (anchored == null) {
                throw new InputException(
                        file, line, "this alias has no finished anchor above it. Add one, or put the value in quotes.");
            }
            count(line, anchored.values, level + anchored.height);
            return new Node(anchored.node.kind, anchored.node.text, anchored.node.children, line, anchored.node);
        }
        long valuesBefore = values;
        int deepestBefore = deepest;
        deepest = 0;
        count(line, 1, level);
        Node node = start instanceof ScalarEvent scalar
                ? new Node(scalar.isPlain() ? Kind.PLAIN : Kind.QUOTED, scalar.getValue(), List.of(), line, null)
                : new Node(
                        start instanceof MappingStartEvent ? Kind.MAP : Kind.LIST, "", children(level + 1), line, null);
        start.getAnchor()
                .ifPresent(name -> anchors.put(name, new Anchored(node, values - valuesBefore, deepest - level)));
        deepest = Math.max(deepest, deepestBefore);
        return node;
    }

    private List<Node> children(int level) {
        List<Node> children = new ArrayList<>();
        for (Event event = parser.next(); !(event instanceof CollectionEndEvent); event = parser.next()) {
            children.add(node((NodeEvent) event, level));
        }
        return List.copyOf(children);
    }

    private void count(int line, long more, int level) {
        values += more;
        deepest = Math.max(deepest, level);
        requireWithinLimits(line, values, level);
    }

    private void requireWithinLimits(int line, long count, int level) {
        if (level > Limits.NESTING) {
            throw new InputException(
                    file,
                    line,
                    "nested deeper than the limit of " + Limits.NESTING + " levels. Flatten it, or check its aliases.");
        }
        if (count > Limits.YAML_NODES) {
            throw new InputException(
                    file,
                    line,
                    Text.format(
                            "more than the limit of %,d values, with aliases expanded. Split the file.",
                            Limits.YAML_NODES));
        }
    }

    private static int line(Optional<Mark> place) {
        return place.map(mark -> mark.getLine() + 1).orElse(1);
    }
}
