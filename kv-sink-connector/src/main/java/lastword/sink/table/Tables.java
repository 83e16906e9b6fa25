package lastword.sink.table;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import lastword.compaction.catalog.CatalogEntry;
import lastword.postgres.CrashPoint;
import lastword.sink.config.SinkConfig;
import lastword.sink.decode.Wanted;
import lastword.sink.shape.Layout;
import lastword.sink.shape.Route;
import lastword.sink.state.Binding;
import lastword.sink.state.Link;
import lastword.sink.state.Outdated;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * The layout of each route. The writer keeps them current; any thread may {@link #known look one
 * up}.
 */
public final class Tables {
  /** Tries a record under the layout that was made for it, before that is committed. */
  public interface Trial {
    void run(Handle tx, Layout layout) throws SQLException;
  }

  private final SinkConfig config;
  private final Link link;
  private final Binder binder;
  private final Function<String, Optional<CatalogEntry>> catalog;
  private final Map<Route, Binder.Bound> bound = new ConcurrentHashMap<>();
  private final Set<String> opened = new HashSet<>();

  public Tables(SinkConfig config, Link link, Function<String, Optional<CatalogEntry>> catalog) {
    this.config = config;
    this.link = link;
    this.binder = new Binder(config);
    this.catalog = catalog;
  }

  /** Perhaps out of date, which the writer finds out before it commits. */
  public @Nullable Layout known(Route route) {
    Binder.Bound now = bound.get(route);
    return now == null ? null : now.layout();
  }

  /** The layout under the catalog as last read; null while the route has no table. */
  public @Nullable Layout current(Route route) throws SQLException {
    Binder.Bound now = bound.get(route);
    return now != null && Objects.equals(now.entry(), entry(route)) ? now.layout() : bind(route);
  }

  /** Reads the table anew. */
  public @Nullable Layout bind(Route route) throws SQLException {
    return bind(route, null, null, (tx, layout) -> {});
  }

  /**
   * Creates or changes the table for a record. Throws {@link BadRecord}, with nothing changed, if
   * the record is at fault.
   */
  public @Nullable Layout bind(
      Route route, @Nullable SinkRecord record, @Nullable Wanted cure, Trial trial)
      throws SQLException {
    CatalogEntry entry = entry(route);
    Binder.Bound now =
        link.transaction(
            Link.Purpose.MAINTAIN,
            tx -> {
              Binder.Bound made = binder.bind(tx, route, entry, record, cure);
              if (made.layout() != null) {
                trial.run(tx, made.layout());
              }
              return made;
            });
    CrashPoint.SINK_TABLE_CHANGED.pass();
    Layout before = known(route);
    Layout layout = now.layout();
    if (before != null && layout != null && before.isLike(layout)) {
      // Records that are decoded already stay so.
      layout = before;
    }
    bound.put(route, new Binder.Bound(now.place(), now.sight(), entry, layout));
    return layout;
  }

  private @Nullable CatalogEntry entry(Route route) {
    return config.connect.keepsRecords() ? catalog.apply(route.origin()).orElse(null) : null;
  }

  /** Binds the routes of these topics and forgets all others, so that an idle table is kept too. */
  public void follow(Set<String> topics) throws SQLException {
    bound.keySet().removeIf(route -> !topics.contains(route.origin()));
    opened.retainAll(topics);
    for (String topic : topics) {
      if (!opened.contains(topic)) {
        for (Route route : routes(topic)) {
          current(route);
        }
        opened.add(topic);
      }
    }
    recheck(bound.keySet());
  }

  /** As they are stored now, read in a transaction of their own. */
  public List<Binding> bindings(String topic) throws SQLException {
    return link.transaction(Link.Purpose.WRITE, tx -> Binding.ofTopic(tx, config.connector, topic));
  }

  private List<Route> routes(String topic) throws SQLException {
    return !config.connect.hasTransforms()
        ? List.of(new Route(topic, topic))
        : bindings(topic).stream().map(Binding::route).toList();
  }

  /**
   * Binds anew those whose table, binding or catalog entry has changed. Returns whether any had.
   */
  public boolean recheck(Collection<Route> routes) throws SQLException {
    Set<Route> changed =
        routes.isEmpty()
            ? Set.of()
            : link.transaction(Link.Purpose.WRITE, tx -> changed(tx, routes));
    for (Route route : changed) {
      bind(route);
    }
    return !changed.isEmpty();
  }

  /** Call it after the writes, whose locks keep the tables as they are until the commit. */
  public void requireUnchanged(Handle tx, Collection<Route> routes) throws SQLException {
    if (!routes.isEmpty() && !changed(tx, routes).isEmpty()) {
      throw new Outdated();
    }
  }

  private Set<Route> changed(Handle tx, Collection<Route> routes) throws SQLException {
    List<Binder.Bound> known =
        routes.stream().map(route -> requireNonNull(bound.get(route))).toList();
    List<Place.Sight> sights =
        Place.look(tx, config.connector, known.stream().map(Binder.Bound::place).toList());
    Set<Route> changed = new HashSet<>();
    for (int i = 0; i < known.size(); i++) {
      Binder.Bound was = known.get(i);
      if (!was.sight().equals(sights.get(i))
          || !Objects.equals(was.entry(), entry(was.place().route()))) {
        changed.add(was.place().route());
      }
    }
    return changed;
  }
}
