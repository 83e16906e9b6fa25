package lastword.system.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import lastword.local.Ports;

/** A stand-in for Apicurio's registry. The converter asks it once for each schema. */
final class Registry implements AutoCloseable {
  static final String CONVERTER = "io.apicurio.registry.utils.converter.AvroConverter";

  private final List<String> schemas = new CopyOnWriteArrayList<>();
  private final HttpServer server;

  Registry() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  /** The converter and its settings, each name starting with {@code converter}. */
  Map<String, String> settings(String converter) {
    String prefix = converter + ".apicurio.registry.";
    return Map.of(
        converter,
        CONVERTER,
        prefix + "url",
        "http://" + Ports.HOST + ":" + server.getAddress().getPort(),
        prefix + "auto-register",
        "true",
        prefix + "headers.enabled",
        "false");
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    String answer;
    if (exchange.getRequestMethod().equals("GET")) {
      answer =
          path.endsWith("/references")
              ? "[]"
              : schemas.get(Integer.parseInt(path.substring(path.lastIndexOf('/') + 1)));
    } else {
      schemas.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
      answer =
          "{\"id\":\"t\",\"version\":\"1\",\"globalId\":%1$d,\"contentId\":%1$d}"
              .formatted(schemas.size() - 1);
    }
    byte[] body = answer.getBytes(UTF_8);
    exchange.getResponseHeaders().add("Content-Type", "application/json");
    exchange.sendResponseHeaders(200, body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
