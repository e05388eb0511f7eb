/** What the readers of both languages share. */
package dev.stride.core.text;
