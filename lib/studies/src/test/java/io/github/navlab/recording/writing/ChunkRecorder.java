package io.github.navlab.recording.writing;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Gathers records into chunks, and notes where each message lies in its chunk. */
abstract class ChunkRecorder extends Recorder {
    record Entry(long nanos, int offset) {}

    final Container container;
    final Bytes chunk = new Bytes();
    final SortedMap<Integer, List<Entry>> entries = new TreeMap<>();
    final Bytes chunkIndexes = new Bytes();
    long position;
    int chunks;
    private final OutputStream out;
    private final int chunkBytes;

    ChunkRecorder(Container container, Path file, Message.Encoding encoding, int chunkBytes) throws IOException {
        super(file, encoding);
        this.container = container;
        this.chunkBytes = chunkBytes;
        out = new BufferedOutputStream(Files.newOutputStream(file));
    }

    abstract byte[] messageRecord(int id, long recordedNanos, byte[] message);

    abstract void writeChunk(long first, long last) throws IOException;

    abstract void writeIndex() throws IOException;

    @Override
    final void store(int id, long recordedNanos, byte[] message) throws IOException {
        entries.computeIfAbsent(id, key -> new ArrayList<>()).add(new Entry(recordedNanos, chunk.size()));
        chunk.raw(messageRecord(id, recordedNanos, message));
        if (chunk.size() >= chunkBytes) {
            endChunk();
        }
    }

    @Override
    public void close() throws IOException {
        try (out) {
            endChunk();
            writeIndex();
        }
    }

    final void emit(byte[] bytes) throws IOException {
        out.write(bytes);
        position += bytes.length;
    }

    private void endChunk() throws IOException {
        if (!entries.isEmpty()) {
            var times = entries.values().stream()
                    .flatMap(List::stream)
                    .mapToLong(Entry::nanos)
                    .summaryStatistics();
            writeChunk(times.getMin(), times.getMax());
            chunks++;
            chunk.reset();
            entries.clear();
        }
    }
}
