package io.tilewright.internal.ranks.transport;

import io.tilewright.KernelException;
import io.tilewright.internal.fault.Fault;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The failures that both transports report, in the same words. Ranks are named as in the world. */
public final class Failures {
    private Failures() {}

    public static KernelException collective(@Nullable String at, String problem) {
        return Fault.collective(at, problem, null);
    }

    /** For the exception with which Java refuses the memory of a closed arena. */
    public static String memoryClosed(int rank, CallSignature call) {
        return "a tensor's arena was closed while rank " + rank + " was in " + call
                + "; close it only after the call has returned";
    }

    public static boolean allAgree(CallSignature[] calls) {
        for (int i = 1; i < calls.length; i++) {
            if (!calls[i].agreesWith(calls[0])) {
                return false;
            }
        }
        return true;
    }

    /** Shows each rank's call; a null one has not arrived. */
    public static String mismatch(CallSignature mine, int[] ranks, @Nullable CallSignature[] calls) {
        StringBuilder text = new StringBuilder("the ranks made different calls:");
        for (int i = 0; i < calls.length; i++) {
            CallSignature call = calls[i];
            text.append("\n  rank ").append(ranks[i]).append(": ").append(call == null ? "has not arrived" : call);
            if (call != null
                    && call.operation().compareTo(Operation.RETURNED) < 0
                    && !call.sharesCommunicatorWith(mine)) {
                text.append(" on another communicator");
            }
        }
        return text.toString();
    }

    public static String mismatch(int sender, CallSignature sent, int receiver, CallSignature expected) {
        return mismatch(expected, new int[] {sender, receiver}, new CallSignature[] {sent, expected});
    }

    /** {@code peer} is negative where any rank could have ended the wait. */
    public static String timeout(int rank, Object call, int peer, Duration timeout) {
        String length = timeout.toMillis() % 1000 == 0 && timeout.toSeconds() > 0
                ? timeout.toSeconds() + " s"
                : timeout.toNanos() / 1e6 + " ms";
        return "rank " + rank + " timed out in " + call + (peer < 0 ? "" : ", waiting for rank " + peer)
                + " (the timeout is " + length.replace(".0 ", " ") + ")";
    }

    public static String failed(int rank, Throwable cause) {
        try {
            return "rank " + rank + " failed: " + cause;
        } catch (RuntimeException noMessage) {
            return "rank " + rank + " failed: " + cause.getClass().getName();
        }
    }
}
