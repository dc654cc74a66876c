package io.github.navlab.view;

import io.github.navlab.result.Result;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.Table;

/** How one type of result is shown: its named charts, the first being the main one, its table and its animation. */
final class Presentation<T> {
    final Class<T> type;
    final Map<String, Function<Object, Figure>> charts = new LinkedHashMap<>();

    @Nullable
    Function<Object, Table> table;

    @Nullable
    Function<Object, Slider> animation;

    private Predicate<T> condition = result -> true;

    private Presentation(Class<T> type) {
        this.type = type;
    }

    static <T> Presentation<T> of(Class<T> type) {
        return new Presentation<>(type);
    }

    /** A result's finding, as the title of a chart. */
    static String finding(Result result) {
        String finding = result.finding();
        return finding.endsWith(".") ? finding.substring(0, finding.length() - 1) : finding;
    }

    /** Limits this to some results of its type. The others fall to a later presentation. */
    Presentation<T> when(Predicate<T> newCondition) {
        condition = newCondition;
        return this;
    }

    boolean shows(Object result) {
        return type.isInstance(result) && condition.test(type.cast(result));
    }

    Presentation<T> chart(String name, Function<T, Figure> chart) {
        charts.put(name, chart.compose(type::cast));
        return this;
    }

    Presentation<T> table(Function<T, Table> rows) {
        table = rows.compose(type::cast);
        return this;
    }

    Presentation<T> animation(Function<T, Slider> frames) {
        animation = frames.compose(type::cast);
        return this;
    }
}
