package io.github.navlab.trajectory;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything before the alignment: convert both trajectories, find the clock offset, pair the poses, and find the body
 * offset.
 *
 * @param whole both trajectories, converted but not cut
 * @param pairs the poses that pair, each still on its own body
 * @param options those given, with what was fitted in place of the request to fit it
 * @param notes sentences on what was assumed and fitted
 */
record Pairing(
        Association whole,
        Association pairs,
        MatchOptions options,
        @Nullable BodyOffset body,
        List<String> notes,
        List<String> warnings) {
    /** A step of the pairing that a measure may do in its own way. */
    interface Rule {
        Association pair(Trajectory reference, Trajectory estimate, MatchOptions options, List<String> warnings);
    }

    static Pairing of(Trajectory reference, Trajectory estimate, MatchOptions given) {
        return of(new Association(reference, estimate), given, Association::of);
    }

    static Pairing of(Association read, MatchOptions given, Rule rule) {
        Association whole = read.converted(given);
        Trajectory reference = whole.reference();
        Trajectory estimate = whole.estimate();
        List<String> notes = new ArrayList<>();
        List<String> warnings = new ArrayList<>(reference.warnings());
        warnings.addAll(estimate.warnings());
        describeGnss(whole, given, notes, warnings);
        MatchOptions options = given;
        if (given.fitsTimeOffset) {
            ClockOffset clock = ClockOffset.between(reference, estimate, given);
            notes.add(clock.finding());
            warnings.addAll(clock.warnings());
            options = options.withTimeOffset(clock.seconds());
        }
        Association pairs = rule.pair(reference, estimate, options, warnings);
        BodyOffset body = null;
        if (given.fitsBodyOffset) {
            body = BodyOffset.fit(pairs, given.bodyOffset);
            notes.add(body.finding() + " " + body.advice());
            warnings.addAll(body.warnings());
            options = options.withFittedBodyOffset(body.pose());
        } else if (given.bodyOffset != null) {
            body = BodyOffset.given(given.bodyOffset, pairs);
        }
        return new Pairing(whole, pairs, options, body, notes, warnings);
    }

    /** For a trial on poses that are paired already. */
    static Pairing ofPairs(Association pairs, MatchOptions options) {
        Association converted = pairs.converted(options);
        return new Pairing(converted, converted, options, null, List.of(), List.of());
    }

    /** The pairs, with both trajectories on one body. */
    Association onOneBody() {
        return options.bodyOffset == null
                ? pairs
                : BodyOffset.apply(
                        options.bodyOffset, pairs, options.alignment().scales());
    }

    boolean hasTimes() {
        return whole.reference().hasTimes() && whole.estimate().hasTimes();
    }

    /** The two trajectories, thinned so that pairing them again gives at most {@code count} pairs. */
    Association thinned(int count) {
        if (pairs.size() <= count) {
            return whole;
        }
        if (!hasTimes()) {
            return pairs.sample(count);
        }
        return whole.estimate().size() <= whole.reference().size()
                ? new Association(whole.reference(), pairs.estimate().downsampled(count))
                : new Association(pairs.reference().downsampled(count), whole.estimate());
    }

    private static void describeGnss(
            Association whole, MatchOptions options, List<String> notes, List<String> warnings) {
        Trajectory reference = whole.reference();
        Trajectory estimate = whole.estimate();
        if (reference.origin().isEmpty() && estimate.origin().isEmpty()) {
            return;
        }
        notes.add(Wording.origin(Stream.of(reference, estimate)
                .filter(path -> path.origin().isPresent())
                .toArray(Trajectory[]::new)));
        if (options.plane().isEmpty()
                && (GnssFixes.lacksHeights(reference, estimate) || GnssFixes.lacksHeights(estimate, reference))) {
            warnings.add(
                    (GnssFixes.lacksHeights(reference, estimate) ? reference : estimate).name()
                            + " has no altitudes, so the other trajectory's heights count as error. For ATE and RPE, use withPlane(ProjectionPlane.XY).");
        }
    }
}
