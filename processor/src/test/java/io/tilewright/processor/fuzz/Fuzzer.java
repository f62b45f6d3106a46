package io.tilewright.processor.fuzz;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Compiles programs, and holds each way of running the generated code to the plain Java run. */
final class Fuzzer {
    static final String HANG = "no end";

    private static final int WARM_EVERY = Integer.getInteger("tilewright.fuzz.warmEvery", 100);
    private static final int TRIALS = 4;
    private static final int PATIENCE_SECONDS = 120;

    private final Engine plain = new Engine("plain Java", "", Map.of());
    private final List<Engine> compiled = List.of(
            engine("auto", "vector", "interleaved", 2),
            engine("off", "scalar", "interleaved", 1),
            engine("auto", "scalar", "threads", 3));

    /** It has the settings of production, where each loop starts in its scalar form. Only a long run makes it. */
    private Engine warming;

    private int warmed;
    private int successes;
    private int failures;

    Fuzzer() throws ReflectiveOperationException {}

    private static Engine engine(String vector, String form, String stages, int threads)
            throws ReflectiveOperationException {
        return new Engine(
                "vector=%s form=%s stages=%s threads=%d".formatted(vector, form, stages, threads),
                "Compiled",
                Map.of(
                        "tilewright.vector",
                        vector,
                        "tilewright.internal.form",
                        form,
                        "tilewright.stages",
                        stages,
                        "tilewright.threads",
                        String.valueOf(threads)));
    }

    /** How many trials all engines ran to the end, and how many they failed alike. */
    String summary() {
        return successes + " trials gave the same results, " + failures + " the same exception; " + warmed
                + " programs ran again after C2 had compiled their loops";
    }

    List<Finding> check(List<Source> sources) throws IOException, InterruptedException, ExecutionException {
        Batch batch = Batch.compile(sources);
        if (batch.problem() != null && sources.size() == 1) {
            return List.of(new Finding(sources.getFirst(), batch.problem(), batch.detail()));
        }
        List<Finding> findings = new ArrayList<>();
        for (Source source : sources) {
            findings.addAll(batch.problem() == null ? comparePatiently(source, batch) : check(List.of(source)));
        }
        if (batch.problem() != null && findings.isEmpty()) {
            findings.add(new Finding(sources.getFirst(), "only in its batch, " + batch.problem(), batch.detail()));
        }
        return findings;
    }

    private List<Finding> comparePatiently(Source source, Batch batch) throws InterruptedException, ExecutionException {
        FutureTask<List<Finding>> comparison = new FutureTask<>(() -> compare(source, batch));
        Thread thread = Thread.ofPlatform().daemon().start(comparison);
        try {
            return comparison.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (TimeoutException stuck) {
            stuck.setStackTrace(thread.getStackTrace());
            comparison.cancel(true);
            return List.of(new Finding(source, HANG, Finding.trace(stuck)));
        }
    }

    private List<Finding> compare(Source source, Batch batch) throws ReflectiveOperationException {
        long seed = source.seed();
        Class<?> asWritten = plain.load(seed, batch.classes());
        List<Outcome> expected = new ArrayList<>();
        for (int trial = 0; trial < TRIALS; trial++) {
            Outcome outcome = plain.run(asWritten, seed, trial, hasTrouble(trial));
            if (outcome.failure() != null && !hasTrouble(trial)) {
                return List.of(new Finding(source, "the plain Java run failed", outcome.describe()));
            }
            expected.add(outcome);
        }
        for (Engine engine : compiled) {
            Finding finding = differenceOn(engine, engine.load(seed, batch.classes()), source, expected);
            if (finding != null) {
                return List.of(finding);
            }
        }
        if ((seed + 1) % WARM_EVERY == 0) {
            if (warming == null) {
                warming = engine("auto", "", "interleaved", 2);
            }
            Class<?> generated = warming.load(seed, batch.classes());
            Finding finding = differenceOn(warming, generated, source, expected);
            if (finding == null) {
                warmed += warming.awaitWarm() ? 1 : 0;
                finding = differenceOn(warming, generated, source, expected);
            }
            if (finding != null) {
                return List.of(finding);
            }
        }
        int failed = (int)
                expected.stream().filter(outcome -> outcome.failure() != null).count();
        failures += failed;
        successes += TRIALS - failed;
        return List.of();
    }

    /** Null if there is none. */
    private static Finding differenceOn(Engine engine, Class<?> generated, Source source, List<Outcome> expected)
            throws ReflectiveOperationException {
        for (int trial = 0; trial < TRIALS; trial++) {
            Outcome outcome = engine.run(generated, source.seed(), trial, hasTrouble(trial));
            String difference = outcome.differenceFrom(expected.get(trial));
            if (difference != null) {
                String kind = engine.name + " differs: " + outcome.ending().split(" ", 2)[0];
                return new Finding(source, kind, "In trial " + trial + ", " + difference);
            }
        }
        return null;
    }

    /** Trouble comes early, so that later trials show a launch working after a failed one. */
    private static boolean hasTrouble(int trial) {
        return trial == 1;
    }
}
