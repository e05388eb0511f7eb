/**
 * Which accesses can touch the same byte, and in which iterations. Every pair of executions that
 * does is covered by the answer.
 */
package dev.stride.core.analysis.dependence;
