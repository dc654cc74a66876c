package io.github.navlab.io;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.composer.Composer;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** Turns YAML text into nodes within the limits on nesting and size, counting what aliases would expand to. */
final class YamlComposer extends ParserImpl {
    private static final LoadSettings SETTINGS = LoadSettings.builder()
            .setSchema(new FailsafeSchema())
            .setCodePointLimit(Limits.DOCUMENT_BYTES)
            // The parser copies an unfinished value at each refill, so a small buffer makes a long one quadratic.
            .setBufferSize(1 << 20)
            .setMaxAliasesForCollections(Limits.YAML_ALIASES)
            .build();

    /** Where a parser's message goes on to quote the file, which may be a password. A tab is safe to name. */
    private static final Pattern FOUND_TEXT = Pattern.compile(", but .*|(?<=alias|handle|character) (?!'\\\\t).*");

    private static final Pattern PASTED = Pattern.compile("(?m)^(```|[ -]*+\u00a0|[^#\"'\n\u00a0]*+(?<=[:,])\u00a0)");

    private final Path file;
    private final IdentityHashMap<Node, Extent> anchored = new IdentityHashMap<>();
    private int depth;
    private int events;

    private record Extent(long nodes, int height) {}

    private YamlComposer(Path file, String text) {
        super(SETTINGS, new StreamReader(SETTINGS, text));
        this.file = file;
    }

    static Node compose(Path file, String text) {
        YamlComposer parser = new YamlComposer(file, text);
        // Nodes take far more room than their text, so a file that is plainly too large is refused before any is made.
        parser.requireWithinLimits(
                Optional.empty(),
                text.chars().filter(c -> c == ',' || c == '\n').count(),
                0);
        refusePasted(file, text);
        List<Node> documents = new ArrayList<>();
        try {
            new Composer(SETTINGS, parser).forEachRemaining(documents::add);
        } catch (MarkedYamlEngineException e) {
            throw parser.error(
                    e.getProblemMark(),
                    "this is not valid YAML ("
                            + FOUND_TEXT
                                    .matcher(Text.oneLine(e.getProblem()))
                                    .replaceFirst("")
                                    .replaceFirst("^found character$", "a character that needs quotes")
                            + "). Check the indentation, brackets and quotes here and on the line above.");
        } catch (YamlEngineException e) {
            throw new InputException(
                    file,
                    "cannot be read as YAML (" + Text.oneLine(String.valueOf(e.getMessage()))
                            + "). Check that it is the right file.");
        }
        documents.removeIf(
                node -> node instanceof ScalarNode scalar && scalar.getValue().isEmpty());
        if (documents.isEmpty()) {
            throw new InputException(file, "the file is empty. Check that it is the right one.");
        }
        if (documents.size() > 1) {
            throw parser.error(
                    documents.get(1).getStartMark(), "a second YAML document starts here. Keep one to a file.");
        }
        parser.measure(documents.get(0), 0);
        return documents.get(0);
    }

    /** Text from a web page or a chat. A no-break space would become part of a key, and so move it without an error. */
    private static void refusePasted(Path file, String text) {
        Matcher pasted = PASTED.matcher(text);
        if ((text.indexOf('\u00a0') >= 0 || text.indexOf('`') >= 0) && pasted.find()) {
            throw new InputException(
                    file,
                    1
                            + text.chars()
                                    .limit(pasted.start())
                                    .filter(c -> c == '\n')
                                    .count(),
                    pasted.group().equals("```")
                            ? "this is a Markdown fence, not YAML. Remove the lines of backticks."
                            : "this line has a no-break space (U+00A0), as web pages do. YAML needs plain spaces, so replace them all.");
        }
    }

    @Override
    public Event next() {
        Event event = super.next();
        depth += event instanceof CollectionStartEvent ? 1 : 0;
        depth -= event instanceof CollectionEndEvent ? 1 : 0;
        events += event instanceof CollectionEndEvent ? 0 : 1;
        requireWithinLimits(event.getStartMark(), events, depth);
        return event;
    }

    private Extent measure(Node node, int level) {
        @Nullable Extent extent = anchored.get(node);
        if (extent == null) {
            requireWithinLimits(node.getStartMark(), 0, level);
            List<Node> children = node instanceof SequenceNode list ? list.getValue() : new ArrayList<>();
            if (node instanceof MappingNode map) {
                map.getValue().forEach(tuple -> children.addAll(List.of(tuple.getKeyNode(), tuple.getValueNode())));
            }
            extent = new Extent(1, 0);
            for (Node child : children) {
                Extent below = measure(child, level + 1);
                extent = new Extent(extent.nodes + below.nodes, Math.max(extent.height, below.height + 1));
            }
            if (node.getAnchor().isPresent()) {
                anchored.put(node, extent);
            }
        }
        requireWithinLimits(node.getStartMark(), extent.nodes, level + extent.height);
        return extent;
    }

    private void requireWithinLimits(Optional<Mark> place, long nodes, int nesting) {
        if (nesting > Limits.NESTING) {
            throw error(
                    place,
                    "nested deeper than the limit of " + Limits.NESTING + " levels. Flatten it, or check its aliases.");
        }
        if (nodes > Limits.YAML_NODES) {
            throw error(
                    place,
                    Text.format(
                            "more than the limit of %,d values, with aliases expanded. Split the file.",
                            Limits.YAML_NODES));
        }
    }

    private InputException error(Optional<Mark> place, String message) {
        return new InputException(file, place.map(mark -> mark.getLine() + 1).orElse(1), message);
    }
}
