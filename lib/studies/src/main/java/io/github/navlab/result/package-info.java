/**
 * What every study returns. Read {@link io.github.navlab.result.Result}, then {@link io.github.navlab.result.Summary}.
 */
@NullMarked
package io.github.navlab.result;

import org.jspecify.annotations.NullMarked;
