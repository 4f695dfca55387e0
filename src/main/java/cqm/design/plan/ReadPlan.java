package cqm.design.plan;

import cqm.model.Expression;
import java.util.List;
import java.util.stream.Stream;

/**
 * How a query is answered: the rows of all {@code reads}, put through {@code steps} in order.
 *
 * @param reads one for each branch of an {@code or}
 * @param outputs the result's columns
 */
public record ReadPlan(List<Read> reads, List<ClientStep> steps, List<Expression> outputs) {
    /** Every read in the order run: directories, branches, then lookups. */
    public List<Read> allReads() {
        Stream<Read> joins = steps.stream()
                .flatMap(step -> step instanceof ClientStep.Join join ? Stream.of(join.read()) : Stream.empty());
        return Stream.concat(reads.stream(), joins).flatMap(Read::withDirectory).toList();
    }

    public boolean scans() {
        return allReads().stream().anyMatch(read -> read.access() == Read.Access.SCAN);
    }
}
