package io.github.navlab.recording.writing;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;

/** Little-endian bytes, built up field by field. */
public class Bytes extends ByteArrayOutputStream {
    public Bytes integer(int size, long value) {
        for (int i = 0; i < size; i++) {
            write((int) (value >> (8 * i)));
        }
        return this;
    }

    public Bytes raw(byte[] bytes) {
        writeBytes(bytes);
        return this;
    }

    public Bytes prefixed(byte[] bytes) {
        return integer(4, bytes.length).raw(bytes);
    }

    public Bytes prefixed(String text) {
        return prefixed(text.getBytes(StandardCharsets.UTF_8));
    }
}
