/**
 * The way into the compiler: a {@code CompileJob} goes into a {@code Compilation}, a result comes
 * out.
 */
package dev.stride.core.driver;
