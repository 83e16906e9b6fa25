import java.math.BigDecimal;
import java.time.Duration;
import java.util.Map;
import lastword.compaction.CompactedCache;
import lastword.compaction.RowKeys;
import lastword.compaction.RowValues;

/** Reads a mirrored table by id, with no database. Argument: Kafka's address. */
public final class Products {
  record Product(long id, String name, BigDecimal price, boolean inStock) {}

  public static void main(String[] arguments) {
    String kafka = arguments[0];
    try (var products = CompactedCache.builder(RowKeys.longKey("id"), RowValues.record(Product.class))
        .topic("shop.store.products").kafka(Map.of("bootstrap.servers", kafka)).build()) {
      products.awaitReady(Duration.ofMinutes(1));
      System.out.println(products.get(1L));
    }
  }
}
