package io.github.navlab.costmap;

import static java.lang.Double.doubleToRawLongBits;

import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;

/** STVL's voxel indices, packed into a long: 24 bits of x, 24 of y and 16 of z. A column is the key of its z = 0. */
final class VoxelKeys {
    /** Added to a whole number, this leaves it in the sum's low bits, which is quicker than a cast. */
    private static final double TO_BITS = 0x1.8p52;

    final double size;
    final double perMetre;

    VoxelKeys(double voxelSize) {
        size = (float) voxelSize;
        perMetre = (1 + 0x1p-50) / size;
    }

    /** Whether keys can hold coordinates of these magnitudes. */
    boolean hasRoom(double reach, double height) {
        return reach * perMetre < (1 << 23) - 1 && height * perMetre < (1 << 15) - 1;
    }

    void requireRoom(double reach, double height) {
        if (!hasRoom(reach, height)) {
            throw new InputException(Text.format(
                    "Voxels of %s m reach only %s m from the origin and %s m from the floor."
                            + " Raise voxel_size, or move the origin nearer.",
                    Text.number(size), Text.number(size * (1 << 23)), Text.number(size * (1 << 15))));
        }
    }

    /**
     * An index is the floor of coordinate / size, but one lower on an exact negative multiple, as upstream has it. A
     * quotient of two floats is whole or at least 2⁻²⁵ from whole, so the slight excess in {@link #perMetre} moves only
     * the whole ones, away from zero, and the product gives exactly that index.
     */
    static long key(float x, float y, float z, double perMetre) {
        return pack(floor(x * perMetre), floor(y * perMetre), floor(z * perMetre));
    }

    private static long floor(double value) {
        return doubleToRawLongBits(Math.floor(value) + TO_BITS) - doubleToRawLongBits(TO_BITS);
    }

    static long pack(long i, long j, long k) {
        return (i << 40) + (j << 16) + k;
    }

    static long column(long key) {
        return key - (short) key;
    }

    Vector3 centre(long key) {
        long j = column(key) << 24 >> 40;
        long i = (column(key) - (j << 16)) >> 40;
        return new Vector3((i + 0.5) * size, (j + 0.5) * size, ((short) key + 0.5) * size);
    }
}
