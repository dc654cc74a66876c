package io.github.navlab.replay;

import java.util.List;

/**
 * What one observation source received in a replay.
 *
 * @param topic the recorded topic that was read; empty for a source that is taken as silent
 * @param messages all messages on that topic
 * @param used those up to the last update that TF could place
 * @param dropped those up to the last update that it could not
 * @param losses where its points went, most first, if it is set to mark and has marked nothing; otherwise empty
 */
public record ReplayedSource(
        String layer,
        String name,
        String topic,
        long messages,
        long used,
        long dropped,
        boolean hasMarked,
        List<Loss> losses) {
    /** Points that marked nothing for one reason, with the dotted key of the parameter behind it, or an empty one. */
    public record Loss(String reason, String parameter, long points) {}
}
