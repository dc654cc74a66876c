package io.github.navlab.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.navlab.Fixtures;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.io.InputException;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.recording.writing.Container;
import io.github.navlab.recording.writing.Recorder;
import io.github.navlab.recording.writing.SimulatedRun;
import io.github.navlab.recording.writing.SimulatedSite;
import io.github.navlab.recording.writing.SimulatedSite.Drawing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class LocalisationHealthTest {
    private static final PlanarPose TURNED = new PlanarPose(3.013, -1.007, 0.3);
    private static final SimulatedSite HALL = SimulatedSite.hall(TURNED);
    private static final OccupancyMap MAP = HALL.map(Drawing.SOLID, 0.05);
    private static final HealthOptions WITH_MAP = HealthOptions.defaults().withMap(MAP);

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(Drawing.class)
    void knownOffsetsAreFoundThroughClutterWhereverTheMapDrawsItsWalls(Drawing drawing) throws IOException {
        SimulatedRun run = run(HALL, 2);
        run.offset = time -> time < 1 ? new PlanarPose(0.12, -0.05, 0.02) : new PlanarPose(-0.8, 0.6, -0.2);
        LocalisationHealth health = read(run, WITH_MAP.withMap(HALL.map(drawing, 0.05)));
        assertThat(health.scans()).hasSize(20).allSatisfy(scan -> {
            PlanarPose miss = ScanFit.difference(scan.offset().orElseThrow(), run.offset.apply(scan.time()));
            assertThat(miss.position().length()).isLessThan(0.02);
            assertThat(miss.yaw()).isCloseTo(0, within(0.003));
        });
        assertThat(health.worstPlaces().get(0).scan().positionError()).isCloseTo(1, within(0.02));
        assertThat(health.suspectedTimeOffset()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"SOLID, 0.03", "THIN, 0.3", "THIN, -0.7", "ROUGH, 1.2"})
    void aCorridorLeavesItsDirectionOpenEvenIfItsWallsAreStepped(Drawing drawing, double direction) throws IOException {
        SimulatedSite site = new SimulatedSite(new PlanarPose(0, 0, direction)).box(-6, -1, 6, 1);
        SimulatedRun run = run(site, 1);
        run.rangeMax = 4;
        run.strays = 0.15;
        run.path = time -> new PlanarPose(time - 1, 0.2, 0.1);
        run.offset = time -> new PlanarPose(0, 0, direction).times(new PlanarPose(0.3, 0.15, -direction));
        LocalisationHealth health = read(run, WITH_MAP.withMap(site.map(drawing, 0.05)));
        assertThat(health.scans()).hasSize(10).allSatisfy(scan -> {
            assertThat(scan.offset()).isEmpty();
            assertThat(scan.openDirection().orElseThrow()).isCloseTo(direction, within(0.05));
            assertThat(scan.shownOffset().orElseThrow().position().length()).isCloseTo(0.15, within(0.02));
        });
        assertThat(health.toString()).contains("No scan shows", "° from the map's x axis", "across the corridor");
    }

    @ParameterizedTest
    @CsvSource({"-5, 5, 0", "-2.5, 3, 10"})
    void aRowOfPalletsIsNotTakenForTheWallBehindIt(double from, double to, int fewestMatched) throws IOException {
        OccupancyMap empty =
                new SimulatedSite(PlanarPose.ORIGIN).box(-6, -2, 6, 2).map(Drawing.SOLID, 0.1);
        SimulatedRun run =
                run(new SimulatedSite(PlanarPose.ORIGIN).box(-6, -2, 6, 2).box(from, 1.5, to, 1.9), 1);
        run.clutter = time -> 0;
        run.path = time -> new PlanarPose(time, 0.8, 0);
        assertThat(read(run, WITH_MAP.withMap(empty)).scans())
                .hasSize(10)
                .filteredOn(scan -> scan.verdict() != ScanVerdict.AMBIGUOUS)
                .hasSizeGreaterThanOrEqualTo(fewestMatched)
                .allSatisfy(scan -> assertThat(scan.positionError()).isLessThan(0.02));
    }

    @Test
    void aRoundRoomGivesNoOffset() throws IOException {
        SimulatedSite site = new SimulatedSite(PlanarPose.ORIGIN)
                .outline(IntStream.range(0, 80)
                        .mapToDouble(i -> 2 * Math.cos((i - i % 2) * Math.PI / 40 - i % 2 * Math.PI / 2))
                        .toArray());
        SimulatedRun run = run(site, 0.5);
        run.path = time -> new PlanarPose(2 * time, 0, 0);
        assertThat(read(run, WITH_MAP.withMap(site.map(Drawing.THIN, 0.05))).scans())
                .extracting(ScanFit::verdict)
                .containsOnly(ScanVerdict.AMBIGUOUS);
    }

    @Test
    void aLostRobotIsToldFromOneWhoseWallsAreHidden() throws IOException {
        SimulatedRun run = run(HALL, 1.5);
        run.offset = time -> new PlanarPose(0, 0, 1);
        LocalisationHealth lost = read(run, WITH_MAP);
        assertThat(lost.scans()).extracting(ScanFit::verdict).containsOnly(ScanVerdict.NO_FIT);
        assertThat(lost.finding()).startsWith("100% of the scans fit the map nowhere");

        run = run(HALL, 0.5);
        run.clutter = time -> 1;
        LocalisationHealth hidden = read(run, WITH_MAP);
        assertThat(hidden.scans()).extracting(ScanFit::verdict).containsOnly(ScanVerdict.FEW_WALLS);
        assertThat(hidden.worstPlaces()).isEmpty();
    }

    @Test
    void lateStampsAreNamedAndTheAdviceWorks() throws IOException {
        SimulatedRun run = run(HALL, 4);
        run.path = time -> SimulatedRun.loop(3 * time + 2 * Math.sin(time));
        run.lateness = 0.08;
        assertThat(read(run, WITH_MAP).suspectedTimeOffset().orElseThrow()).isCloseTo(-0.08, within(0.006));
        LocalisationHealth fixed = read(run, WITH_MAP.withTimeOffset(-0.08));
        assertThat(fixed.medianError()).isLessThan(0.01);
        assertThat(fixed.suspectedTimeOffset()).isEmpty();
        assertThat(fixed.warnings()).singleElement().asString().contains("left out 1 scan");
    }

    @Test
    void jumpsAreMeasuredAtTheRobotAndNeedNoMap() throws IOException {
        SimulatedRun run = run(HALL, 3);
        run.prefix = "amr/";
        run.path = time -> PlanarPose.ORIGIN;
        // The turn at 1 s moves the origin of odom, which is 30 m away, by 0.3 m. The robot stays where it is.
        run.offset = time -> new PlanarPose(time < 2 ? 0 : 0.3, time < 2 ? 0 : 0.4, time < 1 ? 0 : 0.01);
        LocalisationHealth health = read(run, HealthOptions.defaults());
        assertThat(health.scans()).isEmpty();
        assertThat(health.jumps()).singleElement().satisfies(jump -> {
            assertThat(jump.time()).isEqualTo(2);
            assertThat(jump.distance()).isCloseTo(0.5, within(1e-4));
        });
        assertThat(read(run, HealthOptions.defaults().withTolerance(0.015)).jumps())
                .hasSize(2);
    }

    @Test
    void aRecordedMapIsUsedAndACutRecordingGivesWhatCameBefore() throws IOException {
        byte[] cells = new byte[MAP.width() * MAP.height()];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = (byte) Math.min(80, MAP.occupancy(i % MAP.width(), i / MAP.width()));
        }
        Path file;
        try (Recorder out = Container.BAG.open(folder, "run", 4000)) {
            out.grid(
                    "/map",
                    0,
                    "map",
                    0.05,
                    MAP.width(),
                    MAP.origin().x(),
                    MAP.origin().y(),
                    cells);
            run(HALL, 1).write(out);
            file = out.file;
        }
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 12_000));
        LocalisationHealth health = LocalisationHealth.read(file);
        assertThat(health.scans()).hasSizeBetween(3, 9);
        assertThat(health.medianError()).isLessThan(0.01);
        assertThat(health.toString()).contains("the last one on /map", "cut off");
    }

    @Test
    void whatIsMissingIsNamedBesideWhatThereIs() throws IOException {
        SimulatedRun run = run(HALL, 0.3);
        assertRefused(run, WITH_MAP.withScanTopic("/Scan"), "no topic '/Scan'. Did you mean '/scan'?");
        assertRefused(run, WITH_MAP.withMapFrame("world"), "no frame 'world'. The TF frames are 'base_link'");
        assertRefused(run, WITH_MAP.withTimeOffset(100), "TF does not cover their stamps");
        assertRefused(run, WITH_MAP.withMap(MAP.withCells((column, row) -> 0)), "no occupied cell");
        assertThatThrownBy(() -> WITH_MAP.withTimeOffset(Double.NaN)).hasMessageContaining("time offset");
        assertThat(WITH_MAP.withTolerance(0.2))
                .isEqualTo(WITH_MAP.withTolerance(0.2))
                .isNotEqualTo(WITH_MAP);
    }

    @ParameterizedTest
    @CsvSource({"agreement.json", "agreement_security.json"})
    void agreementEqualsTheReferenceOnARealRobot(String name) {
        Path lab = Fixtures.reference("replay/jarvis_lab");
        JsonNode expected = Fixtures.json(lab.resolve(name));
        LocalisationHealth health = LocalisationHealth.read(
                lab.resolve("jarvis.bag"),
                WITH_MAP.withMap(OccupancyMap.read(lab.resolve("map.yaml")))
                        .withScanTopic(expected.get("topic").asText()));
        assertThat(health.scans()).hasSize(expected.get("scansScored").asInt());
        assertThat(health.medianAgreement()).isCloseTo(expected.get("median").asDouble(), within(1e-6));
        assertThat(health.minAgreement()).isCloseTo(expected.get("minimum").asDouble(), within(1e-6));
        for (int i = 0; i < health.scans().size(); i++) {
            ScanFit scan = health.scans().get(i);
            assertThat(scan.returns())
                    .isEqualTo(expected.get("scans").get(i).get(1).asInt());
            assertThat(Math.round(scan.agreement() * scan.returns()))
                    .isEqualTo(expected.get("scans").get(i).get(2).asLong());
        }
        // Both lasers are on one well localised robot, however little the low one sees of the map.
        assertThat(health.medianError()).isLessThan(0.06);
        assertThat(health.worstPlaces()).noneMatch(place -> place.scan().verdict() == ScanVerdict.NO_FIT);
    }

    @Test
    void theSampleMatchesItsGeneratorAndItsStory() throws IOException {
        HealthOptions options = WITH_MAP.withMap(OccupancyMap.read(Fixtures.data("warehouse_map.yaml")));
        LocalisationHealth health = LocalisationHealth.read(Fixtures.data("warehouse_scans.mcap"), options);
        assertThat(health)
                .hasToString(LocalisationHealth.read(
                                SampleScans.write(Fixtures.data("warehouse_truth.tum"), folder), options)
                        .toString());
        assertThat(health.scans())
                .filteredOn(scan -> scan.offset().isPresent())
                .hasSizeGreaterThan(100)
                .allSatisfy(scan -> assertThat(scan.offset()
                                .orElseThrow()
                                .position()
                                .distanceTo(SampleScans.offset(scan.time()).position()))
                        .isLessThan(0.02));
    }

    private static SimulatedRun run(SimulatedSite site, double seconds) {
        SimulatedRun run = new SimulatedRun(site);
        run.seconds = seconds;
        return run;
    }

    private LocalisationHealth read(SimulatedRun run, HealthOptions options) throws IOException {
        return LocalisationHealth.read(run.write(Container.MCAP, folder, "run"), options);
    }

    private void assertRefused(SimulatedRun run, HealthOptions options, String message) {
        assertThatThrownBy(() -> read(run, options))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }
}
