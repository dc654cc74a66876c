package io.github.navlab.result;

import io.github.navlab.io.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The parts of an answer, in the order in which they are always shown: the finding, what to do, the evidence, and
 * details that are shown only on request. The methods that add a part change this summary and return it.
 */
public final class Summary {
    private static final String INDENT = "  ";

    /** A sentence, a table or lines to copy. */
    public sealed interface Part {}

    /** One line of prose. */
    public record Sentence(String text) implements Part {}

    /** A table. A cell is a number or a text. */
    public record Rows(List<List<Object>> cells) implements Part {}

    /** Lines to copy into a file or a terminal, shown with their indentation. */
    public record Snippet(List<String> lines) implements Part {}

    private final String finding;
    private final List<Part> advice = new ArrayList<>();
    private final List<Part> evidence = new ArrayList<>();
    private final List<Part> details = new ArrayList<>();
    private List<Part> current = evidence;

    /** Starts with the finding, which answers the user's question. */
    public Summary(String finding) {
        this.finding = Text.oneLine(finding).strip();
    }

    /** Adds a sentence that says what to do. It is shown after the finding, whenever it is added. */
    public Summary advise(String sentence) {
        advice.add(sentence(sentence));
        return this;
    }

    /** The same, followed by lines that the user can paste. */
    public Summary advise(String sentence, List<String> linesToPaste) {
        advise(sentence)
                .advice
                .add(new Snippet(linesToPaste.stream().map(Text::oneLine).toList()));
        return this;
    }

    /** Adds a row of evidence; consecutive rows form one table. */
    public Summary row(Object... cells) {
        if (current.isEmpty() || !(current.get(current.size() - 1) instanceof Rows)) {
            current.add(new Rows(new ArrayList<>()));
        }
        ((Rows) current.get(current.size() - 1))
                .cells()
                .add(Arrays.stream(cells)
                        .map(cell -> cell instanceof Number ? cell : cellText(cell))
                        .toList());
        return this;
    }

    /** Adds a sentence of evidence, which also ends the table before it. */
    public Summary line(String sentence) {
        current.add(sentence(sentence));
        return this;
    }

    public Summary lines(Iterable<String> sentences) {
        sentences.forEach(this::line);
        return this;
    }

    /** Makes details of the rows and lines that follow: the command line prints them only with {@code -v}. */
    public Summary thenDetails() {
        current = details;
        return this;
    }

    /** Adds all of another summary here, with its finding as a sentence. Its advice and details stay such. */
    public Summary include(Summary other) {
        Summary copy = other.reworded(text -> text);
        line(copy.finding).current.addAll(copy.evidence);
        advice.addAll(copy.advice);
        details.addAll(copy.details);
        return this;
    }

    public String finding() {
        return finding;
    }

    public List<Part> advice() {
        return List.copyOf(advice);
    }

    public List<Part> evidence() {
        return List.copyOf(evidence);
    }

    public List<Part> details() {
        return List.copyOf(details);
    }

    /** The rows of all its tables, details included. */
    public List<List<Object>> rows() {
        return parts(true)
                .flatMap(part -> part instanceof Rows rows ? rows.cells().stream() : Stream.empty())
                .toList();
    }

    /** A copy with every text changed. */
    public Summary reworded(UnaryOperator<String> change) {
        Summary copy = new Summary(change.apply(finding));
        advice.forEach(part -> copy.advice.add(reworded(part, change)));
        evidence.forEach(part -> copy.evidence.add(reworded(part, change)));
        details.forEach(part -> copy.details.add(reworded(part, change)));
        return copy;
    }

    /** The text with the details. */
    public String fullText() {
        return text(true);
    }

    /** The text without the details. */
    @Override
    public String toString() {
        return text(false);
    }

    /** A cell as it is shown: a double with up to six significant digits, and a dash for nothing. */
    public static String cellText(Object cell) {
        String text = cell instanceof Double number ? Text.number(number) : Text.oneLine(cell.toString());
        return text.isBlank() ? "-" : text.strip();
    }

    private static Sentence sentence(String text) {
        return new Sentence(Text.oneLine(text).strip());
    }

    private static Part reworded(Part part, UnaryOperator<String> change) {
        if (part instanceof Rows rows) {
            List<List<Object>> cells = new ArrayList<>();
            for (List<Object> row : rows.cells()) {
                cells.add(row.stream()
                        .map(cell -> cell instanceof String text ? change.apply(text) : cell)
                        .toList());
            }
            return new Rows(cells);
        }
        return part instanceof Sentence sentence
                ? new Sentence(change.apply(sentence.text()))
                : new Snippet(((Snippet) part).lines().stream().map(change).toList());
    }

    private Stream<Part> parts(boolean withDetails) {
        return Stream.of(advice, evidence, withDetails ? details : List.<Part>of())
                .flatMap(List::stream);
    }

    private String text(boolean withDetails) {
        StringBuilder text = new StringBuilder(finding);
        parts(withDetails).forEach(part -> {
            if (part instanceof Sentence sentence) {
                text.append('\n').append(sentence.text());
            } else if (part instanceof Snippet snippet) {
                snippet.lines().forEach(line -> text.append('\n').append(INDENT).append(line));
            } else {
                appendAligned(((Rows) part).cells(), text);
            }
        });
        return text.toString();
    }

    private static void appendAligned(List<List<Object>> cells, StringBuilder text) {
        List<List<String>> rows = cells.stream()
                .map(row -> row.stream().map(Summary::cellText).toList())
                .toList();
        int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
        for (List<String> row : rows) {
            for (int i = 0; i < row.size() - 1; i++) {
                widths[i] = Math.max(widths[i], row.get(i).length());
            }
        }
        for (List<String> row : rows) {
            text.append('\n');
            for (int i = 0; i < row.size(); i++) {
                int padding = i < row.size() - 1 ? widths[i] - row.get(i).length() : 0;
                text.append(INDENT).append(row.get(i)).append(" ".repeat(padding));
            }
        }
    }
}
