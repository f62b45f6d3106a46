package io.tilewright.internal.ranks.transport.mpi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherTest {
    private static final Launcher HYDRA =
            Launcher.of(Map.of("PMI_PORT", "localhost:1", "PMI_ID", "3", "MPI_LOCALNRANKS", "4"));

    @Test
    void theLaunchersOwnVariableGivesTheRank() {
        assertEquals(new Launcher(Launcher.Kind.HYDRA, 3, 0, 4), HYDRA);
        assertEquals(new Launcher(Launcher.Kind.PMIX, 2, 0, 0), Launcher.of(Map.of("PMIX_RANK", "2")));
        assertEquals(
                1,
                Launcher.of(Map.of("PMI_SIZE", "2", "PMI_RANK", "1", "PMIX_RANK", "0"))
                        .rank());
    }

    @Test
    void aLibraryOnTheUsersPathComesBeforeTheSystems(@TempDir Path folder) throws IOException {
        Path own = Files.createFile(folder.resolve("libmpi.so.12"));
        String path =
                String.join(File.pathSeparator, "", folder.resolve("absent").toString(), folder.toString());
        assertEquals(
                List.of(own.toString(), "libmpich.so.12"), HYDRA.libraries(path).subList(0, 2));
    }

    @Test
    void anotherMpiOnTheUsersPathIsPassedOver(@TempDir Path folder) throws IOException {
        Files.createFile(folder.resolve("libmpi.so"));
        Files.createFile(folder.resolve("libmpi.so.12"));
        Launcher openMpi = Launcher.of(Map.of("OMPI_COMM_WORLD_SIZE", "2"));
        assertEquals(openMpi.libraries(null), openMpi.libraries(folder.toString()));
    }

    @Test
    void slurmsPmi2MayStartOpenMpi() {
        assertTrue(Launcher.of(Map.of("PMI_SIZE", "2", "PMI_RANK", "0"))
                .libraries(null)
                .contains("libmpi.so.40"));
    }
}
