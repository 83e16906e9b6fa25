package lastword.system.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lastword.system.harness.Build;

/** A Markdown file, or one section of it. */
record Page(Path file, String text) {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*)\\n(.*?)^```$");

  static Page read(String path) {
    Path file = Build.CHECKOUT.resolve(path).normalize();
    try {
      return new Page(file, Files.readString(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** From a heading of the second level to the next. */
  Page section(String heading) {
    Matcher section =
        Pattern.compile("(?ms)^## " + Pattern.quote(heading) + "$(.*?)(?=^## |\\z)").matcher(text);
    if (!section.find()) {
      throw new AssertionError(file + " has no section " + heading);
    }
    return new Page(file, section.group(1));
  }

  List<String> blocks(String language) {
    return BLOCK
        .matcher(text)
        .results()
        .filter(block -> block.group(1).equals(language))
        .map(block -> block.group(2))
        .toList();
  }

  List<String> links() {
    return inProse("\\]\\(([^)]+)\\)");
  }

  /** The headings' anchors, as GitHub makes them. */
  List<String> anchors() {
    return inProse("(?m)^#+ (.*)").stream()
        .map(title -> title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private List<String> inProse(String regex) {
    String prose = BLOCK.matcher(text).replaceAll("");
    return Pattern.compile(regex).matcher(prose).results().map(match -> match.group(1)).toList();
  }
}
