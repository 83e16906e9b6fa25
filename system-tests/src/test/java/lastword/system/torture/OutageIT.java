package lastword.system.torture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import javax.management.ObjectName;
import lastword.system.harness.Beans;
import lastword.system.harness.Rig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A connector that retries shows RUNNING, so its metric must tell. */
class OutageIT {
  @RegisterExtension final Rig rig = new Rig();

  @Test
  void aSinkThatKafkaDoesNotAnswerIsNotConnected() throws IOException {
    try (Stack stack = new Stack(rig.folder("outage"), 1, Stack.PATIENT);
        Mirror mirror = new Mirror(stack)) {
      Map<String, String> sink = mirror.sinkConfig();
      sink.put("tasks.max", "1");
      sink.put("kafka.request.timeout.ms", "10000");
      sink.put("kafka.default.api.timeout.ms", "10000");
      stack.connect().put(Mirror.SOURCE, mirror.sourceConfig());
      stack.connect().put(Mirror.SINK, sink);
      mirror.writeThrough("before");

      stack.broker.freeze();
      try {
        rig.await(() -> assertThat(connected(stack)).isEqualTo(false));
      } finally {
        stack.broker.thaw();
      }
      mirror.writeThrough("after");
      rig.await(() -> assertThat(connected(stack)).isEqualTo(true));
    }
  }

  private static Object connected(Stack stack) {
    return Beans.ask(
        stack.workers.get(0),
        jvm ->
            jvm.getAttribute(
                new ObjectName("lastword:type=sink,connector=sink,task=0"), "Connected"));
  }
}
