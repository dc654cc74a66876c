package io.github.navlab.costmap;

import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;

/** STVL's voxel indices, packed into a long: 24 bits of x, 24 of y and 16 of z. A column is the key of its z = 0. */
final class VoxelKeys {
    /**
     * A quotient of two floats is a whole number or at least 2⁻²⁵ from one, and multiplying by the reciprocal errs by
     * less than 2⁻²⁸. So with this nudge the product truncates exactly as the slower division does.
     */
    private static final double NUDGE = 0x1p-27;

    final double size;
    private final double perMetre;

    VoxelKeys(double voxelSize) {
        size = (float) voxelSize;
        perMetre = 1 / size;
    }

    /** Refuses coordinates, given by their largest magnitudes, that a key cannot hold. */
    void requireRoom(double reach, double height) {
        if (!(reach * perMetre < (1 << 23) - 1 && height * perMetre < (1 << 15) - 1)) {
            throw new InputException(Text.format(
                    "Voxels of %s m reach only %s m from the origin and %s m from the floor."
                            + " Raise voxel_size, or move the origin nearer.",
                    Text.number(size), Text.number(size * (1 << 23)), Text.number(size * (1 << 15))));
        }
    }

    long key(float x, float y, float z) {
        return pack(index(x), index(y), index(z));
    }

    /** The floor of the quotient, but one lower on an exact negative multiple, as upstream has it. */
    private int index(float coordinate) {
        int negative = Float.floatToRawIntBits(coordinate + 0f) >> 31;
        return (int) (Math.abs(coordinate) * perMetre + NUDGE) ^ negative;
    }

    static long pack(int i, int j, int k) {
        return ((long) i << 40) | ((j & 0xFFFFFFL) << 16) | (k & 0xFFFFL);
    }

    static long column(long key) {
        return key & ~0xFFFFL;
    }

    Vector3 centre(long key) {
        return new Vector3(((key >> 40) + 0.5) * size, ((key << 24 >> 40) + 0.5) * size, ((short) key + 0.5) * size);
    }
}
