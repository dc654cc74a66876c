package io.github.navlab.health;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputFiles;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.recording.Recording;
import io.github.navlab.recording.ScanMessage;
import io.github.navlab.recording.TfChain;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How well a robot was localised, from its recording alone. Each laser scan is matched to the map near its reported
 * pose, and the offset that makes it fit estimates the localisation error. The jumps of {@code map} → {@code odom} show
 * when the localiser changed its mind. Without a map there are only the jumps.
 *
 * <p>Metres, seconds and radians, in the map's frame. A figure that no scan shows is NaN. Immutable.
 */
public final class LocalisationHealth extends Result {
    private static final int MOST_PLACES = 10;
    private static final int MOST_PATH_POINTS = 20_000;

    final RobotFrames frames;
    final String mapTopic;
    final List<String> otherLasers;
    final long leftOut;
    final Optional<ScanDelay> delay;
    private final HealthOptions options;
    private final String scanTopic;
    private final @Nullable OccupancyMap map;
    private final List<ScanFit> scans;
    private final List<OdomCorrection> corrections;
    private final List<HealthStretch> worstPlaces;
    private final List<HealthStretch> corridors;
    private final HealthReader.@Nullable Kept worst;
    private final List<Point> path;
    private final double start;
    private final double end;
    private final List<Path> inputs;
    private final List<String> warnings;

    private LocalisationHealth(HealthReader reader, HealthOptions options) {
        this.options = options;
        frames = reader.frames;
        mapTopic = reader.mapTopic;
        map = reader.map;
        scanTopic = reader.scanTopic;
        otherLasers = reader.recording.topics(ScanMessage.TYPE).stream()
                .filter(topic -> !topic.equals(scanTopic))
                .toList();
        scans = List.copyOf(reader.scans);
        leftOut = reader.withoutTf + reader.withoutReturns;
        corrections = List.copyOf(reader.corrections);
        worst = reader.worst;
        worstPlaces = HealthStretch.apart(HealthStretch.worst(scans, options.tolerance), MOST_PLACES);
        corridors = HealthStretch.apart(HealthStretch.with(ScanVerdict.CORRIDOR, scans), MOST_PLACES);
        TfChain robot = reader.robot;
        delay = ScanDelay.find(scans, robot, options.timeOffset);
        long[] stamps = robot.isStatic() ? new long[1] : robot.stamps();
        int every = stamps.length / MOST_PATH_POINTS + 1;
        path = IntStream.range(0, (stamps.length + every - 1) / every)
                .mapToObj(i -> Objects.requireNonNull(robot.at(stamps[i * every]))
                        .position()
                        .xy())
                .toList();
        start = scans.isEmpty() ? Recording.seconds(stamps[0]) : scans.get(0).time();
        end = scans.isEmpty()
                ? Recording.seconds(stamps[stamps.length - 1])
                : scans.get(scans.size() - 1).time();
        inputs = Stream.concat(
                        reader.recording.files().stream(), map().stream().flatMap(used -> used.inputs().stream()))
                .toList();
        warnings = Stream.concat(
                        reader.recording.warnings().stream(), map().stream().flatMap(used -> used.warnings().stream()))
                .toList();
    }

    /** Reads a ROS 1 bag, or a ROS 2 recording's file or folder. A damaged recording is read up to the damage. */
    public static LocalisationHealth read(Path recording, HealthOptions options) {
        return new LocalisationHealth(new HealthReader(Recording.openUpToDamage(recording), options), options);
    }

    public static LocalisationHealth read(String recording, HealthOptions options) {
        return read(InputFiles.path(recording), options);
    }

    /** The same with {@link HealthOptions#defaults}, which use the recording's own map if it has one. */
    public static LocalisationHealth read(Path recording) {
        return read(recording, HealthOptions.defaults());
    }

    public static LocalisationHealth read(String recording) {
        return read(InputFiles.path(recording));
    }

    /** The scans that have TF and returns, in time order; none without a map. */
    public List<ScanFit> scans() {
        return scans;
    }

    public double medianAgreement() {
        return median(ScanFit::agreement);
    }

    public double minAgreement() {
        return scans.stream().mapToDouble(ScanFit::agreement).min().orElse(Double.NaN);
    }

    /** The median agreement once each scan's offset is added. The returns that still disagree are not on the map. */
    public double medianCorrectedAgreement() {
        return median(ScanFit::correctedAgreement);
    }

    /** The median length of the offsets: the typical position error. */
    public double medianError() {
        return median(ScanFit::positionError);
    }

    /** The median size of the offsets' yaw. */
    public double medianYawError() {
        return median(
                scan -> scan.offset().map(offset -> Math.abs(offset.yaw())).orElse(Double.NaN));
    }

    /**
     * Up to ten places, worst first: where no pose fits, then where the offset reaches the tolerance. In a corridor the
     * offset across it counts.
     */
    public List<HealthStretch> worstPlaces() {
        return worstPlaces;
    }

    /** Up to ten places where the scans leave one direction open, longest first. */
    public List<HealthStretch> corridors() {
        return corridors;
    }

    /** Every change of {@code map} → {@code odom}, in time order. */
    public List<OdomCorrection> corrections() {
        return corrections;
    }

    /** The {@link #corrections} that reach the tolerance. */
    public List<OdomCorrection> jumps() {
        // Rounding must not hide a jump of exactly the tolerance.
        return corrections.stream()
                .filter(jump -> jump.size() >= options.tolerance * (1 - 1e-6))
                .toList();
    }

    /** The value for {@link HealthOptions#withTimeOffset} that would remove most of the offsets, if any would. */
    public OptionalDouble suspectedTimeOffset() {
        return delay.stream().mapToDouble(ScanDelay::seconds).findFirst();
    }

    /** The scan with the largest offset that lasted for three scans. */
    public Optional<ScanFit> worstScan() {
        return Optional.ofNullable(worst).map(HealthReader.Kept::fit);
    }

    /** The returns of the {@link #worstScan} in the map, with an offset added to its pose. */
    public List<Point> worstScanPoints(PlanarPose offset) {
        return worst == null ? List.of() : worst.returns().points(offset);
    }

    /** Where the robot reported itself to be, thinned if the run is long. */
    public List<Point> path() {
        return path;
    }

    /** The stamp of the first scan, or else of the first pose. The summary and the charts count time from it. */
    public double start() {
        return start;
    }

    public double duration() {
        return end - start;
    }

    public Optional<OccupancyMap> map() {
        return Optional.ofNullable(map);
    }

    /** The laser's topic; empty if there is none. */
    public String scanTopic() {
        return scanTopic;
    }

    /** See {@link HealthOptions#withTolerance}. */
    public double tolerance() {
        return options.tolerance;
    }

    @Override
    public Summary summary() {
        return new HealthSummary(this).build();
    }

    @Override
    public List<Path> inputs() {
        return inputs;
    }

    @Override
    public List<String> warnings() {
        return warnings;
    }

    private double median(ToDoubleFunction<ScanFit> figure) {
        double[] values =
                scans.stream().mapToDouble(figure).filter(Double::isFinite).toArray();
        Arrays.sort(values);
        return values.length == 0 ? Double.NaN : (values[(values.length - 1) / 2] + values[values.length / 2]) / 2;
    }
}
