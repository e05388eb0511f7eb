/** The abstract machine on which op semantics are defined: values, memory, frames and steps. */
package dev.stride.core.machine;
