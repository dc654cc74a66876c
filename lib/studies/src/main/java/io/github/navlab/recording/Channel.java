package io.github.navlab.recording;

import io.github.navlab.io.Limits;

/** The messages of one topic in one file, and their count as a pass goes on. */
final class Channel {
    final String topic;
    /** Spelt as in ROS 1, such as {@code nav_msgs/Odometry}. */
    final String type;
    /** How messages are serialised: {@code ros1} and {@code cdr} can be read. */
    final String encoding;
    /** The type's {@code .msg} text, if the file holds it and decoding needs it; else empty. */
    final String definition;

    boolean wanted;
    long seen;
    /** The number of messages by the file's index; negative without one. */
    long indexed = -1;

    Channel(String topic, String type, String encoding, String definition) {
        this.topic = topic;
        this.type = plain(type);
        this.encoding = encoding;
        this.definition = definition;
    }

    /** The size past which a message of this type is refused. A map has a byte for each cell. */
    int largestMessage() {
        return type.equals(GridMessage.TYPE) ? Limits.GRID_CELLS : Limits.MESSAGE_BYTES;
    }

    static String plain(String type) {
        return type.replace("/msg/", "/");
    }

    static boolean needsDefinition(String type) {
        return plain(type).equals(FleetStates.TYPE);
    }
}
