package io.github.navlab.notebook;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import io.github.navlab.io.Progress;
import io.github.navlab.view.Display;
import io.github.spencerpark.jupyter.kernel.BaseKernel;
import io.github.spencerpark.jupyter.kernel.comm.Comm;
import io.github.spencerpark.jupyter.kernel.comm.CommManager;
import io.github.spencerpark.jupyter.kernel.display.DisplayData;
import io.github.spencerpark.jupyter.kernel.display.mime.MIMEType;
import io.github.spencerpark.jupyter.kernel.util.StringStyler;
import io.github.spencerpark.jupyter.messages.Message;
import io.github.spencerpark.jupyter.messages.comm.CommCloseCommand;
import io.github.spencerpark.jupyter.messages.comm.CommMsgCommand;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;

/**
 * All that touches the Jupyter kernel: how values render, how errors read, and live sliders.
 *
 * @hidden
 */
public final class Kernel {
    private Kernel() {}

    /** Called by the kernel's start-up script. */
    public static void install(BaseKernel kernel) throws ReflectiveOperationException {
        kernel.getRenderer()
                .createRegistration(Object.class)
                .preferring(MIMEType.TEXT_PLAIN)
                .register((value, context) -> Display.bundle(value).forEach(context.getOutputContainer()::putData));
        Progress.reportTo(line -> System.err.println(line));
        LiveSlider.frontEnd = slider -> show(kernel, slider);
        // The kernel offers no hook for errors, and its styler is the one object that sees their text.
        Field styler = BaseKernel.class.getDeclaredField("errorStyler");
        styler.setAccessible(true);
        styler.set(kernel, new StringStyler("\u001b[1m", "\u001b[31m", "\u001b[41m", i -> "|   ") {
            @Override
            public List<String> secondaryLines(String text) {
                return super.secondaryLines(Errors.forUsers(text));
            }
        });
    }

    private static void show(BaseKernel kernel, LiveSlider slider) {
        Object first = slider.function().apply(slider.start());
        Widget output = Widget.open(kernel, "HTML", Map.of("value", Display.html(first)));
        int decimals = Math.max(
                0, BigDecimal.valueOf(slider.step()).stripTrailingZeros().scale());
        Widget input = Widget.open(
                kernel,
                "FloatSlider",
                Map.of(
                        "min",
                        slider.min(),
                        "max",
                        slider.max(),
                        "step",
                        slider.step(),
                        "value",
                        slider.start(),
                        "continuous_update",
                        false,
                        "readout_format",
                        "." + decimals + "f"));
        input.onValue = value -> output.set("value", slider.html(value));
        Widget label = Widget.open(kernel, "Label", Map.of("value", slider.label()));
        Widget row = Widget.open(kernel, "HBox", Map.of("children", List.of(label.reference(), input.reference())));
        Widget whole = Widget.open(kernel, "VBox", Map.of("children", List.of(row.reference(), output.reference())));
        DisplayData data = new DisplayData();
        Display.bundle(first).forEach(data::putData);
        data.putData(
                "application/vnd.jupyter.widget-view+json",
                Map.of("model_id", whole.getID(), "version_major", 2, "version_minor", 0));
        kernel.display(data);
    }

    /** The kernel's end of one ipywidgets control. */
    private static final class Widget extends Comm {
        private static final String MODULE = "@jupyter-widgets/controls";

        private DoubleConsumer onValue = value -> {};

        private Widget(CommManager manager, String id, String target) {
            super(manager, id, target);
        }

        static Widget open(BaseKernel kernel, String kind, Map<String, Object> settings) {
            Map<String, Object> state = new HashMap<>(settings);
            for (String part : List.of("Model", "View")) {
                String key = part.equals("Model") ? "_model_" : "_view_";
                state.putAll(
                        Map.of(key + "name", kind + part, key + "module", MODULE, key + "module_version", "2.0.0"));
            }
            return kernel.getCommManager().openComm("jupyter.widget", (manager, id, target, message) -> {
                message.getNonNullMetadata().put("version", "2.1.0");
                update(state)
                        .entrySet()
                        .forEach(entry -> message.getContent().getData().add(entry.getKey(), entry.getValue()));
                return new Widget(manager, id, target);
            });
        }

        String reference() {
            return "IPY_MODEL_" + getID();
        }

        void set(String key, String value) {
            send(update(Map.of(key, value)));
        }

        @Override
        protected void onMessage(Message<CommMsgCommand> message) {
            JsonObject state = message.getContent().getData().getAsJsonObject("state");
            if (state != null && state.has("value")) {
                onValue.accept(state.get("value").getAsDouble());
            }
        }

        @Override
        protected void onClose(Message<CommCloseCommand> message, boolean sending) {}

        private static JsonObject update(Map<String, Object> state) {
            return new Gson()
                    .toJsonTree(Map.of("method", "update", "state", state, "buffer_paths", List.of()))
                    .getAsJsonObject();
        }
    }
}
