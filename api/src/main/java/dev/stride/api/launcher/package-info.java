/** The compiler launcher behind {@code stride-opt cc}. These classes are not public interface. */
package dev.stride.api.launcher;
