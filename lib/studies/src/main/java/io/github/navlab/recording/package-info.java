/**
 * Messages and TF out of ROS 1 bags and ROS 2 recordings. It only decodes. Internal: nothing here is promised.
 *
 * <p>Reading order:
 *
 * <ol>
 *   <li>{@code Recording} and {@code RecordingFiles}: the files, their topics, and one streaming pass.
 *   <li>{@code Messages} gives scans, clouds, maps and GNSS fixes; {@code PoseTopics} and {@code FleetStates} give poses.
 *       Each takes its fields from a {@code Wire}.
 *   <li>{@code TfTree} gives a {@code TfChain} between any two frames. {@code TfReader} fills its links, and {@code
 *       TfSamples} turns a chain into poses.
 *   <li>The containers, which feed a {@code FilePass}: {@code Ros1Bag}, {@code McapFile} and {@code SqliteBag}.
 * </ol>
 *
 * <p>No length in a file is trusted further than the bytes that are really there.
 */
@NullMarked
package io.github.navlab.recording;

import org.jspecify.annotations.NullMarked;
