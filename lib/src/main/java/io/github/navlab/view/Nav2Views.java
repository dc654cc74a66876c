package io.github.navlab.view;

import java.util.List;

final class Nav2Views {
    static final List<Presentation<?>> ALL = List.of();

    private Nav2Views() {}
}
