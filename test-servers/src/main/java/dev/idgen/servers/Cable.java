package dev.idgen.servers;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * A TCP relay to a port on loopback that can be cut: bytes then wait, as TCP does in a partition.
 */
public final class Cable implements AutoCloseable {
  public final int port = Server.freePort();

  private final ServerSocket listener =
      new ServerSocket(port, 50, InetAddress.getLoopbackAddress());
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final Set<Socket> dropped = ConcurrentHashMap.newKeySet();
  private final AtomicLong bytes = new AtomicLong();
  private volatile boolean cut;
  private volatile Duration connectionDelay = Duration.ZERO;

  public Cable(int target) throws IOException {
    inBackground(
        () -> {
          while (true) {
            Socket near = listener.accept();
            inBackground(
                () -> {
                  try (near;
                      Socket far = new Socket(InetAddress.getLoopbackAddress(), target)) {
                    sockets.addAll(List.of(near, far));
                    MILLISECONDS.sleep(connectionDelay.toMillis());
                    inBackground(() -> relay(far, near));
                    return relay(near, far);
                  }
                });
          }
        });
  }

  /** Holds back the first bytes of every new connection, as a slow handshake does. */
  public void delayConnections(Duration delay) {
    connectionDelay = delay;
  }

  public void cut() {
    cut = true;
  }

  /** Loses all further bytes of the open connections, as a gateway that has forgotten them does. */
  public void dropConnections() {
    dropped.addAll(sockets);
  }

  /** Delivers what has waited, late. */
  public void mend() {
    cut = false;
  }

  /** Returns the bytes relayed in both directions. */
  public long bytes() {
    return bytes.get();
  }

  /** Returns how many connections it has ever relayed. */
  public int connections() {
    return sockets.size() / 2;
  }

  private boolean relay(Socket from, Socket to) throws IOException {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      byte[] buffer = new byte[16_384];

      for (int length; (length = from.getInputStream().read(buffer)) >= 0; ) {
        while (cut) {
          LockSupport.parkNanos(MILLISECONDS.toNanos(20));
        }
        if (dropped.contains(from)) {
          continue;
        }
        bytes.addAndGet(length); // First, so that whoever has received bytes sees them counted.
        to.getOutputStream().write(buffer, 0, length);
      }
      return true;
    }
  }

  /** The task ends with an exception when its socket closes, which is of no interest. */
  private static void inBackground(Callable<?> task) {
    Thread thread = new Thread(new FutureTask<>(task), "cable");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    mend();
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}
