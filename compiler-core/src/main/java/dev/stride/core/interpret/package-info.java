/** Loads a module into the machine, and runs one function on given arguments. */
package dev.stride.core.interpret;
