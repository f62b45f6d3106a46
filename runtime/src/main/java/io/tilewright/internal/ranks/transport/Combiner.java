package io.tilewright.internal.ranks.transport;

/** The arithmetic that a transport applies to what it has brought, of which it knows nothing itself. */
public interface Combiner {
    /** Writes one result of all the terms to every target. All are equally long, and a target may be one of the terms. */
    void combine(ElementRun[] terms, ElementRun[] targets);
}
