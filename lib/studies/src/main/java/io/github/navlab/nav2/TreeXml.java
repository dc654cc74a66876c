package io.github.navlab.nav2;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;
import org.xml.sax.helpers.LocatorImpl;

/** Reads BehaviorTree.CPP's XML, versions 3 and 4, into the main tree with its subtrees in place. */
final class TreeXml extends DefaultHandler {
    // Nav2's parser is looser than XML about both: it takes "--" in a comment, and a declaration after a comment.
    private static final Pattern REMARK = Pattern.compile("(?s)<!--.*?(-->|\\z)|<\\?xml.*?(\\?>|\\z)");
    private static final Set<String> NAMED_BY_ID = Set.of("Action", "Condition", "Control", "Decorator");

    private record Open(int line, String tag, Map<String, String> ports, List<BehaviorNode> children) {}

    private final Path file;
    private final Deque<Open> open = new ArrayDeque<>();
    private final List<BehaviorNode> top = new ArrayList<>();
    private final Map<String, BehaviorNode> trees = new LinkedHashMap<>();
    private Locator locator = new LocatorImpl();
    private int lastLine;
    private int elements;
    private int expanded;

    private TreeXml(Path file) {
        this.file = file;
    }

    static BehaviorNode parse(Path file, String text) {
        String plain = REMARK.matcher(text).replaceAll(remark -> remark.group().replaceAll("[^\n]+", ""));
        if (plain.isBlank()) {
            throw new InputException(file, "the file holds no tree. Check that it is the right one.");
        }
        TreeXml xml = new TreeXml(file);
        try {
            SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            SAXParser parser = factory.newSAXParser();
            parser.setProperty("http://apache.org/xml/properties/locale", Locale.ROOT);
            parser.parse(new InputSource(new StringReader(plain)), xml);
        } catch (SAXParseException e) {
            String problem = Text.oneLine(String.valueOf(e.getMessage())).replaceFirst("\\.$", "");
            throw new InputException(
                    file,
                    e.getLineNumber(),
                    problem.contains("DOCTYPE")
                            ? "a DOCTYPE is not read, since its entities could load other files. Remove it."
                            : "this is not valid XML (" + problem + "). Check the tags and quotes here.");
        } catch (ParserConfigurationException | SAXException | IOException e) {
            throw new IllegalStateException(e);
        }
        return xml.mainTree(xml.top.get(0));
    }

    @Override
    public void setDocumentLocator(Locator given) {
        locator = given;
    }

    @Override
    public void startElement(String uri, String localName, String tag, Attributes attributes) {
        // The locator stands at the end of the tag, which may span lines; it opened where the last event ended.
        int line = open.isEmpty() ? locator.getLineNumber() : lastLine;
        requireWithinLimits(line, open.size(), ++elements);
        Map<String, String> ports = new LinkedHashMap<>();
        for (int i = 0; i < attributes.getLength(); i++) {
            ports.put(attributes.getQName(i), attributes.getValue(i));
        }
        String id = NAMED_BY_ID.contains(tag) ? ports.remove("ID") : null;
        open.push(new Open(line, id == null ? tag : id, ports, new ArrayList<>()));
        lastLine = locator.getLineNumber();
    }

    @Override
    public void endElement(String uri, String localName, String tag) {
        Open done = open.pop();
        (open.isEmpty() ? top : open.element().children)
                .add(new BehaviorNode(file, done.line, done.tag, done.ports, done.children));
        lastLine = locator.getLineNumber();
    }

    @Override
    public void characters(char[] text, int start, int length) {
        lastLine = locator.getLineNumber();
    }

    private BehaviorNode mainTree(BehaviorNode root) {
        if (!root.type().equals("root")) {
            if (!BehaviorTree.isModelled(root.type())) {
                throw root.error("the outer element is " + Text.quote(root.type())
                        + ", so this is no behaviour tree. One starts with <root> and then <BehaviorTree>.");
            }
            return expand(root, 0);
        }
        for (BehaviorNode child : root.children()) {
            if (child.type().equals("include")) {
                throw child.error("<include> is not followed. Paste the included <BehaviorTree> into this file.");
            }
            String id = child.ports().getOrDefault("ID", "");
            if (child.type().equals("BehaviorTree") && trees.put(id, child) != null) {
                throw child.error("a second tree has the ID " + Text.quote(id) + ". Rename one.");
            }
        }
        String main = root.ports().get("main_tree_to_execute");
        if (main == null && trees.size() != 1) {
            throw root.error(
                    trees.isEmpty()
                            ? "<root> holds no <BehaviorTree>. Put the nodes inside one."
                            : "there are several trees. Name one with main_tree_to_execute.");
        }
        return subtree(root, main == null ? trees.keySet().iterator().next() : main, 0);
    }

    private BehaviorNode subtree(BehaviorNode caller, String id, int depth) {
        BehaviorNode tree = trees.get(id);
        if (tree == null) {
            throw caller.error("there is no tree " + Text.quote(id) + ". " + Text.choices(id, trees.keySet(), "trees"));
        }
        if (tree.children().size() != 1) {
            throw tree.error("a <BehaviorTree> holds exactly one node, not "
                    + tree.children().size() + ". Put several inside a Sequence.");
        }
        return expand(tree.children().get(0), depth + 1);
    }

    private BehaviorNode expand(BehaviorNode node, int depth) {
        requireWithinLimits(node.line(), depth, ++expanded);
        boolean call = node.type().equals("SubTree") || node.type().equals("SubTreePlus");
        return node.withChildren(
                call
                        ? List.of(subtree(node, node.ports().getOrDefault("ID", ""), depth))
                        : node.children().stream()
                                .map(child -> expand(child, depth + 1))
                                .toList());
    }

    private void requireWithinLimits(int line, int depth, int nodes) {
        if (depth > Limits.NESTING) {
            throw new InputException(
                    file,
                    line,
                    "nested deeper than the limit of " + Limits.NESTING
                            + " levels. Flatten the tree, and check that no subtree calls itself.");
        }
        if (nodes > Limits.TREE_NODES) {
            throw new InputException(
                    file,
                    line,
                    Text.format(
                            "more than the limit of %,d nodes, with subtrees in place. Make the tree smaller.",
                            Limits.TREE_NODES));
        }
    }
}
