package io.tilewright.internal.ranks.transport;

/** What a rank can be waiting in, with the words that a failure uses for it. */
public enum Operation {
    ALL_REDUCE("allReduce", ""),
    BROADCAST("broadcast", "root"),
    REDUCE("reduce", "root"),
    ALL_GATHER("allGather", ""),
    REDUCE_SCATTER("reduceScatter", ""),
    GATHER("gather", "root"),
    SCATTER("scatter", "root"),
    ALL_TO_ALL("allToAll", ""),
    BARRIER("barrier", ""),
    SPLIT("split", ""),
    TEAM("team", ""),
    RESHARD("reshard", ""),
    BROADCAST_STREAM("stream by BROADCAST", ""),
    PERMUTE_STREAM("stream by PERMUTE", ""),
    STREAM_END("the end of a stream", ""),
    WINDOW("window", ""),
    SIGNAL("signal", "slots"),
    RELEASE("the end of a kernel that made a window or signal", ""),
    SEND("send", "to"),
    RECV("recv", "from"),
    AWAIT("signal.await", "slot"),
    TAKE("signal.take", "slot"),
    START("the start of MPI", ""),
    FINISH("the end of MPI", ""),
    RETURNED("no call: it has returned from the body of run", ""),
    EXITED("no call: its process is exiting", "");

    private final String label;
    private final String argument;

    Operation(String label, String argument) {
        this.label = label;
        this.argument = argument;
    }

    public String label() {
        return label;
    }

    /** The name of the call's one number, or nothing where it has none. */
    String argument() {
        return argument;
    }
}
