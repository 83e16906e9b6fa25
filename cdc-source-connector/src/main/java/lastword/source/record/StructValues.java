package lastword.source.record;

import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import lastword.postgres.Refusal;
import lastword.postgres.Sql;
import lastword.postgres.TableName;
import lastword.postgres.json.Tuple;
import lastword.postgres.shape.Column;
import lastword.source.table.Layout;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;

/** Structs, for converters and transforms that need a schema. */
final class StructValues implements Values {
  private final Layout layout;
  private final Schema schema;
  private final List<Field> fields;
  private final List<FieldType> types = new ArrayList<>();

  StructValues(Layout layout, boolean logicalTypes) {
    this.layout = layout;
    TableName table = layout.table().name();
    SchemaBuilder struct = SchemaBuilder.struct().name(table.schema() + "." + table.name());
    for (Column column : layout.columns()) {
      FieldType type =
          layout.asText().contains(column.name())
              ? FieldType.text(column.type(), column.declared())
              : FieldType.of(column.type(), column.declared(), column.fallback(), logicalTypes);
      SchemaBuilder field = type.schema();
      struct.field(
          column.name(),
          (layout.table().keyColumns().contains(column) ? field : field.optional()).build());
      types.add(type);
    }
    schema = struct.build();
    fields = schema.fields();
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public Object value(Tuple row) {
    Struct struct = new Struct(schema);
    for (int i = 0; i < types.size(); i++) {
      if (row.has(i)) {
        struct.put(fields.get(i), read(i, row.text(i)));
      }
    }
    return struct;
  }

  private Object read(int column, String text) {
    try {
      return types.get(column).reader().apply(text);
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      // Not the cause's message, which would quote the value.
      throw new Refusal(
          "A value of %s.%s does not fit its Connect schema, as with an array of several dimensions, NaN, infinity or microseconds. List the column in columns.as.text."
              .formatted(layout.table().name(), Sql.display(fields.get(column).name())));
    }
  }

  @Override
  public int size(Object value) {
    if (value instanceof Struct struct) {
      int size = 0;
      for (Field field : fields) {
        Object part = struct.get(field);
        size += part == null ? 0 : size(part);
      }
      return size;
    }
    if (value instanceof List<?> list) {
      return list.stream().filter(Objects::nonNull).mapToInt(this::size).sum();
    }
    return value instanceof String text
        ? text.length()
        : value instanceof byte[] bytes ? bytes.length : 1;
  }

  @Override
  public List<String> headers(Tuple row) {
    // A json column is a string here, so its JSON null is the text null.
    return List.of();
  }
}
