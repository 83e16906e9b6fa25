package lastword.system.locked;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import lastword.local.Jvm;
import lastword.local.LocalKafka;
import lastword.local.Ports;
import lastword.system.harness.Build;
import lastword.system.harness.Topics;
import lastword.system.harness.Waits;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialAlteration;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;

/**
 * A broker on SASL_SSL that allows only what an ACL allows. The test itself goes in by a plain
 * port, as a superuser.
 */
final class LockedKafka {
  /** The authorizer's note of an operation that it allowed, and of the ACL by which it did. */
  private static final Pattern ALLOWED =
      Pattern.compile(
          "Principal = (\\S+) is Allowed operation = (\\w+) .*? resource = \\w+:\\w+:(\\S+)"
              + " .*?resourceType=(\\w+)");

  final LocalKafka server;
  final String address = Ports.HOST + ":" + Ports.free();

  private final Certificate certificate;

  LockedKafka(Path folder, Certificate certificate, Jvm jvm) {
    this.certificate = certificate;
    int port = Ports.free();
    int controller = Ports.free();
    String listeners = "PLAINTEXT://%s:%d,SASL_SSL://%s".formatted(Ports.HOST, port, address);
    Map<String, String> settings = new HashMap<>();
    settings.put("listeners", listeners + ",CONTROLLER://" + Ports.HOST + ":" + controller);
    settings.put("advertised.listeners", listeners);
    settings.put(
        "listener.security.protocol.map",
        "CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL");
    settings.put("sasl.enabled.mechanisms", "SCRAM-SHA-512");
    settings.put("listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config", jaas("broker"));
    settings.put("ssl.keystore.location", certificate.keystore().toString());
    settings.put("ssl.keystore.password", Certificate.STORE_PASSWORD);
    settings.put(
        "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
    settings.put("super.users", "User:ANONYMOUS");
    settings.put("auto.create.topics.enable", "false");
    server = new LocalKafka(Build.INSTALLATION, folder, port, controller, settings, jvm);
  }

  static String jaas(String login) {
    return "org.apache.kafka.common.security.scram.ScramLoginModule required username=\"%s\" password=\"%s\";"
        .formatted(login, Leaks.password(login));
  }

  /** A client's security settings, in a new map. */
  Map<String, String> client(String login) {
    return new HashMap<>(
        Map.of(
            "default.api.timeout.ms",
            Long.toString(Waits.LIMIT.toMillis()),
            "security.protocol",
            "SASL_SSL",
            "sasl.mechanism",
            "SCRAM-SHA-512",
            "sasl.jaas.config",
            jaas(login),
            "ssl.truststore.location",
            certificate.truststore().toString(),
            "ssl.truststore.password",
            Certificate.STORE_PASSWORD));
  }

  /** Makes the ACLs, and each login that they name. */
  static void allow(Topics topics, List<AclBinding> acls) {
    ScramCredentialInfo scram = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096);
    List<UserScramCredentialAlteration> logins =
        acls.stream()
            .map(acl -> acl.entry().principal().replace("User:", ""))
            .distinct()
            .<UserScramCredentialAlteration>map(
                login -> new UserScramCredentialUpsertion(login, scram, Leaks.password(login)))
            .toList();
    Topics.get(topics.admin().alterUserScramCredentials(logins).all());
    Topics.get(topics.admin().createAcls(acls).all());
    Waits.until(
        () ->
            assertThat(Topics.get(topics.admin().describeAcls(AclBindingFilter.ANY).values()))
                .containsAll(acls));
  }

  /** Those of the ACLs whose operation the login has never performed on such a resource. */
  List<AclBinding> unused(List<AclBinding> acls) throws IOException {
    Set<List<String>> allowed =
        ALLOWED
            .matcher(Files.readString(server.log(), ISO_8859_1))
            .results()
            .map(LockedKafka::groups)
            .collect(Collectors.toSet());
    return acls.stream()
        .filter(acl -> allowed.stream().noneMatch(use -> covers(acl, use)))
        .toList();
  }

  private static List<String> groups(MatchResult match) {
    return List.of(match.group(1), match.group(2), match.group(3), match.group(4));
  }

  private static boolean covers(AclBinding acl, List<String> use) {
    ResourcePattern resource = acl.pattern();
    return acl.entry().principal().equals(use.get(0))
        && acl.entry().operation().name().equals(use.get(1))
        && resource.resourceType().name().equals(use.get(3))
        && (resource.patternType() == PatternType.PREFIXED
            ? use.get(2).startsWith(resource.name())
            : List.of("*", use.get(2)).contains(resource.name()));
  }
}
