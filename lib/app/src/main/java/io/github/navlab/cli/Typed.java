package io.github.navlab.cli;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Numbers as users type them after an option. A list may stand in brackets, so that it can be pasted from a log. */
final class Typed {
    private static final double FULL_TURN = 6.3;

    private Typed() {}

    static double number(String text) {
        double number = Text.decimal(text);
        if (!Double.isFinite(number)) {
            throw new TypeConversionException(Text.quote(text) + " is not a number such as 0.25");
        }
        return number;
    }

    /** A share, as 0.05 or 5%. A bare 5 is refused, since it may mean either. */
    static final class Share implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            boolean isPercent = text.endsWith("%");
            double share = isPercent ? Text.decimal(text.substring(0, text.length() - 1)) / 100 : Text.decimal(text);
            if (!(share >= 0 && (isPercent || share <= 1) && Double.isFinite(share))) {
                throw new TypeConversionException(Text.quote(text) + " is not a share from 0 to 1, such as 0.01 or 1%");
            }
            return share;
        }
    }

    /** From {@code least} to {@code most} numbers, parted by commas; {@code shape} shows the user what is wanted. */
    static double[] numbers(String option, String text, String shape, int least, int most) {
        double[] numbers = words(text).stream().mapToDouble(Text::decimal).toArray();
        if (numbers.length < least
                || numbers.length > most
                || !Arrays.stream(numbers).allMatch(Double::isFinite)) {
            throw misshapen(option, text, shape);
        }
        return numbers;
    }

    static PlanarPose pose(String option, String text) {
        double[] numbers = numbers(option, text, "X,Y or X,Y,YAW with decimal points, such as 12.5,-6", 2, 3);
        return new PlanarPose(numbers[0], numbers[1], numbers.length == 3 ? numbers[2] : 0);
    }

    /** For where the yaw changes the answer, so that one in degrees must not pass. */
    static PlanarPose orientedPose(String option, String text) {
        PlanarPose pose = pose(option, text);
        if (Math.abs(pose.yaw()) > FULL_TURN) {
            throw misshapen(option, text, "a yaw in radians, within a full turn");
        }
        return pose;
    }

    /** The indices in all of an option's lists. */
    static int[] indices(List<String> lists) {
        List<String> words =
                lists.stream().flatMap(list -> words(list).stream()).toList();
        for (String word : words) {
            if (!word.matches("\\d{1,9}")) {
                throw new InputException(
                        Text.quote(word) + " is not an index. List whole numbers from 0, such as 2,3.");
            }
        }
        return words.stream().mapToInt(Integer::parseInt).toArray();
    }

    static InputException misshapen(String option, String text, String shape) {
        return new InputException(option + " takes " + shape + ", not " + Text.quote(text) + ".");
    }

    private static List<String> words(String list) {
        String bare = list.replaceAll("^\\s*[(<\\[]|[)>\\]]\\s*$", "").strip();
        return bare.isEmpty() ? List.of() : List.of(bare.split("\\s*,\\s*", -1));
    }
}
