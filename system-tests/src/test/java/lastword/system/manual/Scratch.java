package lastword.system.manual;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Set;
import java.util.stream.Stream;
import lastword.system.harness.Build;

/**
 * Places where Maven can build and install without touching what other tests, or the user, have.
 */
final class Scratch {
  private static final Set<String> LEFT_OUT = Set.of("target", ".git", "lastword-data");

  private Scratch() {}

  /** A copy of the sources. Its launcher is a link to ours, so the command is not built again. */
  static Path checkout(Path copy) throws IOException {
    Files.walkFileTree(
        Build.CHECKOUT,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes unused)
              throws IOException {
            if (LEFT_OUT.contains(folder.getFileName().toString())) {
              return FileVisitResult.SKIP_SUBTREE;
            }
            Files.createDirectories(copy.resolve(Build.CHECKOUT.relativize(folder)));
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes unused)
              throws IOException {
            Path to = copy.resolve(Build.CHECKOUT.relativize(file));
            if (to.equals(copy.resolve("lastword"))) {
              Files.createSymbolicLink(to, file);
            } else {
              Files.copy(file, to);
            }
            return FileVisitResult.CONTINUE;
          }
        });
    return copy;
  }

  /** A local repository with links to all that this build's has, but for lastword itself. */
  static Path repository(Path folder) throws IOException {
    Files.createDirectories(folder);
    // Surefire and Failsafe set this property.
    try (Stream<Path> groups = Files.list(Path.of(System.getProperty("localRepository")))) {
      for (Path group : groups.filter(group -> !group.endsWith("lastword")).toList()) {
        Files.createSymbolicLink(folder.resolve(group.getFileName()), group);
      }
    }
    return folder;
  }
}
