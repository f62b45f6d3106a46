package io.tilewright.internal.platform;

import java.util.List;
import java.util.Map;

/** The rank that an MPI launcher gave this process, which is known before MPI starts. */
public final class LaunchedRank {
    public static final int NONE = -1;

    /** Of Open MPI, of PMI over a descriptor, of PMI over a port, and of PMIx, whose variable the others may inherit. */
    private static final List<String> VARIABLES = List.of("OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMI_ID", "PMIX_RANK");

    private LaunchedRank() {}

    public static int of(Map<String, String> environment) {
        for (String variable : VARIABLES) {
            String rank = environment.getOrDefault(variable, "");
            if (rank.matches("\\d{1,9}")) {
                return Integer.parseInt(rank);
            }
        }
        return NONE;
    }
}
