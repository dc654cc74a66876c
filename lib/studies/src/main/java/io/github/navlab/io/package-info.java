/**
 * Files, located errors, limits and progress. Internal: only {@link io.github.navlab.io.InputException} is promised.
 *
 * <p>Start with {@code InputException}, {@code Text} and {@code Limits}. Input goes through {@code InputFiles},
 * {@code TextFile} and {@code Lines}, and then {@code Rows} for a table or {@code Yaml} for a document. Output goes
 * through {@code OutputFiles}. The other classes serve these.
 */
@NullMarked
package io.github.navlab.io;

import org.jspecify.annotations.NullMarked;
