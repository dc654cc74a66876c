package io.github.navlab.recording;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/**
 * The fields of one message, in order. ROS 1 packs them; ROS 2's CDR aligns each to its size and ends strings with a
 * zero. A message that does not fit what is asked of it throws {@link BufferUnderflowException}.
 */
final class Wire {
    private final ByteBuffer bytes;
    private final boolean cdr;
    private final int origin;
    private final int end;

    private Wire(ByteBuffer bytes, boolean cdr) {
        this.bytes = bytes;
        this.cdr = cdr;
        origin = bytes.position();
        end = bytes.limit();
    }

    static Wire ros1(ByteBuffer bytes) {
        return new Wire(bytes.order(ByteOrder.LITTLE_ENDIAN), false);
    }

    static Wire cdr(ByteBuffer bytes) {
        int encapsulation = bytes.order(ByteOrder.BIG_ENDIAN).getInt() >>> 16;
        require(encapsulation <= 1);
        return new Wire(bytes.order(encapsulation == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN), true);
    }

    /** The whole message again from its first field, on bytes of its own. */
    Wire copy() {
        ByteBuffer whole = bytes.duplicate().limit(end).position(origin);
        return new Wire(ByteBuffer.wrap(ByteSource.copy(whole)).order(bytes.order()), cdr);
    }

    /** Goes back to the first field. */
    Wire rewind() {
        bytes.limit(end).position(origin);
        return this;
    }

    /** A signed whole number of 1, 2, 4 or 8 bytes. */
    long integer(int size) {
        align(size);
        return switch (size) {
            case 1 -> bytes.get();
            case 2 -> bytes.getShort();
            case 4 -> bytes.getInt();
            default -> bytes.getLong();
        };
    }

    float float32() {
        align(4);
        return bytes.getFloat();
    }

    double float64() {
        align(8);
        return bytes.getDouble();
    }

    void doubles(double[] into) {
        for (int i = 0; i < into.length; i++) {
            into[i] = float64();
        }
    }

    /** An unsigned 32-bit size or offset, which no message that fits an array can take past the greatest int. */
    int count() {
        int count = (int) integer(4);
        require(count >= 0);
        return count;
    }

    /** An array of numbers of 1, 2 or 4 bytes each, as a view in the message's byte order. */
    ByteBuffer array(int elementBytes) {
        long length = (long) length() * elementBytes;
        require(length <= bytes.remaining());
        ByteBuffer view = bytes.slice(bytes.position(), (int) length).order(bytes.order());
        skip((int) length);
        return view;
    }

    void skipDoubles(int count) {
        align(8);
        skip(8 * count);
    }

    /** The length of an array or string. Every element takes a byte or more, which bounds it. */
    int length() {
        long length = integer(4);
        require(length >= 0 && length <= bytes.remaining());
        return (int) length;
    }

    String text() {
        int length = length();
        boolean ended = cdr && length > 0;
        byte[] text = new byte[ended ? length - 1 : length];
        bytes.get(text);
        require(!ended || bytes.get() == 0);
        return new String(text, StandardCharsets.UTF_8);
    }

    /** The name of a frame, as tf2 holds it. */
    String frame() {
        return TfTree.frame(text());
    }

    /** A time, in nanoseconds. */
    long nanos() {
        long seconds = integer(4);
        return (cdr ? seconds : seconds & 0xffffffffL) * 1_000_000_000 + (integer(4) & 0xffffffffL);
    }

    /** The stamp of a header, in nanoseconds. Its frame comes next. */
    long stamp() {
        skip(cdr ? 0 : 4);
        return nanos();
    }

    /** Whether no more is left than pads a message to four bytes. */
    boolean isSpent() {
        return bytes.remaining() < 4;
    }

    /** Checks that only padding is left, or the zeros of a buffer that was sent whole. */
    void end() {
        while (!isSpent()) {
            require(bytes.get(bytes.limit() - 1) == 0);
            bytes.limit(bytes.limit() - 1);
        }
    }

    private void align(int size) {
        if (cdr) {
            skip((origin - bytes.position()) & (size - 1));
        }
    }

    private void skip(int count) {
        require(count <= bytes.remaining());
        bytes.position(bytes.position() + count);
    }

    static void require(boolean fits) {
        if (!fits) {
            throw new BufferUnderflowException();
        }
    }
}
