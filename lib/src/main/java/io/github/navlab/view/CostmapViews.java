package io.github.navlab.view;

import java.util.List;

final class CostmapViews {
    static final List<Presentation<?>> ALL = List.of();

    private CostmapViews() {}
}
