package dev.stride.service.http;

/** Takes a request's fields as its query and its body give them. */
interface FieldSink {
  /**
   * A parameter of the query or a part of a form. A body that is the IR itself is the field {@code
   * ir}.
   */
  void set(String field, byte[] value);

  void setFromJson(byte[] body);
}
