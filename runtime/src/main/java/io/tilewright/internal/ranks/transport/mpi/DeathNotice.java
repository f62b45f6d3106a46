package io.tilewright.internal.ranks.transport.mpi;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Names this rank if its process is killed. MPICH's launcher reports only a process id, and kills the other ranks
 * before they could notice. So a shell, outside the process group that it kills, waits on a pipe from this process and
 * prints the notice if the pipe closes with nothing in it.
 */
final class DeathNotice {
    private static final String SCRIPT = "read -r word || echo \"$0\" >&2";

    private @Nullable Process shell;

    synchronized void post(int rank) {
        String notice =
                "Tilewright: rank " + rank + " (PID " + ProcessHandle.current().pid()
                        + ") was killed; the launcher names the PID that died first, if any, and kills the rest";
        try {
            shell = new ProcessBuilder("setsid", "sh", "-c", SCRIPT, notice)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
        } catch (IOException noShell) {
            // The launcher's own report remains.
        }
    }

    /** For a process that ends by itself, and says why if it must. */
    synchronized void withdraw() {
        if (shell != null) {
            try (var pipe = shell.getOutputStream()) {
                pipe.write('\n');
            } catch (IOException shellIsGone) {
                // Then it prints nothing either.
            }
            shell = null;
        }
    }
}
