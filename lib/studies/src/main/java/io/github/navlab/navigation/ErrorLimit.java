package io.github.navlab.navigation;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * How much localisation error one check of an {@link ErrorBudget} tolerates, in each direction. An error is where the
 * robot believes it is, minus where it is, in metres in the map's frame.
 */
public final class ErrorLimit extends Result {
    /**
     * What was found in one direction.
     *
     * @param unit the direction, as an error of 1 m
     * @param tolerated the last size that passed before the first failure; 0 if none did
     * @param failsAt the first size that failed, at most a cell larger; infinite if none did
     * @param failure what happened at that size; empty if nothing failed
     */
    public record Direction(Point unit, double tolerated, double failsAt, String failure) {
        public boolean fails() {
            return Double.isFinite(failsAt);
        }
    }

    private final String name;
    private final List<Direction> directions;
    private final List<Path> inputs;
    private final List<String> warnings;

    ErrorLimit(String name, List<Direction> directions, List<Path> inputs, List<String> warnings) {
        this.name = name;
        this.directions = List.copyOf(directions);
        this.inputs = List.copyOf(inputs);
        this.warnings = List.copyOf(warnings);
    }

    /** What was checked, such as "the drive from (2.5, 1.5) to (12, 5)". */
    public String name() {
        return name;
    }

    /** The directions, anticlockwise from +x. */
    public List<Direction> directions() {
        return directions;
    }

    /** The largest error that was tried and passed in every direction. If nothing failed, the true limit is larger. */
    public double tolerated() {
        return directions.stream().mapToDouble(Direction::tolerated).min().orElseThrow();
    }

    /** The smallest error that failed; empty if none did. */
    public Optional<Point> firstFailure() {
        return weakest().map(direction -> direction.unit().times(direction.failsAt()));
    }

    @Override
    public List<Path> inputs() {
        return inputs;
    }

    @Override
    public List<String> warnings() {
        return warnings;
    }

    @Override
    public Summary summary() {
        Summary summary = new Summary("In each of " + directions.size() + " directions, " + name
                        + " tolerates an error of " + toleratedText() + " m.")
                .row("direction (°)", "tolerates (m)", "fails at (m)", "how");
        for (int i = 0; i < directions.size(); i++) {
            Direction direction = directions.get(i);
            summary.row(
                    360.0 * i / directions.size(),
                    Text.atMost(direction.tolerated()),
                    direction.fails() ? Text.measured(direction.failsAt()) : "",
                    direction.failure());
        }
        return summary;
    }

    Optional<Direction> weakest() {
        return directions.stream().filter(Direction::fails).min(Comparator.comparingDouble(Direction::failsAt));
    }

    String toleratedText() {
        return (weakest().isEmpty() ? "at least " : "") + Text.atMost(tolerated());
    }
}
