/** Integer ranges, floating-point formats, polynomials and graphs, independent of the IR. */
package dev.stride.core.math;
