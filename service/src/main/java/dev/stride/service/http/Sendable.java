package dev.stride.service.http;

/** What a route answers with. */
interface Sendable {
  /** Starts to send it, and does not wait for the client. */
  void sendTo(Download download);
}
