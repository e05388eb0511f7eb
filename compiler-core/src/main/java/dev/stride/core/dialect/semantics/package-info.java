/** The arithmetic that the meanings of all dialects share. */
package dev.stride.core.dialect.meaning;
