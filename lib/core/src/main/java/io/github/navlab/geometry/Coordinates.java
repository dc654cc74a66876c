package io.github.navlab.geometry;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.StringJoiner;

/** Writes tuples to a millionth, so that rounding noise does not crowd what a cell prints. */
final class Coordinates {
    private Coordinates() {}

    static String text(double... values) {
        StringJoiner text = new StringJoiner(", ", "(", ")");
        for (double value : values) {
            text.add(number(value));
        }
        return text.toString();
    }

    static String number(double value) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        return BigDecimal.valueOf(value)
                .setScale(6, RoundingMode.HALF_EVEN)
                .stripTrailingZeros()
                .toPlainString();
    }
}
