package lastword.sink.decode;

/** A key or value as JSON, and what is known of its strings. */
@SuppressWarnings("ArrayRecordComponent")
record Payload(byte[] json, Strings strings) {
  Payload(byte[] json) {
    this(json, new Strings(false, false, false));
  }
}
