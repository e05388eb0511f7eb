/** Loads a module for execution: its layouts, its globals and the code of its functions. */
package dev.stride.core.interpret;
