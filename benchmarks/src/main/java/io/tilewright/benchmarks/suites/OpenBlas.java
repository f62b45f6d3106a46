package io.tilewright.benchmarks.suites;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.tilewright.DType;
import io.tilewright.Tensor;
import io.tilewright.Tilewright;
import io.tilewright.benchmarks.compare.Contender;
import io.tilewright.benchmarks.timing.BenchmarkException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Map;

/** {@code cblas_sgemm} and {@code cblas_dgemm} on aligned native memory. */
@SuppressWarnings("restricted") // Calling native code is its purpose.
final class OpenBlas {
    private static final String LIBRARY = "libopenblas.so.0";
    private static final int ROW_MAJOR = 101;
    private static final int AS_IS = 111;
    private static final int TRANSPOSED = 112;
    private static final int ALIGNMENT = 64;

    private final SymbolLookup library = load();

    /** An OpenBLAS that is older than the processor falls back on slow kernels, so it is told the vector width. */
    static void configure(Map<String, String> environment, int threads) {
        environment.keySet().removeIf(name -> name.startsWith("OPENBLAS_"));
        environment.put("OPENBLAS_NUM_THREADS", Integer.toString(threads));
        if (System.getProperty("os.arch", "").equals("amd64")) {
            String path = Tilewright.codePath();
            if (path.contains("512-bit")) {
                environment.put("OPENBLAS_CORETYPE", "SkylakeX");
            } else if (path.contains("256-bit")) {
                environment.put("OPENBLAS_CORETYPE", "Haswell");
            }
        }
    }

    /** The function that multiplies matrices of F32 or F64. */
    static String gemm(DType type) {
        return type == DType.F64 ? "cblas_dgemm" : "cblas_sgemm";
    }

    /** Its version, and the kernels that it chose. */
    String describe() {
        try {
            MemorySegment text = (MemorySegment) function("openblas_get_config", FunctionDescriptor.of(ADDRESS))
                    .invokeExact();
            return text.reinterpret(Integer.MAX_VALUE).getString(0);
        } catch (Throwable e) {
            throw new BenchmarkException("openblas_get_config failed", e);
        }
    }

    /** Multiplies a by b as it is stored, or by its transpose. */
    Contender product(Tensor a, Tensor b, boolean transposeB) {
        int m = a.size(0);
        int k = a.size(1);
        int n = b.size(transposeB ? 0 : 1);
        int bStride = b.size(1);
        DType type = a.dtype();
        MemorySegment left = copy(a);
        MemorySegment right = copy(b);
        MemorySegment c = copy(Tensor.zeros(type, m, n));
        ValueLayout real = type == DType.F64 ? JAVA_DOUBLE : JAVA_FLOAT;
        MethodHandle gemm = MethodHandles.insertArguments(
                function(
                        gemm(type),
                        FunctionDescriptor.ofVoid(
                                JAVA_INT, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_INT, real, ADDRESS, JAVA_INT,
                                ADDRESS, JAVA_INT, real, ADDRESS, JAVA_INT)),
                0,
                ROW_MAJOR,
                AS_IS,
                transposeB ? TRANSPOSED : AS_IS,
                m,
                n,
                k,
                1f,
                left,
                k,
                right,
                bStride,
                0f,
                c,
                n);
        Runnable call = () -> {
            try {
                gemm.invokeExact();
            } catch (Throwable e) {
                throw new BenchmarkException(gemm(type) + " failed", e);
            }
        };
        return Contender.of(call, () -> Tensor.wrap(c, type, m, n).to(DType.F32).toArray());
    }

    private static MemorySegment copy(Tensor matrix) {
        long bytes =
                (long) matrix.size(0) * matrix.size(1) * (matrix.dtype() == DType.F64 ? Double.BYTES : Float.BYTES);
        MemorySegment memory = Arena.ofAuto().allocate(bytes, ALIGNMENT);
        Tensor.wrap(memory, matrix.dtype(), matrix.shape()).copyFrom(matrix);
        return memory;
    }

    private MethodHandle function(String name, FunctionDescriptor signature) {
        return Linker.nativeLinker().downcallHandle(library.findOrThrow(name), signature);
    }

    private static SymbolLookup load() {
        try {
            return SymbolLookup.libraryLookup(LIBRARY, Arena.global());
        } catch (IllegalArgumentException e) {
            throw new BenchmarkException(
                    "cannot load " + LIBRARY + "; on Debian: apt-get install libopenblas0-pthread", e);
        }
    }
}
