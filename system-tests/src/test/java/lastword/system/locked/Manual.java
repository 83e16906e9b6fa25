package lastword.system.locked;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import lastword.system.harness.Build;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.Resource;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/** The grants, ACLs and settings that docs/security.md lists. */
record Manual(String text) {
  private static final Pattern ACL =
      Pattern.compile("\\| `(\\w+)` \\| ([\\w-]+)(?: `(.+?)`)? \\| (.+?) \\|.*");

  static Manual read() throws IOException {
    return new Manual(Files.readString(Build.CHECKOUT.resolve("docs/security.md")));
  }

  /** The code blocks under a heading. */
  List<String> blocks(String heading) {
    return Pattern.compile("(?s)```\\w+\n(.*?)```")
        .matcher(section(heading))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  /** A connector's Kafka settings, with its files in this folder. */
  Map<String, String> connectorSettings(String login, String folder) {
    return blocks("Kafka")
        .get(0)
        .replace("source.jaas", login + ".jaas")
        .replace("/etc/lastword", folder)
        .lines()
        .map(line -> line.split("=", 2))
        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
  }

  List<AclBinding> acls() {
    List<AclBinding> acls = new ArrayList<>();
    for (String line : section("ACLs").lines().filter(row -> row.startsWith("| `")).toList()) {
      Matcher row = ACL.matcher(line);
      assertThat(row.matches()).as(line).isTrue();
      for (String operation : row.group(4).split(", ", -1)) {
        acls.add(
            new AclBinding(
                pattern(row.group(2), row.group(3)),
                new AccessControlEntry(
                    "User:" + row.group(1),
                    "*",
                    AclOperation.valueOf(constant(operation.replace("Configs", "-configs"))),
                    AclPermissionType.ALLOW)));
      }
    }
    return acls;
  }

  private static ResourcePattern pattern(String type, String given) {
    String name = given == null ? Resource.CLUSTER_NAME : given;
    boolean prefix = name.matches(".+\\*");
    return new ResourcePattern(
        ResourceType.valueOf(constant(type)),
        prefix ? name.replace("*", "") : name,
        prefix ? PatternType.PREFIXED : PatternType.LITERAL);
  }

  private static String constant(String words) {
    return words.replace('-', '_').toUpperCase(Locale.ROOT);
  }

  private String section(String heading) {
    Matcher section = Pattern.compile("(?s)# " + heading + "\n(.*?)\n#").matcher(text);
    assertThat(section.find()).as("the heading %s", heading).isTrue();
    return section.group(1);
  }
}
