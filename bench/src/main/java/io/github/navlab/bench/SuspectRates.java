package io.github.navlab.bench;

import io.github.navlab.trajectory.Suspect;
import io.github.navlab.trajectory.random.RandomPair;
import java.util.ArrayList;
import java.util.List;

/**
 * Counts the suspects of seeded random runs: on sound ones, where there must be none, and with each mistake planted in
 * those that manoeuvre. Argument: the number of runs.
 */
public final class SuspectRates {
    private static final List<String> PLANTED_MEASURES = List.of("ape -a", "rpe -d 20");

    private SuspectRates() {}

    public static void main(String[] args) {
        int runs = args.length > 0 ? Integer.parseInt(args[0]) : 300;
        int alarms = 0;
        List<RandomPair> manoeuvring = new ArrayList<>();
        for (int seed = 1; seed <= runs; seed++) {
            RandomPair pair = RandomPair.of(seed);
            for (String measure : RandomPair.MEASURES) {
                List<Suspect> suspects = pair.suspects(measure);
                if (!suspects.isEmpty()) {
                    alarms++;
                    System.out.println("Seed " + seed + ", " + measure + ": " + suspects);
                }
            }
            if (pair.manoeuvres() && manoeuvring.size() < runs / 10) {
                manoeuvring.add(pair);
            }
        }
        System.out.println(alarms + " of " + runs * RandomPair.MEASURES.size() + " sound results have a suspect.\n");
        System.out.println("| Planted in " + manoeuvring.size()
                + " runs | Measure | Named first | Another named first | Nothing named |\n|---|---|---|---|---|");
        for (Suspect.Cause cause : Suspect.Cause.values()) {
            for (String measure : PLANTED_MEASURES) {
                int[] counts = new int[3];
                for (RandomPair pair : manoeuvring) {
                    List<Suspect> suspects = pair.with(cause).suspects(measure);
                    counts[suspects.isEmpty() ? 2 : suspects.get(0).cause() == cause ? 0 : 1]++;
                }
                System.out.println("| " + cause + " | `" + measure + "` | " + counts[0] + " | " + counts[1] + " | "
                        + counts[2] + " |");
            }
        }
        System.exit(alarms == 0 ? 0 : 1);
    }
}
