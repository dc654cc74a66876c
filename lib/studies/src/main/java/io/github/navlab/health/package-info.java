/**
 * How well a robot is localised, judged from its own recording, without ground truth.
 *
 * <p>Reading order: {@link LocalisationHealth} is the answer, made of a {@link ScanFit} for each scan, each {@link
 * OdomCorrection} of the localiser, and each {@link HealthStretch} that deserves a look. {@code HealthReader} takes them from
 * the recording. {@code ScanMatcher} finds where a scan fits the map: {@code CoarseSearch} proposes poses, and {@code
 * WallFit} refines each against the {@code MapWalls}. {@code ScanDelay} tries a time offset as the cause of the error.
 */
@NullMarked
package io.github.navlab.health;

import org.jspecify.annotations.NullMarked;
