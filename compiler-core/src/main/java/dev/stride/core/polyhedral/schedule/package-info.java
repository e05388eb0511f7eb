/** Searches a faster legal order for a SCoP. The entry point is {@code ScheduleOptimizer}. */
package dev.stride.core.polyhedral.schedule;
