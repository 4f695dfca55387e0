/** Resolves types, entities and relationships, and looks up their names for all that uses them. */
@NullMarked
package cqm.model.resolve.domain;

import org.jspecify.annotations.NullMarked;
