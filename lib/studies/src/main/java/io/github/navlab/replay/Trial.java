package io.github.navlab.replay;

import io.github.navlab.costmap.CostmapSettings;

/** What one run is made with: settings, and whether a laser filter turns every miss into +inf. */
record Trial(CostmapSettings settings, boolean missesAsInf) {
    Trial with(String key, Object value) {
        return settings.get(key).equals(value) ? this : new Trial(settings.with(key, value), missesAsInf);
    }
}
