package io.github.navlab.maps;

import static io.github.navlab.maps.OccupancyMap.FREE;
import static io.github.navlab.maps.OccupancyMap.OCCUPIED;
import static io.github.navlab.maps.OccupancyMap.UNKNOWN;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Progress;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * A map without its transients and speckle.
 *
 * <p>A <em>transient</em> is an occupied cell that is clear in at least half of the surveys that saw it, the map being
 * one of them. A survey is another map of the site in the same frame; it may differ in size and resolution. So that
 * walls survive a small misalignment, a survey sees an obstacle where it has one within a cell.
 *
 * <p><em>Speckle</em> is a small group of occupied or unknown cells with nothing but free floor around it. A thin post
 * looks the same, so what the other surveys also see is kept. So are the loose dots of a wall beside unknown space.
 */
public final class MapCleaning extends Result {
    private static final int USUAL_SPECKLE = 3;

    private final OccupancyMap original;
    private final OccupancyMap cleaned;
    private final int surveys;
    private int transients;
    private int speckle;

    private MapCleaning(OccupancyMap map, List<OccupancyMap> others, int largestSpeckle) {
        original = map;
        surveys = others.size();
        byte[] cells = map.cells.clone();
        BitSet confirmed = new BitSet();
        BitSet refuted = new BitSet();
        for (int cell = 0; cell < cells.length && surveys > 0; cell++) {
            if (cells[cell] == OCCUPIED) {
                Progress.checkInterrupt();
                int votes = votes(others, map.centre(cell % map.width(), cell / map.width()));
                confirmed.set(cell, votes > 0);
                refuted.set(cell, votes < 0);
            }
        }
        Blobs.forEach(map, cell -> cells[cell] != FREE, blob -> {
            if (blob.size() <= largestSpeckle
                    && blob.size() < cells.length
                    && blob.intStream().allMatch(cell -> isNoise(cells[cell]) && !confirmed.get(cell))) {
                blob.forEach(cell -> cells[cell] = FREE);
                speckle += blob.size();
            }
        });
        refuted.stream().filter(cell -> cells[cell] == OCCUPIED).forEach(cell -> {
            cells[cell] = FREE;
            transients++;
        });
        cleaned = map.with(
                cells, inputsOf(Stream.concat(Stream.of(map), others.stream()).toArray(Result[]::new)));
    }

    /** Removes speckle of up to three cells. */
    public static MapCleaning of(OccupancyMap map) {
        return of(map, List.of());
    }

    /** Removes speckle of up to three cells, then the transients that other surveys expose. */
    public static MapCleaning of(OccupancyMap map, List<OccupancyMap> surveys) {
        return of(map, surveys, USUAL_SPECKLE);
    }

    /** Removes speckle of up to {@code largestSpeckle} cells, which may be 0, then transients. */
    public static MapCleaning of(OccupancyMap map, List<OccupancyMap> surveys, int largestSpeckle) {
        Limits.nonNegative(largestSpeckle, "The largest speckle");
        for (OccupancyMap survey : surveys) {
            if (!map.overlaps(survey)) {
                throw new InputException(
                        "A survey that covers " + survey.extent() + " lies outside the map, which covers "
                                + map.extent() + ". Give surveys of the same site, in the same frame.");
            }
        }
        return new MapCleaning(map, surveys, largestSpeckle);
    }

    /** The cleaned map. */
    public OccupancyMap map() {
        return cleaned;
    }

    /** Cells freed because other surveys found them clear. */
    public int transientCells() {
        return transients;
    }

    /** Cells freed as speckle. */
    public int speckleCells() {
        return speckle;
    }

    /** What was removed, and where. */
    public MapDifference difference() {
        return MapDifference.of(original, cleaned);
    }

    @Override
    public List<Path> inputs() {
        return cleaned.inputs();
    }

    @Override
    public Summary summary() {
        Summary summary = new Summary("Cleaning freed " + Text.count(speckle, "cell") + " of speckle"
                + (surveys == 0
                        ? "."
                        : ", and " + Text.count(transients, "cell") + " of objects that "
                                + Text.count(surveys, "other survey") + " did not see."));
        if (surveys == 0) {
            summary.advise("To remove objects such as parked pallets too, give other surveys of the same site.");
        }
        return summary.row("version before", original.fingerprint()).row("version after", cleaned.fingerprint());
    }

    private static boolean isNoise(int occupancy) {
        return occupancy == OCCUPIED || occupancy == UNKNOWN;
    }

    /** The surveys that see an obstacle at this place, less those that see it clear. */
    private static int votes(List<OccupancyMap> surveys, Point place) {
        int votes = 0;
        for (OccupancyMap survey : surveys) {
            int column = survey.column(place.x());
            int row = survey.row(place.y());
            boolean obstacle = false;
            for (int k = 0; k < 9; k++) {
                obstacle |= survey.occupancy(column + k % 3 - 1, row + k / 3 - 1) == OCCUPIED;
            }
            votes += obstacle ? 1 : survey.occupancy(column, row) == FREE ? -1 : 0;
        }
        return votes;
    }
}
