package lastword.compaction.jmx;

import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One registration with the platform's JMX server. Metrics never stop their owner. */
public final class Bean {
  private static final Logger LOG = LoggerFactory.getLogger(Bean.class);
  private static final MBeanServer SERVER = ManagementFactory.getPlatformMBeanServer();

  /** A task that is slow to stop must not take away its successor's bean. */
  private static final Map<String, Bean> OWNERS = new ConcurrentHashMap<>();

  private final String name;

  public Bean(String name) {
    this.name = name;
  }

  public static String value(String text) {
    return text.matches("[\\w.-]+") ? text : ObjectName.quote(text);
  }

  /** Takes the place of any bean of this name. */
  public void register(Object bean) {
    OWNERS.put(name, this);
    if (!registerIfFree(bean)) {
      remove();
      registerIfFree(bean);
    }
  }

  /** Returns false if the name is taken. */
  public boolean registerIfFree(Object bean) {
    try {
      SERVER.registerMBean(bean, new ObjectName(name));
      OWNERS.put(name, this);
    } catch (InstanceAlreadyExistsException taken) {
      return false;
    } catch (JMException e) {
      LOG.warn("Cannot register {}", name, e);
    }
    return true;
  }

  public void unregister() {
    if (OWNERS.remove(name, this)) {
      remove();
    }
  }

  private void remove() {
    try {
      SERVER.unregisterMBean(new ObjectName(name));
    } catch (JMException e) {
      LOG.warn("Cannot unregister {}", name, e);
    }
  }
}
