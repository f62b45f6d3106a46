package io.tilewright.internal.plain;

import static io.tilewright.testing.Expect.contains;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tilewright.annotations.HostKernel;
import io.tilewright.annotations.VectorKernel;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SlowRunNoticeTest {

    private final List<String> log = new ArrayList<>();
    private final SlowRunNotice notice = new SlowRunNotice(log::add);

    static final class Slow {
        @HostKernel
        static void outer(SlowRunNotice notice, long nanos) {
            inner(notice, nanos);
        }

        @VectorKernel
        static void inner(SlowRunNotice notice, long nanos) {
            notice.spent(nanos);
        }
    }

    @Test
    void namesTheOutermostKernelOnce() {
        Slow.outer(notice, SlowRunNotice.PATIENCE_NANOS - 1);
        assertEquals(List.of(), log);
        Slow.outer(notice, SlowRunNotice.PATIENCE_NANOS);
        Slow.outer(notice, SlowRunNotice.PATIENCE_NANOS);
        assertEquals(1, log.size());
        contains(log.getFirst(), "SlowRunNoticeTest.Slow.outer", "CompiledSlowRunNoticeTest_Slow.outer");
    }

    @Test
    void ordinaryCodeDoesNotCount() {
        notice.spent(10 * SlowRunNotice.PATIENCE_NANOS);
        Slow.inner(notice, SlowRunNotice.PATIENCE_NANOS / 2);
        assertEquals(List.of(), log);
    }
}
