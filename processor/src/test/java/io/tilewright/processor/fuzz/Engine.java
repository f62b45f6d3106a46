package io.tilewright.processor.fuzz;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** One way to run programs. The runtime reads its settings once, so each engine loads a copy of its own. */
final class Engine {
    final String name;

    private final String classPrefix;
    private final ClassLoader runtime = new Loader(Engine.class.getClassLoader(), Engine::projectClass);
    private final Method run;
    private final Method awaitWarm;

    /** The prefix is "Compiled" for generated code, and empty for the plain Java run. */
    Engine(String name, String classPrefix, Map<String, String> settings) throws ReflectiveOperationException {
        this.name = name;
        this.classPrefix = classPrefix;
        Class<?> trial = runtime.loadClass(Trial.class.getName());
        run = trial.getMethod("run", Class.class, long.class, int.class, boolean.class);
        awaitWarm = trial.getMethod("awaitWarm");
        Map<String, String> before = new HashMap<>();
        settings.forEach((key, value) -> before.put(key, System.setProperty(key, value)));
        try {
            trial.getMethod("start").invoke(null);
        } finally {
            before.forEach((key, value) -> System.getProperties().compute(key, (_, _) -> value));
        }
    }

    /** Whether C2 has come to compile every loop that has run. */
    boolean awaitWarm() throws ReflectiveOperationException {
        return (Boolean) awaitWarm.invoke(null);
    }

    Class<?> load(long seed, Map<String, byte[]> classes) throws ClassNotFoundException {
        return new Loader(runtime, classes::get).loadClass(classPrefix + Source.className(seed));
    }

    @SuppressWarnings("unchecked") // as Trial declares it
    Outcome run(Class<?> kernels, long seed, int trial, boolean trouble) throws ReflectiveOperationException {
        try {
            return new Outcome((Map<String, long[]>) run.invoke(null, kernels, seed, trial, trouble), null);
        } catch (InvocationTargetException fromTrial) {
            if (fromTrial.getCause() instanceof InvocationTargetException fromKernel) {
                return new Outcome(Map.of(), fromKernel.getCause());
            }
            throw fromTrial;
        }
    }

    private static byte[] projectClass(String name) {
        if (!name.startsWith("io.tilewright.")) {
            return null;
        }
        try (InputStream file = Engine.class.getResourceAsStream("/" + name.replace('.', '/') + ".class")) {
            return file == null ? null : file.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Defines the classes that {@code definitions} has, without asking its parent first. */
    private static final class Loader extends ClassLoader {
        private final Function<String, byte[]> definitions;

        Loader(ClassLoader parent, Function<String, byte[]> definitions) {
            super(parent);
            this.definitions = definitions;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            synchronized (getClassLoadingLock(name)) {
                Class<?> loaded = findLoadedClass(name);
                if (loaded != null) {
                    return loaded;
                }
                byte[] bytes = definitions.apply(name);
                return bytes == null ? super.loadClass(name, resolve) : defineClass(name, bytes, 0, bytes.length);
            }
        }
    }
}
