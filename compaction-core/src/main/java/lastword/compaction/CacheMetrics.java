package lastword.compaction;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.ReflectionException;
import lastword.compaction.jmx.Bean;
import org.jspecify.annotations.Nullable;

/** A cache's JMX bean. It is dynamic, so that it needs no public interface. */
final class CacheMetrics implements DynamicMBean {
  private static final AtomicInteger IDS = new AtomicInteger();

  private final Supplier<CacheStatus> status;
  private final Counts counts;
  private @Nullable Bean bean;

  CacheMetrics(Supplier<CacheStatus> status, Counts counts) {
    this.status = status;
    this.counts = counts;
  }

  private Map<String, Object> values() {
    CacheStatus now = status.get();
    Map<String, Object> values = new LinkedHashMap<>();
    values.put("State", now.state().name());
    values.put("Ready", now.state() == CacheStatus.State.READY);
    values.put("Problem", now.problem().orElse(""));
    values.put("Keys", now.keys());
    values.put(
        "StalenessSeconds", now.staleness().map(age -> age.toMillis() / 1000.0).orElse(-1.0));
    values.put("Lag", now.lag());
    values.put("SplitKeys", now.splitKeys());
    values.put("Rebuilds", now.rebuilds());
    values.put("Records", counts.records.get());
    values.put("Tombstones", counts.tombstones.get());
    values.put("Retries", counts.retries.get());
    values.put("Snapshots", counts.snapshots.get());
    values.put("ListenerFailures", counts.listenerFailures.get());
    values.put("Unreadable", counts.unreadable.get());
    return values;
  }

  synchronized void register(String topic) {
    do {
      bean = new Bean("lastword:type=cache,topic=" + topic + ",id=" + IDS.incrementAndGet());
      // Another class loader counts from 1 too.
    } while (!bean.registerIfFree(this));
  }

  synchronized void unregister() {
    if (bean != null) {
      bean.unregister();
    }
  }

  @Override
  public Object getAttribute(String attribute) throws AttributeNotFoundException {
    return Optional.ofNullable(values().get(attribute))
        .orElseThrow(() -> new AttributeNotFoundException(attribute));
  }

  @Override
  public AttributeList getAttributes(String[] attributes) {
    Map<String, Object> values = values();
    return new AttributeList(
        Stream.of(attributes)
            .filter(values::containsKey)
            .map(a -> new Attribute(a, values.get(a)))
            .toList());
  }

  @Override
  public MBeanInfo getMBeanInfo() {
    MBeanAttributeInfo[] attributes =
        values().entrySet().stream()
            .map(
                a ->
                    new MBeanAttributeInfo(
                        a.getKey(),
                        a.getValue().getClass().getName(),
                        a.getKey(),
                        true,
                        false,
                        false))
            .toArray(MBeanAttributeInfo[]::new);
    return new MBeanInfo(
        CompactedCache.class.getName(),
        "A cache of a compacted topic",
        attributes,
        null,
        null,
        null);
  }

  @Override
  public void setAttribute(Attribute attribute) throws AttributeNotFoundException {
    throw new AttributeNotFoundException(attribute.getName() + " cannot be set");
  }

  @Override
  public AttributeList setAttributes(AttributeList attributes) {
    return new AttributeList();
  }

  @Override
  public Object invoke(String operation, Object[] arguments, String[] signature)
      throws ReflectionException {
    throw new ReflectionException(new NoSuchMethodException(operation));
  }
}
