package io.tilewright.internal.fault;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.KernelException;
import org.junit.jupiter.api.Test;

class FaultTest {
    @Test
    void anExceptionKeepsItsPlaceOrGetsTheCallers() {
        assertEquals("A.java:1: bad", Fault.at("A.java:1", "bad").getMessage());
        assertTrue(Fault.deadlock(null, "stuck").getMessage().startsWith("FaultTest.java:"));
    }

    @Test
    void theProblemAndTheCauseCanBeHadBack() {
        Exception cause = new Exception();
        KernelException failure = Fault.collective("Mlp.java:3", "rank 1 failed: no reason", cause);
        assertEquals("rank 1 failed: no reason", Fault.problem(failure));
        assertSame(cause, failure.getCause());
    }

    @Test
    void usersSeeThePublicClassItself() {
        assertEquals(KernelException.class, Fault.at(null, "bad").getClass());
    }
}
