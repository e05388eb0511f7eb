/** Numbers and graphs, with no knowledge of the IR. */
package dev.stride.core.math;
