package io.github.navlab.view;

import java.util.List;

final class TrajectoryViews {
    static final List<Presentation<?>> ALL = List.of();

    private TrajectoryViews() {}
}
