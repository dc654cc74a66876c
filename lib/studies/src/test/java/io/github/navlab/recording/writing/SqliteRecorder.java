package io.github.navlab.recording.writing;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;

/** A rosbag2 database. */
final class SqliteRecorder extends Recorder {
    private static final String SCHEMA = """
            CREATE TABLE schema(schema_version INTEGER PRIMARY KEY, ros_distro TEXT);
            INSERT INTO schema VALUES (4, 'jazzy');
            CREATE TABLE topics(id INTEGER PRIMARY KEY, name TEXT, type TEXT, serialization_format TEXT,
                offered_qos_profiles TEXT, type_description_hash TEXT);
            CREATE TABLE message_definitions(id INTEGER PRIMARY KEY, topic_type TEXT, encoding TEXT,
                encoded_message_definition TEXT, type_description_hash TEXT);
            CREATE TABLE messages(id INTEGER PRIMARY KEY, topic_id INTEGER, timestamp INTEGER, data BLOB);
            CREATE INDEX timestamp_idx ON messages (timestamp ASC);
            """;

    private final Connection connection;

    SqliteRecorder(Path file) throws IOException {
        super(file, Message.Encoding.CDR);
        try {
            connection = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
            try (Statement sql = connection.createStatement()) {
                sql.executeUpdate("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF;" + SCHEMA);
            }
            connection.setAutoCommit(false);
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }

    @Override
    void declare(int id, String topic, String type, String definition) throws IOException {
        String hash = Definitions.hash(type.replace("/msg/", "/"));
        insert("topics VALUES (?, ?, ?, 'cdr', '', ?)", id, topic, type, hash);
        insert("message_definitions VALUES (?, ?, 'ros2msg', ?, ?)", id, type, definition, hash);
    }

    @Override
    void store(int id, long recordedNanos, byte[] message) throws IOException {
        insert("messages VALUES (NULL, ?, ?, ?)", id, recordedNanos, message);
    }

    @Override
    public void close() throws IOException {
        try (connection) {
            connection.commit();
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }

    private void insert(String row, Object... values) throws IOException {
        try (PreparedStatement sql = connection.prepareStatement("INSERT INTO " + row)) {
            for (int i = 0; i < values.length; i++) {
                sql.setObject(i + 1, values[i]);
            }
            sql.executeUpdate();
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }
}
