package io.github.navlab.costmap;

import java.util.List;

/** A layer that hears sensors and keeps a grid of its own. */
abstract class SensorLayer implements Layer {
    final List<Source> sources;
    final LayerGrid grid;

    SensorLayer(Block keys, LayerGrid grid) {
        this.grid = grid;
        sources = keys.sources().stream().map(Source::new).toList();
    }

    /** Filters a message as it arrives, and buffers it. */
    abstract void receive(Source source, SensorCloud cloud);

    @Override
    public void write(byte[] master, DirtyBox box) {
        grid.write(master, box);
    }

    @Override
    public void clear() {
        grid.clear();
    }
}
