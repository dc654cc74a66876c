package io.github.navlab.view;

import java.util.List;

final class LaneViews {
    static final List<Presentation<?>> ALL = List.of();

    private LaneViews() {}
}
