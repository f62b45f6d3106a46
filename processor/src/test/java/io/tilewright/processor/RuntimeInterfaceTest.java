package io.tilewright.processor;

import static java.util.stream.Collectors.toSet;

import io.tilewright.Tensor;
import io.tilewright.processor.internal.pipeline.Version;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Pins all that generated code can name in the runtime: whatever is visible in its exported internal packages. */
class RuntimeInterfaceTest {
    private static final String ADVICE = """
            The interface that generated code calls has changed. Raise Version.INTERFACE in the processor and \
            Compatibility.INTERFACE in the runtime if a released processor has this number, and its code may use a \
            type or member that is now gone, or has another signature or meaning. An addition needs no new number. \
            In either case, record the listing with -Dtilewright.test.recordApi=true""";

    @Test
    void isAsListed() throws IOException, URISyntaxException {
        Listing listing = Listing.ofPackages(exportedInternalPackages()::contains);
        Listing.assertRecorded(
                "runtime-interface.txt",
                Stream.concat(
                        Stream.of("interface " + Version.INTERFACE),
                        listing.signatures().map(line -> line.replace("io.tilewright.internal.", ""))),
                ADVICE);
    }

    private static Set<String> exportedInternalPackages() throws URISyntaxException {
        Path runtime = Path.of(
                Tensor.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        return ModuleFinder.of(runtime).find("io.tilewright").orElseThrow().descriptor().exports().stream()
                .map(ModuleDescriptor.Exports::source)
                .filter(name -> name.contains(".internal"))
                .collect(toSet());
    }
}
