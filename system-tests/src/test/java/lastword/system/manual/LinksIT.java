package lastword.system.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import lastword.system.harness.Build;
import org.junit.jupiter.api.Test;

class LinksIT {
  @Test
  void everyLinkLeadsToAFileAndItsHeading() throws IOException {
    Stream<String> broken =
        Stream.concat(manual().stream(), Stream.of("README.md", "CONTRIBUTING.md"))
            .map(Page::read)
            .flatMap(
                page ->
                    page.links().stream()
                        .filter(link -> !link.matches("https?://.*") && !resolves(page, link))
                        .map(link -> page.file().getFileName() + " → " + link));
    assertThat(broken).isEmpty();
  }

  @Test
  void theReadmeLeadsToEveryPage() throws IOException {
    assertThat(Page.read("README.md").section("Manual").links()).containsAll(manual());
  }

  private static boolean resolves(Page from, String link) {
    String[] parts = link.split("#", 2);
    Path file = parts[0].isEmpty() ? from.file() : from.file().resolveSibling(parts[0]);
    return Files.exists(file)
        && (parts.length == 1 || Page.read(file.toString()).anchors().contains(parts[1]));
  }

  private static List<String> manual() throws IOException {
    try (Stream<Path> files = Files.list(Build.CHECKOUT.resolve("docs"))) {
      return files
          .map(file -> "docs/" + file.getFileName())
          .filter(name -> name.endsWith(".md"))
          .toList();
    }
  }
}
