package lastword.system.torture;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import lastword.local.Ports;

/** Stands between a loopback server and its clients, so that a test can cut them off. */
final class Relay implements AutoCloseable {
  private final ServerSocket listener;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private volatile int serverPort;
  private volatile boolean deaf;

  Relay(int serverPort) {
    try {
      listener = new ServerSocket(Ports.free(), 100, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    this.serverPort = serverPort;
    threads.execute(this::accept);
  }

  int port() {
    return listener.getLocalPort();
  }

  /** New connections go there, as when an address moves in a failover. */
  void pointAt(int port) {
    serverPort = port;
  }

  /**
   * Loses the server's answers for a while and then resets every connection, so that a client does
   * not learn what became of its last request. Returns whether there was a connection.
   */
  boolean cut(long deafMillis) throws InterruptedException {
    deaf = true;
    try {
      boolean any = !sockets.isEmpty();
      Thread.sleep(deafMillis);
      List.copyOf(sockets).forEach(this::reset);
      return any;
    } finally {
      deaf = false;
    }
  }

  private void accept() {
    while (!listener.isClosed()) {
      Socket client = null;
      try {
        client = listener.accept();
        join(client, new Socket(InetAddress.getLoopbackAddress(), serverPort));
      } catch (IOException serverIsDown) {
        if (client != null) {
          reset(client);
        }
      }
    }
  }

  private void join(Socket client, Socket server) {
    sockets.addAll(List.of(client, server));
    threads.execute(() -> pump(client, server, false));
    threads.execute(() -> pump(server, client, true));
  }

  private void pump(Socket from, Socket to, boolean answers) {
    byte[] buffer = new byte[32 << 10];
    try (from;
        to) {
      to.setTcpNoDelay(true);
      boolean lost = false;
      for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
        // TCP never delivers what follows a hole.
        lost |= answers && deaf;
        if (!lost) {
          to.getOutputStream().write(buffer, 0, count);
        } else if (!deaf) {
          return;
        }
      }
    } catch (IOException ended) {
      // Both sockets are closed, which tells the other side.
    } finally {
      sockets.remove(from);
    }
  }

  private void reset(Socket socket) {
    try (socket) {
      socket.setSoLinger(true, 0);
    } catch (IOException alreadyClosed) {
      // Its pump was first.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    sockets.forEach(this::reset);
    threads.shutdownNow();
  }
}
