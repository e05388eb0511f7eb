package dev.stride.core.polyhedral.model;

/** A variable that passes a value between statements, like a value or PHI array in Polly. */
public record Scalar(int id, int bytes) implements Storage {}
