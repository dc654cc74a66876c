/** Occupancy maps as Nav2's map_server keeps them, with their annotations, cleaning and versions. */
@NullMarked
package io.github.navlab.maps;

import org.jspecify.annotations.NullMarked;
