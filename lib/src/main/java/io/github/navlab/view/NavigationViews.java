package io.github.navlab.view;

import java.util.List;

final class NavigationViews {
    static final List<Presentation<?>> ALL = List.of();

    private NavigationViews() {}
}
