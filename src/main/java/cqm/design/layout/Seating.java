package cqm.design.layout;

import cqm.design.keys.Demand;
import java.util.ArrayList;
import java.util.List;

/**
 * The tables that one query reads.
 *
 * @param joins the further reads that make up its rows, where no one table holds them
 * @param lookups those that only add attributes to a row
 */
public record Seating(Demand demand, List<Seat> branches, List<Seat> joins, List<Seat> lookups) {
    /** What a plan is made from: it is still right for as long as these are the same objects. */
    public List<Object> parts() {
        List<Object> parts = new ArrayList<>(4);
        parts.add(demand);
        for (List<Seat> seats : List.of(branches, joins, lookups)) {
            for (Seat seat : seats) {
                parts.add(seat.tenancy());
                parts.add(seat.table());
                if (seat.directory() != null) {
                    parts.add(seat.directory());
                }
            }
        }
        return parts;
    }
}
