/** Post-update addressing for the vector accesses of {@code pto}. */
package dev.stride.core.transform.postupdate;
