/**
 * Models static control parts with integer sets: statements and their domains, arrays, scalars, the
 * run-time check, dependences, and the loops that scan a schedule.
 */
package dev.stride.core.analysis.polyhedral;
