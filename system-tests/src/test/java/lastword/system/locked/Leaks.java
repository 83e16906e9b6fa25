package lastword.system.locked;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import lastword.system.harness.Topics;

/** Every password, excluded value and other row value of these tests has a mark to search for. */
final class Leaks {
  static final String PASSWORD = "l0cked";
  static final String EXCLUDED = "exclud3d";
  static final String ROW = "r0wvalue";

  private Leaks() {}

  static String password(String login) {
    return login + "-" + PASSWORD;
  }

  /** Returns the text, which has none of the three. */
  static String none(String place, String text) {
    return without(place, text, PASSWORD, EXCLUDED, ROW);
  }

  /** For a place where rows belong. */
  static String noSecret(String place, String text) {
    return without(place, text, PASSWORD, EXCLUDED);
  }

  static String file(Path file) throws IOException {
    return Files.readString(file, ISO_8859_1);
  }

  /** Every key, value and header. */
  static String topic(Topics topics, String name) {
    return topics.records(name).stream()
        .map(
            record -> {
              StringBuilder text = new StringBuilder(Topics.text(record.key()) + " ");
              record.headers().forEach(header -> text.append(Topics.text(header.value())));
              return text.append(Topics.text(record.value()));
            })
        .collect(Collectors.joining("\n"));
  }

  /** The command lines of all that this JVM has started, as ps shows them to any user. */
  static String processList() {
    return ProcessHandle.current()
        .descendants()
        .flatMap(process -> process.info().commandLine().stream())
        .collect(Collectors.joining("\n"));
  }

  /** The name and attributes of every bean of lastword's and Kafka's. */
  static String metrics(MBeanServerConnection beans) throws IOException, JMException {
    StringBuilder text = new StringBuilder();
    for (String domain : List.of("lastword", "kafka.*")) {
      for (ObjectName name : beans.queryNames(new ObjectName(domain + ":*"), null)) {
        try {
          String[] attributes =
              Stream.of(beans.getMBeanInfo(name).getAttributes())
                  .map(MBeanAttributeInfo::getName)
                  // An enum that only the worker has.
                  .filter(attribute -> !attribute.equals("connector-type"))
                  .toArray(String[]::new);
          text.append(name).append(beans.getAttributes(name, attributes)).append('\n');
        } catch (InstanceNotFoundException closedMeanwhile) {
          text.append(name).append('\n');
        }
      }
    }
    return text.toString();
  }

  private static String without(String place, String text, String... marks) {
    assertThat(text).as(place).isNotBlank();
    assertThat(text.lines().filter(line -> List.of(marks).stream().anyMatch(line::contains)))
        .as("lines of %s", place)
        .isEmpty();
    return text;
  }
}
