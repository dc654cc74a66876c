package io.github.navlab.trajectory;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;

/** The unit of pose errors. Lengths convert to lengths, and angles to angles. */
public enum ErrorUnit {
    MILLIMETRES("mm", "length", 1e-3),
    CENTIMETRES("cm", "length", 1e-2),
    METRES("m", "length", 1),
    KILOMETRES("km", "length", 1e3),
    RADIANS("rad", "angle", 1),
    DEGREES("deg", "angle", Math.PI / 180),
    PERCENT("%", "ratio", 1),
    NONE("unit-less", "norm", 1);

    private final String symbol;
    private final String kind;
    private final double size;

    ErrorUnit(String symbol, String kind, double size) {
        this.symbol = symbol;
        this.kind = kind;
        this.size = size;
    }

    /** As evo writes it: "mm", "deg". */
    public String symbol() {
        return symbol;
    }

    /** A measured value with this unit. */
    String text(double value) {
        return Text.measured(value) + (this == NONE ? "" : this == PERCENT ? symbol : " " + symbol);
    }

    double factorTo(ErrorUnit other) {
        if (!kind.equals(other.kind)) {
            throw new InputException("These errors (" + symbol + ") cannot be given in " + other.symbol
                    + ". Choose another unit or pose relation.");
        }
        return size / other.size;
    }
}
