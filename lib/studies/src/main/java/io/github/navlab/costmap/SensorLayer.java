package io.github.navlab.costmap;

import io.github.navlab.geometry.Vector3;
import java.util.List;

/** A layer that hears sensors and keeps a grid of its own. */
abstract class SensorLayer implements Layer {
    /** A layer without levels of its own tells its listeners of marks in slices of this height, in metres. */
    private static final double SLICE = 0.25;

    final List<Source> sources;
    final LayerGrid grid;

    SensorLayer(Block keys, LayerGrid grid) {
        this.grid = grid;
        sources = keys.sources().stream().map(Source::new).toList();
    }

    /** What a source keeps of a message as it arrives. */
    abstract SensorCloud filter(Source source, SensorCloud message);

    /** Whether the mark that a point made is still stored, whether or not its cell is lethal. */
    abstract boolean remembers(Vector3 point);

    /** Buffers a message that {@link #filter} gave. */
    void buffer(Source source, SensorCloud filtered) {
        source.add(filtered);
    }

    final void receive(Source source, SensorCloud message) {
        buffer(source, filter(source, message));
    }

    static int slice(float height) {
        return (int) Math.floor(height / SLICE);
    }

    @Override
    public byte merged(int cell, byte below) {
        return grid.merged(cell, below);
    }

    @Override
    public void write(byte[] master, DirtyBox box) {
        grid.write(master, box);
    }

    @Override
    public void clear() {
        grid.clear();
    }
}
