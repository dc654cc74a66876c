package io.github.navlab.view;

import java.util.List;

final class MapViews {
    static final List<Presentation<?>> ALL = List.of();

    private MapViews() {}
}
