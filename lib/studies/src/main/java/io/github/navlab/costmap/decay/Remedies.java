package io.github.navlab.costmap.decay;

import io.github.navlab.costmap.CostmapSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;

/**
 * The fixes that help in the simulation. All suspects are fixed at once, and then each fix is taken back unless that
 * makes the outcome worse. So fixes that only work together are found, and none is advised that is not needed.
 *
 * @param settings the settings with all of these fixes
 * @hidden
 */
public record Remedies(List<Suspect> needed, CostmapSettings settings) {
    /** A setting that may be at fault: a sentence or two with the cause and the fix, and the fix itself. */
    public record Suspect(String advice, UnaryOperator<CostmapSettings> fix) {}

    /** {@code faults} simulates some settings; it gave {@code before} for these, and less is better. */
    public static Remedies find(
            CostmapSettings settings, List<Suspect> suspects, double before, ToDoubleFunction<CostmapSettings> faults) {
        List<Suspect> kept = suspects;
        double best = kept.isEmpty() ? before : faults.applyAsDouble(fixed(settings, kept));
        for (int i = suspects.size() - 1; i >= 0; i--) {
            List<Suspect> fewer = new ArrayList<>(kept);
            fewer.remove(i);
            double without = fewer.isEmpty() ? before : faults.applyAsDouble(fixed(settings, fewer));
            if (without <= best) {
                kept = fewer;
                best = without;
            }
        }
        return best < before
                ? new Remedies(List.copyOf(kept), fixed(settings, kept))
                : new Remedies(List.of(), settings);
    }

    public List<String> advice() {
        return needed.stream().map(Suspect::advice).toList();
    }

    static CostmapSettings fixed(CostmapSettings settings, List<Suspect> suspects) {
        CostmapSettings fixed = settings;
        for (Suspect suspect : suspects) {
            fixed = suspect.fix.apply(fixed);
        }
        return fixed;
    }
}
