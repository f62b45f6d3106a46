package io.tilewright.processor;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The types of some packages that code elsewhere can name, and their members. */
record Listing(List<Class<?>> types) {
    static Listing ofPackages(Predicate<String> packages) {
        return new Listing(new ClassFileImporter()
                .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS).importPackages("io.tilewright").stream()
                        .filter(type -> packages.test(type.getPackageName()))
                        .sorted(Comparator.comparing(JavaClass::getName))
                        .<Class<?>>map(JavaClass::reflect)
                        .filter(Listing::isVisible)
                        .toList());
    }

    /** Compares the lines with a file of the test resources, or records them there. */
    static void assertRecorded(String fileName, Stream<String> lines, String advice) throws IOException {
        Path file = Path.of("src/test/resources", fileName);
        String listing = lines.map(line -> line.replaceAll("\\b(java\\.lang|io\\.tilewright)\\.(?=[A-Z])", ""))
                .collect(joining("\n", "", "\n"));
        if (Boolean.getBoolean("tilewright.test.recordApi")) {
            Files.writeString(file, listing);
        }
        assertIterableEquals(Files.readAllLines(file), listing.lines().toList(), advice);
    }

    Stream<String> signatures() {
        return types.stream().flatMap(type -> Stream.concat(Stream.of(header(type)), members(type)));
    }

    private static String header(Class<?> type) {
        return type.toGenericString()
                + Stream.concat(Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                        .filter(parent -> !parent.equals(Object.class))
                        .map(parent -> " : " + parent.getTypeName())
                        .collect(joining());
    }

    private static Stream<String> members(Class<?> type) {
        return Stream.<Member[]>of(type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
                .flatMap(Arrays::stream)
                .filter(member -> isVisible(member.getModifiers()) && !member.isSynthetic())
                .map(member -> member instanceof Field field
                        ? field.toGenericString()
                        : ((Executable) member).toGenericString())
                .map(signature -> "    " + signature.replace(type.getName() + ".", ""))
                .sorted();
    }

    private static boolean isVisible(Class<?> type) {
        return isVisible(type.getModifiers()) && (!type.isMemberClass() || isVisible(type.getEnclosingClass()));
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }
}
