package io.tilewright.processor.internal.inspect;

import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Kernel;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes the page of one class: source, both IRs and generated Java side by side, linked by line. It loads nothing. */
public final class InspectionPage {
    private static final String POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

    /** A kernel or a loop after each pass. */
    private record History(String name, Map<String, List<Listings.Line>> passes) {}

    private final Inspection inspection;
    private final Listings listings;
    private final Html html = new Html();

    private InspectionPage(Inspection inspection) {
        this.inspection = inspection;
        this.listings = new Listings(
                inspection.kernels().stream().map(InspectionPage::asWritten).toList(), inspection.loops());
    }

    public static String render(Inspection inspection) {
        return new InspectionPage(inspection).page();
    }

    private static Kernel asWritten(List<Inspection.Snapshot> history) {
        return history.getFirst().kernel();
    }

    private String page() {
        html.trusted("<!DOCTYPE html>\n")
                .open("html", "lang", "en")
                .open("head")
                .open("meta", "charset", "utf-8");
        html.open("meta", "http-equiv", "Content-Security-Policy", "content", POLICY);
        html.element("title", inspection.className() + " - Tilewright");
        html.open("style")
                .trusted(resource("page.css"))
                .close("style")
                .close("head")
                .open("body");
        html.open("header").element("h1", inspection.className());
        html.element("p", "Click a line, a stage or a FIFO to mark all that stems from the same source line.");
        html.element("output", "", "id", "place").close("header");
        drawings();
        html.open("main");
        sources();
        List<String> classes = List.copyOf(inspection.generated().keySet());
        tileIr();
        generated("kernels", classes.subList(0, 1));
        if (!inspection.loops().isEmpty()) {
            loopIr();
            generated("loops", classes.subList(1, classes.size()));
        }
        html.close("main");
        html.open("script").trusted(resource("page.js")).close("script");
        return html.close("body").close("html").text("\n").toString();
    }

    private void drawings() {
        List<Kernel> kernels = inspection.kernels().stream()
                .map(InspectionPage::asWritten)
                .filter(kernel -> kernel.body().contains(op -> op.is(Control.CONCURRENTLY)))
                .toList();
        if (kernels.isEmpty()) {
            return;
        }
        html.open("details", "open", "").element("summary", "Stages and FIFOs").open("div", "class", "drawings");
        for (Kernel kernel : kernels) {
            kernel.body().walk(op -> {
                if (op.is(Control.CONCURRENTLY)) {
                    String place = op.location().place();
                    html.open("figure").element("figcaption", kernel.name() + ", " + place, "data-place", place);
                    new PipelineDrawing(op).draw(html);
                    html.close("figure");
                }
            });
        }
        html.close("div").close("details");
    }

    private void sources() {
        html.open("section", "id", "source").element("h2", "Source").open("div", "class", "scroll");
        listings.sources(inspection.sources()).forEach((file, lines) -> {
            html.element("h3", file);
            listing(lines);
        });
        html.close("div").close("section");
    }

    private void generated(String id, List<String> classes) {
        html.open("section", "id", id).element("h2", String.join(", ", classes)).open("div", "class", "scroll");
        classes.forEach(name -> listing(
                listings.generated(Objects.requireNonNull(inspection.generated().get(name)))));
        html.close("div").close("section");
    }

    private void tileIr() {
        List<History> histories = new ArrayList<>();
        for (List<Inspection.Snapshot> snapshots : inspection.kernels()) {
            History history = new History(asWritten(snapshots).name(), new LinkedHashMap<>());
            snapshots.forEach(snapshot -> history.passes.put(snapshot.pass(), listings.ir(snapshot.kernel())));
            histories.add(history);
        }
        passes("tile-ir", "Tile IR", histories);
    }

    private void loopIr() {
        List<History> histories = new ArrayList<>();
        for (Inspection.Loop loop : inspection.loops()) {
            History history = new History(loop.name(), new LinkedHashMap<>());
            loop.passes().forEach((pass, text) -> history.passes.put(pass, listings.generated(text)));
            histories.add(history);
        }
        passes("loop-ir", "Loop IR", histories);
    }

    /** A pass that changed nothing is listed, but not shown again. */
    private void passes(String id, String title, List<History> histories) {
        List<List<Listings.Line>> shown = new ArrayList<>();
        html.open("section", "id", id).open("h2").text(title + " after ").open("select", "aria-label", title + " pass");
        for (History history : histories) {
            html.open("optgroup", "label", history.name);
            history.passes.forEach((pass, lines) -> {
                if (!shown.isEmpty() && lines.equals(shown.getLast())) {
                    html.element("option", pass + " (no change)", "disabled", "");
                } else {
                    String label = pass + " in " + history.name.substring(history.name.lastIndexOf('.') + 1);
                    html.element("option", label, "value", shown.size(), "data-pass", pass);
                    shown.add(lines);
                }
            });
            html.close("optgroup");
        }
        html.close("select").element("button", "previous", "value", -1).element("button", "next", "value", 1);
        html.close("h2").open("div", "class", "scroll");
        shown.forEach(this::listing);
        html.close("div").close("section");
    }

    private void listing(List<Listings.Line> lines) {
        html.open("pre");
        for (Listings.Line line : lines) {
            List<String> places = line.places();
            String callers = places.size() > 1 ? String.join(" ", places.subList(1, places.size())) : null;
            html.element(
                    "span",
                    line.text() + "\n",
                    "data-line",
                    line.number(),
                    "data-loop",
                    line.loop(),
                    "data-callers",
                    callers,
                    "data-place",
                    places.isEmpty() ? null : places.getFirst());
        }
        html.close("pre");
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(InspectionPage.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
