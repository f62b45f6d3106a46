package io.tilewright.internal.warm;

/**
 * The base of a class whose static methods C2 must compile on their own. A vector form that it inlines into a large caller
 * can box there, although its rehearsals do not. Only the JDK may annotate a method against inlining, but C2 inlines no
 * method of an exception unless the method that it is compiling calls it directly. There are no instances.
 */
@SuppressWarnings("serial")
public abstract class CompiledApart extends Throwable {
    protected CompiledApart() {}
}
