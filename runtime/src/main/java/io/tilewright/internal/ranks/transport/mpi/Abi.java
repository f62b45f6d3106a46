package io.tilewright.internal.ranks.transport.mpi;

/** The handles and constants in which MPI libraries differ. */
record Abi(
        long world,
        long byteType,
        long int64Type,
        long sum,
        long noOp,
        long infoNull,
        long errorsReturn,
        int anySource,
        int threadSerialized,
        int splitShared) {

    /** MPICH and the libraries that share its binary interface. */
    static final Abi MPICH =
            new Abi(0x44000000, 0x4c00010d, 0x4c00083a, 0x58000003, 0x5800000e, 0x1c000000, 0x54000001, -2, 2, 1);

    /** The standard binary interface of MPI 5. */
    static final Abi STANDARD = new Abi(0x101, 0x247, 0x258, 0x21, 0x3d, 0x130, 0x143, -1, 2048, 221);

    /** Open MPI's handles are the addresses of its global objects. */
    static Abi ofOpenMpi(long library) {
        return new Abi(
                Native.symbol(library, "ompi_mpi_comm_world"),
                Native.symbol(library, "ompi_mpi_byte"),
                Native.symbol(library, "ompi_mpi_int64_t"),
                Native.symbol(library, "ompi_mpi_op_sum"),
                Native.symbol(library, "ompi_mpi_op_no_op"),
                Native.symbol(library, "ompi_mpi_info_null"),
                Native.symbol(library, "ompi_mpi_errors_return"),
                -1,
                2,
                0);
    }
}
