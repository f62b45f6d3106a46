package io.tilewright;

/**
 * Every stage of a {@code concurrently} that has not ended waits on a FIFO. The message lists each stage, its source
 * line, and the FIFO that it waits on with its fill. It is found at once, with no timeout.
 */
public final class DeadlockException extends KernelException {
    private static final long serialVersionUID = 1;

    DeadlockException(String report) {
        super(report, null);
    }
}
