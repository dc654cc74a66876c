/**
 * Open-RMF's navigation graphs, and why a robot is or is not on one. Read in this order:
 *
 * <ol>
 *   <li>The graph: {@code NavGraph}, {@code NavLevel}, {@code Lane}, {@code Waypoint}; and {@code MergeSettings}.
 *   <li>One pose. Three questions are kept apart: what geometry admits ({@code Eligibility}), what {@code
 *       compute_plan_starts} returns ({@code StartRule}, {@code PlanStart}), and what the adapter selects ({@code
 *       LocationSearch}, {@code LocationUpdate}). {@code PoseDiagnosis} answers all three, {@code ChangeFinder}
 *       tries each setting, and {@code PoseWording} has the words.
 *   <li>A log: {@code PoseLog}; {@code PlacedLog} puts it in the graph's frame, and {@code JudgedLog} runs {@code Probe}
 *       on each pose. {@code LogDiagnosis} gives the {@code OffGraphStretch}es, the {@code MergeSweep}, the {@code
 *       LaneDistanceAdvice} and the {@code FrameFit}s. {@code LogWording} has the words.
 *   <li>No poses: {@code GraphAudit}, from {@code GraphChecks} and {@code FleetChecks}; and {@code ReferenceFit}.
 *   <li>Files: {@code GraphReader}, {@code BuildingReader} and {@code FleetReader}.
 * </ol>
 *
 * The sub-package {@code logs} reads pose logs, and {@code frames} searches for a wrong frame.
 */
@NullMarked
package io.github.navlab.lanes;

import org.jspecify.annotations.NullMarked;
