/**
 * Occupancy maps as Nav2's map_server keeps them, with their annotations, cleaning and versions.
 *
 * <p>Read {@code OccupancyMap} first, and {@code PixelRule} for how an image becomes one ({@code MapReader},
 * {@code MapImage} and {@code MapWriter} handle the files). {@code MapAnnotations} adds docks, goals and zones.
 * {@code MapDifference}, {@code MapCleaning} and {@code FleetMaps} compare maps.
 */
@NullMarked
package io.github.navlab.maps;

import org.jspecify.annotations.NullMarked;
