package dev.stride.service.http;

/** Takes a request's fields as its query and its body give them. */
interface FieldSink {
  /** A field as a query spells it. */
  void set(String field, String value);

  /** A part of a form. A body that is the IR itself is the field {@code ir}. */
  void set(String field, byte[] value);

  void setFromJson(byte[] body);
}
