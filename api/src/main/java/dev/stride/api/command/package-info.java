/** The {@code stride-opt} command. Its flags and exit codes are public; these classes are not. */
package dev.stride.api.command;
