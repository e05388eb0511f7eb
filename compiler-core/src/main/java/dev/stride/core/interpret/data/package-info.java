/** Runs a function on arguments given as maps, lists, strings and numbers, as users post them. */
package dev.stride.core.interpret.data;
