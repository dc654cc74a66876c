package io.github.navlab.cli;

import io.github.navlab.trajectory.Ate;
import io.github.navlab.trajectory.MatchedPoses;
import io.github.navlab.trajectory.PoseErrors;
import io.github.navlab.trajectory.PoseRelation;
import picocli.CommandLine.Command;

@Command(description = "Absolute pose error, with the flags and numbers of evo_ape.")
final class ApeCommand extends PoseErrorCommand {
    @Override
    PoseErrors measure(MatchedPoses matched) {
        return Ate.of(matched, relation == null ? PoseRelation.TRANSLATION : EvoNames.relation(relation));
    }
}
