package dev.stride.core.ir;

/**
 * A floating-point number as its bits, so that NaN payloads and signed zeros survive.
 *
 * @param highBits bits 64 and up, for the formats that have them
 */
public record FloatAttribute(FloatType type, long bits, long highBits) implements TypedAttribute {}
