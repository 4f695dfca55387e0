package cqm.reuse;

/**
 * Where something stands in the order in which a run from nothing would meet it.
 *
 * @param rank that of whoever brings it, in a {@link Lineup}
 * @param index among the things that they bring at this stage
 */
public record Turn(int stage, long rank, int index) implements Comparable<Turn> {
    @Override
    public int compareTo(Turn other) {
        if (stage != other.stage) {
            return Integer.compare(stage, other.stage);
        }
        return rank != other.rank ? Long.compare(rank, other.rank) : Integer.compare(index, other.index);
    }
}
