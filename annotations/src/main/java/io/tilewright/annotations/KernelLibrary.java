package io.tilewright.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lets kernels of other compilations call this class's helpers and kernels as if their source were there: they are
 * checked, inlined and fused.
 *
 * <p>The processor puts the source of the class's non-private static methods into the build's output, with the private
 * helpers, constants and records that they use. That code may reach other classes only if they are libraries too. A
 * method that is outside the kernel language is an error only where a kernel calls it. As with Java's constants, a
 * caller keeps the version that it was built with.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface KernelLibrary {}
