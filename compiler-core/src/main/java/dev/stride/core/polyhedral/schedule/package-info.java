/**
 * Finds a faster order for the statements of a region. {@link
 * dev.stride.core.analysis.schedule.Optimizer} is the way in.
 */
@NullMarked
package dev.stride.core.polyhedral.schedule;

import org.jspecify.annotations.NullMarked;
