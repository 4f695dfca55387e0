/** Reads a SELECT, and checks its names and values against a schema. */
@NullMarked
package cqm.cql.select.parse;

import org.jspecify.annotations.NullMarked;
