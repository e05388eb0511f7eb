package dev.stride.api;

/**
 * An entry of {@code GET /v1/examples}.
 *
 * @param description what to look at
 * @param name the file's
 * @param view the pane of the playground that shows it best
 */
public record Example(
    String title, String description, String name, String passes, String view, String ir) {}
