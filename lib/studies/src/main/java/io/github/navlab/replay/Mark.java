package io.github.navlab.replay;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;
import org.jspecify.annotations.Nullable;

/** The newest point that one source has marked in one cell, at about one height. A cell's marks form a chain. */
final class Mark {
    /** A sensor that has moved by less than this, in metres and radians, sees exactly what it saw. */
    private static final double STILL = 0.003;

    /** Points whose heights differ by less, in metres, may all lie on the edge of a table or a shelf. */
    private static final double FLAT = 0.06;

    /** What was marked. */
    enum Kind {
        OBJECT,
        FLOOR,
        BODY,
        /** The end that {@code inf_is_valid} gives to a beam which met nothing. */
        MISS
    }

    final MarkedCell cell;
    final Feed feed;
    final Kind kind;
    final int level;
    final @Nullable Mark next;

    Feed.Origin origin;
    /** When its object was first seen to be gone; NaN if it has not been. */
    double goneAt = Double.NaN;
    /** When its object was first seen here. */
    double cameAt;
    /** The last update that marked it, perhaps from an old message. */
    int update;

    private float x;
    private float y;
    private float z;
    /** The heights between which its message has points here. */
    private float low, high;

    /** A new first link of the cell's chain. */
    Mark(MarkedCell cell, Feed feed, Kind kind, int level, Feed.Origin origin) {
        this.cell = cell;
        this.feed = feed;
        this.kind = kind;
        this.level = level;
        this.origin = origin;
        next = cell.marks;
        cameAt = origin.time();
    }

    void renew(Feed.Origin newOrigin, float[] xyz, int offset) {
        cameAt = Double.isNaN(goneAt) ? cameAt : newOrigin.time();
        origin = newOrigin;
        goneAt = Double.NaN;
        x = xyz[offset];
        y = xyz[offset + 1];
        z = xyz[offset + 2];
        low = z;
        high = z;
    }

    /** Notes another point of the same message. */
    void extendTo(float height) {
        low = height < low ? height : low;
        high = height > high ? height : high;
    }

    /** The place on the marked surface that is nearest to a height. */
    Vector3 pointNear(double height) {
        return new Vector3(x, y, height < low ? low : height > high ? high : height);
    }

    Vector3 point() {
        return new Vector3(x, y, z);
    }

    /** The time of its message. */
    double time() {
        return origin.time();
    }

    /** How far it was from the sensor. */
    double range() {
        return point().distanceTo(origin.sensor().position());
    }

    /** Whether all that its source has marked in the cell lies at about one height. */
    boolean isFlat() {
        for (Mark other = cell.marks; other != null; other = other.next) {
            if (other.kind == kind && other.feed.equals(feed) && Math.max(other.high - low, high - other.low) > FLAT) {
                return false;
            }
        }
        return true;
    }

    boolean isGone() {
        return kind == Kind.MISS || !Double.isNaN(goneAt);
    }

    boolean isRemembered() {
        return feed.inlet.remembers(point());
    }

    boolean isFrom(SensorTopic topic) {
        return feed.topic.equals(topic.name);
    }

    boolean wasSeenFrom(Pose sensor) {
        Pose then = origin.sensor();
        return then.position().distanceTo(sensor.position()) < STILL
                && then.rotation().inverse().times(sensor.rotation()).angle() < STILL;
    }
}
