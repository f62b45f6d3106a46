package io.tilewright.processor.internal.pipeline;

import java.util.ResourceBundle;

/** What a generated class says of its origin. */
public final class Version {
    /** The version in the pom. */
    public static final String RELEASE = ResourceBundle.getBundle(Version.class.getPackageName() + ".version")
            .getString("release");

    /** The number of the runtime's interface that generated code calls. {@code RuntimeInterfaceTest} pins it. */
    public static final int INTERFACE = 1;

    /** What a generated class hands to the runtime's check. */
    static final String STAMP = RELEASE + " (interface " + INTERFACE + ")";

    private Version() {}
}
