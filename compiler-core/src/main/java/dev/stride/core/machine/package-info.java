/**
 * What the meanings of operations are written against: values, memory, and the steps that change
 * them.
 */
package dev.stride.core.machine;
