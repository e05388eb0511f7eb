package dev.stride.testing;

import java.util.List;

/** Names the service's gauges. */
public final class Gauges {
  /** All of these are 0 when no request holds anything. */
  public static final List<String> OF_WORK =
      List.of(
          "stride_requests_open",
          "stride_batch_members_waiting",
          "stride_memory_in_flight_bytes",
          "stride_workers_active{pool=\"interactive\"}",
          "stride_workers_active{pool=\"bulk\"}",
          "stride_queue_size{pool=\"interactive\"}",
          "stride_queue_size{pool=\"bulk\"}");

  private Gauges() {}
}
