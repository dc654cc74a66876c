/**
 * Nav2's own files. {@code ReleaseDifference} is the one table of how its releases differ. The rest is three groups, each
 * in reading order:
 *
 * <ul>
 *   <li>Parameters: {@code Nav2Parameters}, then {@code LaunchRewrite} and {@code ParameterReader}, which make a
 *       {@code CostmapNode} of each costmap. {@code EffectiveParameters} turns that into settings, and
 *       {@code LayerChoice} picks the layer that a study is about. {@code Rule} lists the
 *       lint rules; {@code LoadingRules}, {@code LayerRules} and {@code SensorRules} apply them for a {@code LintReport}.
 *   <li>Logs: {@code RecoveryLog}, then {@code LogScan}, and {@code FailureTracker} for the causes.
 *   <li>Behaviour trees: {@code BehaviorTree} and {@code TreeXml}. The package {@code navigation} ticks them.
 * </ul>
 */
@NullMarked
package io.github.navlab.nav2;

import org.jspecify.annotations.NullMarked;
