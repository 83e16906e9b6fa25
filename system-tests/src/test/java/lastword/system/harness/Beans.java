package lastword.system.harness;

import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.management.JMException;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import lastword.local.Server;

/** The JMX beans of a server that the tests started. */
public final class Beans {
  private static final Map<Long, String> ADDRESSES = new ConcurrentHashMap<>();

  private Beans() {}

  /** Something to find out through JMX. */
  public interface Question<T> {
    T put(MBeanServerConnection beans) throws IOException, JMException;
  }

  /** One attribute of every bean that matches. */
  public static List<Object> read(Server server, String pattern, String attribute) {
    return ask(
        server,
        beans -> {
          List<Object> values = new ArrayList<>();
          for (ObjectName name : beans.queryNames(new ObjectName(pattern), null)) {
            values.add(beans.getAttribute(name, attribute));
          }
          return values;
        });
  }

  @SuppressWarnings("BanJNDI") // The address is that of our own child process.
  public static <T> T ask(Server server, Question<T> question) {
    try (JMXConnector jmx =
        JMXConnectorFactory.connect(
            new JMXServiceURL(ADDRESSES.computeIfAbsent(server.pid(), Beans::address)))) {
      return question.put(jmx.getMBeanServerConnection());
    } catch (IOException | JMException e) {
      throw new AssertionError("Cannot read the beans of " + server.name(), e);
    }
  }

  private static String address(long pid) {
    try {
      VirtualMachine jvm = VirtualMachine.attach(Long.toString(pid));
      try {
        return jvm.startLocalManagementAgent();
      } finally {
        jvm.detach();
      }
    } catch (IOException | AttachNotSupportedException e) {
      throw new AssertionError("Cannot attach to process " + pid, e);
    }
  }
}
