package io.github.navlab.core;

import java.util.List;

/** The checks of arguments. Each error names the argument. */
final class Arguments {
    private Arguments() {}

    static void finite(double value, String name) {
        require(Double.isFinite(value), name, "a finite number", value);
    }

    static void notNegative(double value, String name) {
        require(value >= 0, name, "zero or more", value);
    }

    static void positive(double value, String name) {
        require(value > 0 && Double.isFinite(value), name, "above zero and finite", value);
    }

    /** The common size of two lists whose items belong together. */
    static int pairs(List<?> first, List<?> second, String names) {
        if (first.isEmpty() || first.size() != second.size()) {
            throw new IllegalArgumentException(names + " must have the same size, of at least one, not " + first.size()
                    + " and " + second.size() + ".");
        }
        return first.size();
    }

    static void require(boolean holds, String name, String wanted, double value) {
        if (!holds) {
            throw new IllegalArgumentException(name + " must be " + wanted + ", not " + value + ".");
        }
    }
}
