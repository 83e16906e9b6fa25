package lastword.compaction.topic;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;

/** Decides whether an error of Kafka will pass, and puts it into words. */
public final class KafkaFailures {
  private KafkaFailures() {}

  /** Whether the same work may succeed later with no one's help. */
  public static boolean passes(Throwable failure) {
    return failure instanceof RetriableException;
  }

  /** Asks the cluster one question, and says what is wrong if no answer comes within seconds. */
  public static Optional<String> probe(Map<String, ?> settings) {
    try (Cluster cluster = new Cluster(impatient(settings))) {
      Cluster.await(cluster.admin().describeCluster().clusterId());
      return Optional.empty();
    } catch (KafkaException e) {
      return Optional.of(explain(String.valueOf(settings.get("bootstrap.servers")), e));
    }
  }

  /**
   * Settings for a first question, which give up within seconds unless the user has set a limit.
   */
  public static Map<String, Object> impatient(Map<String, ?> settings) {
    Map<String, Object> brief = new HashMap<>(settings);
    if (!brief.containsKey("default.api.timeout.ms")) {
      brief.put("request.timeout.ms", "8000");
      brief.put("default.api.timeout.ms", "8000");
    }
    return brief;
  }

  /** One line with the cause and, where it is known, the fix. */
  public static String explain(String servers, Throwable failure) {
    Throwable cause = failure;
    String said = firstLine(cause);
    while (cause.getClass() == KafkaException.class && cause.getCause() != null) {
      cause = cause.getCause();
      // An error of the JDK, such as a missing file's, may say no more than a name.
      said = cause instanceof KafkaException ? firstLine(cause) : said + ": " + firstLine(cause);
    }
    if (cause instanceof TimeoutException) {
      return "Kafka at %s does not answer. Check that it is running, and its address and security settings."
          .formatted(servers);
    }
    if (cause instanceof SslAuthenticationException) {
      return "No trusted TLS connection to Kafka at %s: %s. Check the host name and the ssl.* settings."
          .formatted(servers, cause.getCause() == null ? said : firstLine(cause.getCause()));
    }
    if (cause instanceof AuthenticationException) {
      return "Kafka at %s refused the login: %s. Check the security settings."
          .formatted(servers, said);
    }
    if (cause instanceof AuthorizationException) {
      return "Kafka at %s denied access: %s. Grant the missing ACL.".formatted(servers, said);
    }
    return "Kafka at %s: %s.".formatted(servers, said);
  }

  private static String firstLine(Throwable failure) {
    String message = failure.getMessage() == null ? failure.toString() : failure.getMessage();
    return message.lines().findFirst().orElse("").replaceFirst("\\.$", "");
  }
}
