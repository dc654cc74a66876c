package io.github.navlab.cli;

import io.github.navlab.trajectory.MatchedPoses;
import io.github.navlab.trajectory.PoseErrors;
import io.github.navlab.trajectory.PoseRelation;
import io.github.navlab.trajectory.Rpe;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Relative pose error, with the flags and numbers of evo_rpe.")
final class RpeCommand extends PoseErrorCommand {
    @Mixin
    DeltaFlags delta = new DeltaFlags();

    @Override
    PoseErrors measure(MatchedPoses matched) {
        if (relation == null
                && !(matched.reference().hasOrientations() && matched.estimate().hasOrientations())) {
            notes.add(
                    "Without orientations, RPE compares displacements in the world frame, which depend on the alignment.");
            return Rpe.of(matched, delta.delta(), PoseRelation.DISPLACEMENT);
        }
        return Rpe.of(
                matched, delta.delta(), relation == null ? PoseRelation.TRANSLATION : EvoNames.relation(relation));
    }
}
