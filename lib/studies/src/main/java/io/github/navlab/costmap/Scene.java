package io.github.navlab.costmap;

import io.github.navlab.io.Text;
import io.github.navlab.maps.OccupancyMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is really there for sensors to see: a level floor at z = 0, objects on it, and perhaps walls. Immutable. */
public final class Scene {
    private final List<SceneObject> objects;
    private final @Nullable OccupancyMap walls;

    private Scene(List<SceneObject> objects, @Nullable OccupancyMap walls) {
        this.objects = objects;
        this.walls = walls;
    }

    /** Open floor with these objects, if any. */
    public static Scene of(SceneObject... objects) {
        return new Scene(List.of(objects), null);
    }

    /** The same scene with more objects. */
    public Scene with(SceneObject... more) {
        return new Scene(Stream.concat(objects.stream(), Stream.of(more)).toList(), walls);
    }

    /** The same scene with a wall, taller than any sensor, on each fully occupied cell of a map. */
    public Scene withWalls(OccupancyMap map) {
        return new Scene(objects, map);
    }

    public List<SceneObject> objects() {
        return objects;
    }

    public Optional<OccupancyMap> walls() {
        return Optional.ofNullable(walls);
    }

    @Override
    public String toString() {
        return "A scene of " + Text.count(objects.size(), "object") + (walls == null ? "." : " and a map's walls.");
    }
}
