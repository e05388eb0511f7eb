/** Values and buffers as maps, lists, strings and numbers, which is how users give and get them. */
package dev.stride.core.interpret.data;
