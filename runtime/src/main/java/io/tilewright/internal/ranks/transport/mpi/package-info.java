/** Ranks as the processes of an MPI job. Internal: it may change in any release. */
@NullMarked
package io.tilewright.internal.ranks.transport.mpi;

import org.jspecify.annotations.NullMarked;
