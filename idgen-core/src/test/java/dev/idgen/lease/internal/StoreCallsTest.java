package dev.idgen.lease.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class StoreCallsTest {
  private static final Duration LONG = Duration.ofMinutes(1);

  @Test
  void aCallRunsOnAnotherThreadAndFailsWithItsOwnException() throws Exception {
    IOException refused = new IOException("refused");

    assertThat(StoreCalls.within(LONG, Thread::currentThread)).isNotSameAs(Thread.currentThread());
    assertThatThrownBy(() -> StoreCalls.await(LONG, CompletableFuture.failedFuture(refused)))
        .isSameAs(refused);
  }

  @Test
  void aSilentCallIsInterruptedAtTheLimit() {
    AtomicReference<Thread> calling = new AtomicReference<>();

    assertThatThrownBy(
            () ->
                StoreCalls.within(
                    Duration.ofMillis(200),
                    () -> {
                      calling.set(Thread.currentThread());
                      return new CompletableFuture<>().get();
                    }))
        .isInstanceOf(TimeoutException.class)
        .hasMessage("no response within 200 ms");
    await().until(() -> calling.get() == null || !calling.get().isAlive());
  }

  @Test
  void anInterruptEndsTheWaitAndIsKept() {
    Thread.currentThread().interrupt();

    assertThatThrownBy(() -> StoreCalls.await(LONG, new CompletableFuture<>()))
        .isInstanceOf(InterruptedException.class);
    assertThat(Thread.interrupted()).isTrue();
  }
}
