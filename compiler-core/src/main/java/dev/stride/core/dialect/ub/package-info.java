/** The ub dialect. */
package dev.stride.core.dialect.ub;
