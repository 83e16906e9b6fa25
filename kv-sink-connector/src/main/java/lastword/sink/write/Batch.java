package lastword.sink.write;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import lastword.compaction.LatestPerKey;
import lastword.sink.decode.BadRecord;
import lastword.sink.decode.Cell;
import lastword.sink.decode.Change;
import lastword.sink.decode.RowKey;
import lastword.sink.shape.Layout;
import org.jspecify.annotations.Nullable;

/** The last change of each key among some records. */
public final class Batch {
  /** A change and where it goes. */
  public record Step(Layout layout, Change change) {}

  private final Map<Layout, LatestPerKey<RowKey, Change>> tables = new LinkedHashMap<>();

  /** Fails a batch so that it is split. No single record can cause it. */
  static BadRecord needsOrder() {
    return new BadRecord("the batch must be applied in order");
  }

  /** Throws {@link BadRecord} if the change cannot be merged with the one before it. */
  public void add(Layout layout, Change change) {
    LatestPerKey<RowKey, Change> latest =
        tables.computeIfAbsent(layout, table -> new LatestPerKey<>());
    Change before = latest.put(change.key(), change);
    if (before != null && change instanceof Change.Put put && Cell.anyUnchanged(put.cells())) {
      if (!(before instanceof Change.Put earlier)) {
        throw needsOrder();
      }
      byte[] @Nullable [] cells = put.cells().clone();
      for (int i = 0; i < cells.length; i++) {
        cells[i] = Cell.isUnchanged(cells[i]) ? earlier.cells()[i] : cells[i];
      }
      latest.put(change.key(), new Change.Put(change.key(), cells));
    }
  }

  public List<Step> drain() {
    List<Step> steps = new ArrayList<>();
    tables.forEach(
        (layout, latest) -> latest.drain().forEach(change -> steps.add(new Step(layout, change))));
    return steps;
  }
}
