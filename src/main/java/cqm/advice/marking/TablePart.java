package cqm.advice.marking;

import static java.util.stream.Collectors.joining;

import cqm.advice.Subject;
import cqm.cql.ColumnKind;
import cqm.design.layout.TableDesign;
import cqm.design.shape.Slot;
import cqm.text.Name;
import java.util.List;

/** A hand-made or plain table, as where its rows go, how they are ordered and what they hold. */
record TablePart(TableDesign table) implements Part {
    @Override
    public String kind() {
        return "table";
    }

    @Override
    public Name name() {
        return Name.of(table.name());
    }

    @Override
    public Subject subject() {
        return Subject.of(table);
    }

    /** Keys at the end of the clustering columns only break ties. Any others would do, and `lost-rows` judges that. */
    @Override
    public Conduct conduct() {
        List<Slot> clustering = table.shape().slots(ColumnKind.CLUSTERING);
        int ordered = clustering.size();
        while (ordered > 1 && isTieBreaker(clustering.get(ordered - 1))) {
            ordered--;
        }
        return storedBy(clustering.subList(0, ordered), clustering.subList(ordered, clustering.size()));
    }

    private static boolean isTieBreaker(Slot slot) {
        return slot.content().terms().stream()
                .allMatch(term -> term.attribute().marks().key());
    }

    @Override
    public List<Conduct> readings(Part wanted) {
        return List.of(storedBy(table.shape().slots(ColumnKind.CLUSTERING), List.of()));
    }

    private Conduct storedBy(List<Slot> clustering, List<Slot> leftOut) {
        Conduct conduct = Conduct.empty();
        table.shape().slots(ColumnKind.PARTITION).forEach(slot -> conduct.add(Aspect.PARTITION, words(slot)));
        clustering.forEach(slot -> conduct.add(
                Aspect.CLUSTERING, words(slot) + (slot.descending() ? ", highest first" : ", lowest first")));
        table.shape().slots().stream()
                .filter(slot -> !leftOut.contains(slot))
                .forEach(slot -> conduct.add(Aspect.COLUMNS, words(slot)));
        return conduct;
    }

    private String words(Slot slot) {
        return table.purpose() == TableDesign.Purpose.PLAIN
                ? slot.name()
                : slot.content().terms().stream().map(Canonical::words).collect(joining(", "));
    }
}
