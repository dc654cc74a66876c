package io.github.navlab.trajectory;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.navlab.recording.writing.Container;
import io.github.navlab.recording.writing.Definitions;
import io.github.navlab.recording.writing.Recorder;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordedPosesTest {
    @Test
    void oneBarePositionIsATrajectoryAndASilentTopicIsNone(@TempDir Path folder) throws IOException, SQLException {
        Path file;
        try (Recorder out = Container.SQLITE.open(folder, "run", 2000)) {
            out.write("/gnss", 0, out.message(Definitions.POSE).header(0, "utm").doubles(5, 5, 0, 0, 0, 0, 0));
            out.pose("/silent", 1, 0, 0, 0);
            out.write(
                    "/fleet_states",
                    1,
                    out.message(Definitions.FLEET).text("idle").integer(4, 0));
            file = out.file;
        }
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = database.createStatement()) {
            statement.executeUpdate("DELETE FROM messages WHERE timestamp = 1");
        }
        assertThat(RecordingContents.read(file).poseTopics()).containsExactly("/gnss");
        assertThat(Trajectory.read(file).warnings()).singleElement().asString().contains("only the positions");
    }
}
