package io.github.navlab.recording.writing;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;

/** The fields of the message types that tests and benchmarks record. */
public final class Definitions {
    public static final String POINT = "geometry_msgs/PointStamped";
    public static final String POSE = "geometry_msgs/PoseStamped";
    public static final String WITH_COVARIANCE = "geometry_msgs/PoseWithCovarianceStamped";
    public static final String TRANSFORM = "geometry_msgs/TransformStamped";
    public static final String ODOMETRY = "nav_msgs/Odometry";
    public static final String PATH = "nav_msgs/Path";
    public static final String TF = "tf2_msgs/TFMessage";
    public static final String IMAGE = "sensor_msgs/CompressedImage";
    public static final String FLEET = "rmf_fleet_msgs/FleetState";

    /** A type, then its fields; {@code G/} stands for geometry_msgs, and {@code R/} for rmf_fleet_msgs. */
    private static final String TABLE = """
            builtin_interfaces/Time: int32 sec, uint32 nanosec
            std_msgs/Header: builtin_interfaces/Time stamp, string frame_id
            G/Point: float64 x, float64 y, float64 z
            G/Vector3: float64 x, float64 y, float64 z
            G/Quaternion: float64 x, float64 y, float64 z, float64 w
            G/Pose: G/Point position, G/Quaternion orientation
            G/Transform: G/Vector3 translation, G/Quaternion rotation
            G/Twist: G/Vector3 linear, G/Vector3 angular
            G/PoseWithCovariance: G/Pose pose, float64[36] covariance
            G/TwistWithCovariance: G/Twist twist, float64[36] covariance
            G/PointStamped: std_msgs/Header header, G/Point point
            G/PoseStamped: std_msgs/Header header, G/Pose pose
            G/PoseWithCovarianceStamped: std_msgs/Header header, G/PoseWithCovariance pose
            G/TransformStamped: std_msgs/Header header, string child_frame_id, G/Transform transform
            nav_msgs/Odometry: std_msgs/Header header, string child_frame_id, G/PoseWithCovariance pose, \
            G/TwistWithCovariance twist
            nav_msgs/Path: std_msgs/Header header, G/PoseStamped[] poses
            tf2_msgs/TFMessage: G/TransformStamped[] transforms
            sensor_msgs/CompressedImage: std_msgs/Header header, string format, uint8[] data
            sensor_msgs/LaserScan: std_msgs/Header header, float32 angle_min, float32 angle_max, \
            float32 angle_increment, float32 time_increment, float32 scan_time, float32 range_min, float32 range_max, \
            float32[] ranges, float32[] intensities
            sensor_msgs/PointField: string name, uint32 offset, uint8 datatype, uint32 count
            sensor_msgs/PointCloud2: std_msgs/Header header, uint32 height, uint32 width, \
            sensor_msgs/PointField[] fields, bool is_bigendian, uint32 point_step, uint32 row_step, uint8[] data, \
            bool is_dense
            sensor_msgs/NavSatStatus: int8 status, uint16 service
            sensor_msgs/NavSatFix: std_msgs/Header header, sensor_msgs/NavSatStatus status, float64 latitude, \
            float64 longitude, float64 altitude, float64[9] position_covariance, uint8 position_covariance_type
            nav_msgs/MapMetaData: builtin_interfaces/Time map_load_time, float32 resolution, uint32 width, \
            uint32 height, G/Pose origin
            nav_msgs/OccupancyGrid: std_msgs/Header header, nav_msgs/MapMetaData info, int8[] data
            R/FleetState: string name, R/RobotState[] robots
            R/RobotState: string name, string model, string task_id, uint64 seq, R/RobotMode mode, \
            float32 battery_percent, R/Location location, R/Location[] path
            R/RobotMode: uint32 mode, uint32 MODE_IDLE=0, uint64 mode_request_id, string performing_action
            R/Location: builtin_interfaces/Time t, float32 x, float32 y, float32 yaw, \
            bool obey_approach_speed_limit, float32 approach_speed_limit, string level_name, uint64 index
            """;

    private Definitions() {}

    /** A type's lines, then a section for each type that it uses. */
    static String of(String type, Message.Encoding encoding) {
        String table = TABLE.replace("G/", "geometry_msgs/").replace("R/", "rmf_fleet_msgs/");
        if (encoding == Message.Encoding.ROS1) {
            table = table.replace("builtin_interfaces/Time stamp", "uint32 seq, time stamp")
                    .replace("builtin_interfaces/Time map_load_time", "time map_load_time");
        }
        StringBuilder text = new StringBuilder();
        List<String> types = new ArrayList<>(List.of(type));
        for (int i = 0; i < types.size(); i++) {
            String start = types.get(i) + ": ";
            String row = table.lines()
                    .filter(line -> line.startsWith(start))
                    .findFirst()
                    .orElseThrow();
            text.append(i == 0 ? "" : "=".repeat(80) + "\nMSG: " + types.get(i) + "\n");
            for (String field : row.substring(start.length()).split(", ", -1)) {
                text.append(field).append('\n');
                String used = field.split("[\\[ ]", -1)[0];
                if (used.contains("/") && !types.contains(used)) {
                    types.add(used);
                }
            }
        }
        return text.toString();
    }

    /** ROS 2's type hash, which evo checks against a database's definitions: SHA-256 of the fields as JSON. */
    static String hash(String type) {
        SortedMap<String, String> described = new TreeMap<>();
        for (String section : (type + "\n" + of(type, Message.Encoding.CDR)).split("=+\nMSG: ", -1)) {
            List<String> lines = section.replace("/", "/msg/").lines().toList();
            String fields = lines.stream()
                    .skip(1)
                    .filter(line -> !line.contains("="))
                    .map(Definitions::field)
                    .collect(Collectors.joining(", "));
            described.put(lines.get(0), "{'type_name': '" + lines.get(0) + "', 'fields': [" + fields + "]}");
        }
        String json = "{'type_description': " + described.remove(type.replace("/", "/msg/"))
                + ", 'referenced_type_descriptions': [" + String.join(", ", described.values()) + "]}";
        return "RIHS01_" + DigestUtils.sha256Hex(json.replace('\'', '"'));
    }

    private static String field(String line) {
        String[] words = line.split("[\\[\\] ]", -1);
        String capacity = words.length > 2 && !words[1].isEmpty() ? words[1] : "0";
        int array = words.length == 2 ? 0 : words[1].isEmpty() ? 144 : 48;
        int id = Map.of(
                        "int8", 2, "uint16", 5, "uint8", 3, "int32", 6, "uint32", 7, "uint64", 9, "float32", 10,
                        "float64", 11, "bool", 15, "string", 17)
                .getOrDefault(words[0], 1);
        return "{'name': '" + words[words.length - 1] + "', 'type': {'type_id': " + (id + array) + ", 'capacity': "
                + capacity + ", 'string_capacity': 0, 'nested_type_name': '" + (id == 1 ? words[0] : "") + "'}}";
    }
}
