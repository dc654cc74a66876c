/**
 * What a notebook or JShell has preloaded. Start with {@link io.github.navlab.notebook.Prelude}, the only class that
 * users call. Behind its {@code check} are {@code AnswerKeys}, {@code Exercise} and {@code Answer}. {@code Kernel} is all
 * that touches IJava; it uses {@code Cells} to run a cell, {@code Help} for Shift+Tab, {@code UnsetVariables},
 * {@code LiveSlider} and {@code WarmStart}. {@code Shell} and {@code Script} are {@code navlab shell}.
 */
@NullMarked
package io.github.navlab.notebook;

import org.jspecify.annotations.NullMarked;
