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
    public List<Seat> seats() {
        List<Seat> seats = new ArrayList<>(branches);
        seats.addAll(joins);
        seats.addAll(lookups);
        return seats;
    }
}
