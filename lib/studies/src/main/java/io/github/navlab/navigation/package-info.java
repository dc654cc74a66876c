/** A robot that drives: planning, map validation, scan agreement, behaviour trees and stopping distance. */
@NullMarked
package io.github.navlab.navigation;

import org.jspecify.annotations.NullMarked;
