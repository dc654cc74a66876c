import io.github.navlab.trajectory.Alignment;
import io.github.navlab.trajectory.Ate;
import io.github.navlab.trajectory.Trajectory;
import java.util.Locale;

/** A program of a user's that depends on navlab. */
public final class Consumer {
    private Consumer() {}

    public static void main(String[] args) {
        Ate ate = Ate.of(Trajectory.read(args[0]), Trajectory.read(args[1]), Alignment.RIGID);
        System.out.printf(Locale.ROOT, "%.6f%n", ate.rmse());
    }
}
