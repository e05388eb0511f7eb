/** Passes that infer {@code pto} vector scopes, and give vector accesses post-update addressing. */
package dev.stride.core.transform.postupdate;
