/** What a notebook or JShell has preloaded: sample data, sliders, exercise checks and the kernel hook. */
@NullMarked
package io.github.navlab.notebook;

import org.jspecify.annotations.NullMarked;
