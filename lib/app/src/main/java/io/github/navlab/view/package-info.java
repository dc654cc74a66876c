/** Charts, tables and reports of results: the only package that knows XChart or Tablesaw. */
@NullMarked
package io.github.navlab.view;

import org.jspecify.annotations.NullMarked;
