package cqm.design.plan;

import cqm.cql.Statement;
import cqm.design.layout.TableDesign;
import cqm.design.shape.Content;
import cqm.model.Condition;
import java.util.List;
import java.util.stream.Stream;

/**
 * A select, run once for each combination of its arguments' values.
 *
 * @param arguments one for each relation of the where clause
 * @param yields what each selected column holds, in the query's terms
 * @param filter what is left for the client to test on this read's rows
 * @param skipsStaticRow whether it drops the row of nulls that a partition with only static values returns
 */
public record Read(
        TableDesign table,
        Statement.Select select,
        List<Argument> arguments,
        List<Content> yields,
        Condition filter,
        Access access,
        boolean skipsStaticRow) {

    public enum Access {
        /** Names its partitions. */
        KEYED,
        /** Asks an index within the partitions that it names. */
        LOCAL_INDEX,
        /** Asks an index on every node. */
        INDEX,
        /** Reads every partition. */
        SCAN
    }

    /** The read of its directory, if it needs one, and then itself. */
    Stream<Read> withDirectory() {
        Stream<Read> directory = arguments.stream()
                .flatMap(argument -> argument instanceof Argument.EachBucket each
                        ? Stream.ofNullable(each.directory())
                        : Stream.empty());
        return Stream.concat(directory, Stream.of(this));
    }
}
