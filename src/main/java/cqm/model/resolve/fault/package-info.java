/** Why a declaration is not in the model, and how resolving goes on past a mistake. */
@NullMarked
package cqm.model.resolve.fault;

import org.jspecify.annotations.NullMarked;
