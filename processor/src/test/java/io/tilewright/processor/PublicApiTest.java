package io.tilewright.processor;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Pins what users can name, since none of it can be taken back. A line of the listing may be added, never removed. */
class PublicApiTest {
    /** The loop IR is on the class path here, but ships only hidden inside the processor. */
    private static final Listing API =
            Listing.ofPackages(name -> !name.contains(".internal") && !name.startsWith("io.tilewright.loops"));

    @Test
    void isAsListed() throws IOException {
        Listing.assertRecorded(
                "public-api.txt", API.signatures(), "to accept an addition, run with -Dtilewright.test.recordApi=true");
    }

    @Test
    void namesNoInternalType() {
        assertEquals(
                List.of(),
                API.signatures().filter(line -> line.contains(".internal.")).toList());
    }

    @Test
    void onlyTheBaseOfTheExceptionsCanBeExtended() {
        List<String> open = API.types().stream()
                .filter(type -> !type.isInterface() && !type.isSealed() && !Modifier.isFinal(type.getModifiers()))
                .map(Class::getSimpleName)
                .toList();
        assertEquals(List.of("KernelException"), open);
    }
}
