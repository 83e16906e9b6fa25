package lastword.system.locked;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import lastword.compaction.CacheException;
import lastword.compaction.CompactedCache;
import lastword.compaction.RowKeys;
import lastword.compaction.RowValues;
import org.apache.kafka.common.serialization.Serdes;

/** An application with caches, in a JVM of its own so that its whole log can be searched. */
public final class CacheApp {
  private static final Duration WAIT = Duration.ofMinutes(2);

  /** The column holds no date. */
  record Misread(LocalDate name) {}

  private CacheApp() {}

  public static void main(String[] arguments) throws IOException {
    Properties file = new Properties();
    try (Reader in = Files.newBufferedReader(Path.of(arguments[0]))) {
      file.load(in);
    }
    Map<String, String> kafka = new HashMap<>();
    file.forEach((name, value) -> kafka.put((String) name, (String) value));

    try (CompactedCache<String, Misread> rows =
        CompactedCache.builder(RowKeys.stringKey("email"), RowValues.record(Misread.class))
            .topic("shop.public.customers")
            .catalogTopic("_lastword.catalog")
            .kafka(kafka)
            .build()) {
      rows.awaitReady(WAIT);
      System.out.println("Rows: " + rows.size() + ", " + rows.status());
      rows.listen((key, before, after) -> {});
      report(() -> rows.get(Leaks.ROW + "1"));
    }
    store(kafka, "profiles");
    report(() -> store(kafka, "forbidden"));
    String jaas = kafka.get("sasl.jaas.config");
    kafka.put(
        "sasl.jaas.config", jaas.replace("password=\"", "password=\"x\" ").replace("\";", ";"));
    report(() -> store(kafka, "profiles"));
  }

  private static void store(Map<String, String> kafka, String topic) {
    try (CompactedCache<String, String> store =
        CompactedCache.builder(Serdes.String(), Serdes.String())
            .topic(topic)
            .kafka(kafka)
            .build()) {
      store.awaitReady(WAIT);
      store.put("from-cache", Leaks.ROW);
    }
  }

  /** As an application would log a failure, causes and all. */
  @SuppressWarnings("CatchAndPrintStackTrace")
  private static void report(Runnable work) {
    try {
      work.run();
    } catch (CacheException e) {
      e.printStackTrace();
    }
  }
}
