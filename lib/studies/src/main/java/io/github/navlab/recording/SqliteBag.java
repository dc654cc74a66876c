package io.github.navlab.recording;

import io.github.navlab.io.Limits;
import io.github.navlab.io.Progress;
import io.github.navlab.io.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteLimits;

/** A rosbag2 database. Rows are read in stored order, so the images of other topics stay on disk. */
final class SqliteBag {
    private final FilePass pass;
    private final Statement sql;
    private final Map<Long, Channel> channels = new HashMap<>();

    private SqliteBag(FilePass pass, Statement sql) {
        this.pass = pass;
        this.sql = sql;
    }

    /** Reads without so much as a lock file beside the database. */
    static void read(FilePass pass, Path database) throws IOException {
        read(pass, database, "?immutable=1");
    }

    /** Reads a scratch copy together with its write-ahead log, for which SQLite makes files beside it. */
    static void readWithLog(FilePass pass, Path copy) throws IOException {
        read(pass, copy, "");
    }

    private static void read(FilePass pass, Path database, String options) throws IOException {
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        try (Connection connection = config.createConnection("jdbc:sqlite:" + database.toUri() + options);
                Statement sql = connection.createStatement()) {
            ((SQLiteConnection) connection).setLimit(SQLiteLimits.SQLITE_LIMIT_LENGTH, Limits.MESSAGE_BYTES);
            // Without this SQLite refuses a file that is shorter than its header says. It stays read-only.
            sql.execute("PRAGMA writable_schema = ON");
            sql.execute("PRAGMA trusted_schema = OFF");
            SqliteBag bag = new SqliteBag(pass, sql);
            bag.readTopics();
            int largest = pass.channels.stream()
                    .filter(channel -> channel.wanted)
                    .mapToInt(Channel::largestMessage)
                    .reduce(Limits.MESSAGE_BYTES, Math::max);
            ((SQLiteConnection) connection).setLimit(SQLiteLimits.SQLITE_LIMIT_LENGTH, largest);
            bag.readMessages(isCut(database) && options.length() > 0);
        } catch (SQLException e) {
            pass.damaged("", reason(e));
        }
    }

    private void readTopics() throws SQLException, IOException {
        Set<String> tables = new HashSet<>();
        // Real tables only: a view could compute for ever.
        try (ResultSet rows =
                sql.executeQuery("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0")) {
            while (rows.next()) {
                tables.add(text(rows, 1));
            }
        }
        if (!tables.contains("topics") || !tables.contains("messages")) {
            throw pass.refusal("this database has no tables of topics and messages. Check that it is a recording.");
        }
        String fleetDefinition = tables.contains("message_definitions") ? fleetDefinition() : "";
        try (ResultSet rows = sql.executeQuery("SELECT id, name, type, serialization_format FROM topics")) {
            while (rows.next()) {
                String type = text(rows, 3);
                String definition = Channel.needsDefinition(type) ? fleetDefinition : "";
                channels.put(rows.getLong(1), pass.declare(text(rows, 2), type, text(rows, 4), definition));
            }
        }
    }

    private String fleetDefinition() throws SQLException {
        try (ResultSet rows = sql.executeQuery(
                "SELECT topic_type, encoded_message_definition FROM message_definitions WHERE encoding = 'ros2msg'")) {
            while (rows.next()) {
                if (Channel.needsDefinition(text(rows, 1))) {
                    return text(rows, 2);
                }
            }
        }
        return "";
    }

    private void readMessages(boolean cut) throws IOException {
        String wanted = channels.entrySet().stream()
                .filter(entry -> entry.getValue().wanted)
                .map(entry -> entry.getKey().toString())
                .collect(Collectors.joining(","));
        // Other topics' rows are counted, but their data is never fetched.
        String query = "SELECT topic_id, CASE WHEN topic_id IN (" + wanted + ") THEN data END, timestamp FROM messages";
        long count = 0;
        Progress progress = pass.progress(lastRow());
        try (ResultSet rows = sql.executeQuery(query)) {
            while (rows.next()) {
                Channel channel = channels.get(rows.getLong(1));
                if (channel == null) {
                    throw new IOException("a message belongs to no topic");
                }
                if (channel.wanted) {
                    byte[] data = Objects.requireNonNullElse(rows.getBytes(2), new byte[0]);
                    pass.deliver(channel, rows.getLong(3), ByteBuffer.wrap(data));
                }
                channel.seen++;
                if (++count % 256 == 0) {
                    progress.reached((double) count);
                }
            }
        } catch (SQLException | IOException e) {
            // rosbag2 does not wait for the disk, so a crash can also leave a table that points at unwritten pages.
            cut |= e instanceof SQLException broken && broken.getErrorCode() == SQLiteErrorCode.SQLITE_CORRUPT.code;
            if (!cut) {
                pass.damaged("", reason(e));
            }
        }
        if (cut) {
            pass.warn("the recording is cut off or damaged after " + Text.count(count, "message")
                    + ". Those before the cut are used.");
        }
    }

    /** About the number of messages, for showing progress; 0 if the end of the table is lost. */
    private long lastRow() {
        try (ResultSet rows = sql.executeQuery("SELECT max(rowid) FROM messages")) {
            return rows.next() ? rows.getLong(1) : 0;
        } catch (SQLException lost) {
            return 0;
        }
    }

    /** Whether the file is shorter than the page size times the page count in its header. */
    private static boolean isCut(Path database) throws IOException {
        try (InputStream in = Files.newInputStream(database)) {
            ByteBuffer header = ByteBuffer.wrap(Arrays.copyOf(in.readNBytes(32), 32));
            long pageSize = header.getChar(16) == 1 ? 1 << 16 : header.getChar(16);
            return Files.size(database) < pageSize * Integer.toUnsignedLong(header.getInt(28));
        }
    }

    private static String reason(Exception e) {
        return e instanceof SQLException refusal && refusal.getErrorCode() == SQLiteErrorCode.SQLITE_TOOBIG.code
                ? ByteSource.tooLong(Limits.MESSAGE_BYTES)
                : String.valueOf(e.getMessage());
    }

    private static String text(ResultSet rows, int column) throws SQLException {
        return Objects.requireNonNullElse(rows.getString(column), "");
    }
}
