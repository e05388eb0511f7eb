package dev.stride.api;

import org.jspecify.annotations.Nullable;

/**
 * One line of the reply to {@code POST /v1/batch}. It has a response if its status is 200, and else
 * a problem.
 *
 * @param index the request's place in the batch, from 0
 */
public record BatchResult(
    int index, int status, @Nullable CompileResponse response, @Nullable Problem problem) {}
