/** The functions of the C and C++ libraries that programs may call without defining them. */
package dev.stride.core.interpret.library;
