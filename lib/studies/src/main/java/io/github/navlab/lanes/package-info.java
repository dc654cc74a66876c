/**
 * Open-RMF's navigation graphs, and why a pose is or is not on one. Three questions are kept apart: what is
 * geometrically eligible ({@link io.github.navlab.lanes.Eligibility}), what {@code compute_plan_starts} returns ({@link
 * io.github.navlab.lanes.PlanStart}), and what EasyFullControl selects ({@link io.github.navlab.lanes.LocationUpdate}).
 */
@NullMarked
package io.github.navlab.lanes;

import org.jspecify.annotations.NullMarked;
