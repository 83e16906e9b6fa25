package lastword.system.torture;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.management.JMException;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import lastword.system.harness.Beans;

/** What the first worker holds, in itself and in the databases. */
final class Gauges {
  static final String HEAP = "heap_kb";
  static final String THREADS = "threads";
  static final String FILES = "files_and_sockets";
  static final String BEANS = "beans";
  static final String CONNECTIONS = "postgres_connections";
  static final String WAL = "wal_held_kb";

  private static final String HELD =
      "select coalesce(max(pg_current_wal_lsn() - restart_lsn), 0)::int8 from pg_replication_slots";

  private Gauges() {}

  static Map<String, Long> read(Mirror mirror) {
    Map<String, Long> gauges = Beans.ask(mirror.stack.workers.get(0), Gauges::ofJvm);
    gauges.put(
        CONNECTIONS,
        (long) mirror.origin().column(Mirror.SESSIONS).size()
            + mirror.copy().column(Mirror.SESSIONS).size());
    gauges.put(WAL, Long.parseLong(mirror.origin().value(HELD)) >> 10);
    return gauges;
  }

  private static Map<String, Long> ofJvm(MBeanServerConnection jvm)
      throws IOException, JMException {
    MemoryMXBean memory = ManagementFactory.getPlatformMXBean(jvm, MemoryMXBean.class);
    memory.gc();
    Map<String, Long> gauges = new LinkedHashMap<>();
    gauges.put(HEAP, memory.getHeapMemoryUsage().getUsed() >> 10);
    gauges.put(THREADS, number(jvm, "Threading", "ThreadCount"));
    gauges.put(FILES, number(jvm, "OperatingSystem", "OpenFileDescriptorCount"));
    gauges.put(BEANS, jvm.getMBeanCount().longValue());
    return gauges;
  }

  private static long number(MBeanServerConnection jvm, String type, String attribute)
      throws IOException, JMException {
    return ((Number) jvm.getAttribute(new ObjectName("java.lang:type=" + type), attribute))
        .longValue();
  }
}
