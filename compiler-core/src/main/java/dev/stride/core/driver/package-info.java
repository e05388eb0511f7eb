/** The compiler's entry point: a {@code Task} turns a {@code CompileJob} into a result. */
package dev.stride.core.driver;
