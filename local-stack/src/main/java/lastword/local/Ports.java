package lastword.local;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** Loopback ports. */
public final class Ports {
  public static final String HOST = "127.0.0.1";

  // Below the ephemeral range, so that no outgoing connection takes the port of a stopped server.
  private static final int FIRST = 20_000;
  private static final int END = 32_000;

  // JVMs that run side by side take turns among the numbers, or one could take a port
  // that another has reserved.
  private static final int LANES = 4;
  private static final int LANE = Integer.getInteger("lastword.fork", 0) % LANES;
  private static final Set<Integer> HANDED_OUT = ConcurrentHashMap.newKeySet();

  private Ports() {}

  /** A port that is free now and that this JVM has not handed out before. */
  public static int free() {
    for (int attempt = 0; attempt < END - FIRST; attempt++) {
      int port = ThreadLocalRandom.current().nextInt(FIRST / LANES, END / LANES) * LANES + LANE;
      if (HANDED_OUT.add(port) && isFree(port)) {
        return port;
      }
    }
    throw new StackException("No port from " + FIRST + " to " + END + " is free on " + HOST + ".");
  }

  public static boolean isFree(int port) {
    try (ServerSocket socket = new ServerSocket()) {
      socket.setReuseAddress(true);
      socket.bind(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port));
      return true;
    } catch (IOException inUse) {
      return false;
    }
  }
}
