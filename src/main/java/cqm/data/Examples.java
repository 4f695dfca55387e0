package cqm.data;

import cqm.cql.Operator;
import cqm.model.Attribute;
import cqm.model.Condition;
import cqm.model.Model;
import cqm.model.Query;
import cqm.model.QueryOptions;
import cqm.model.Transform;
import cqm.model.WriteStep;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The values that a model's conditions spell out. Data must hold them, or those conditions would never be met. */
public final class Examples {
    private final Map<Attribute, List<Object>> values = new HashMap<>();

    public Examples(Model model) {
        Stream<Condition> ofWrites =
                model.writes().stream().flatMap(write -> write.steps().stream()).map(WriteStep::condition);
        Stream.concat(model.queries().stream().map(Query::where), ofWrites)
                .flatMap(Condition::comparisons)
                .forEach(this::add);
    }

    private void add(Condition.Compare compare) {
        Object example = compare.parameter().example();
        boolean ofOwnType = !(compare.term().transform() instanceof Transform.Interval);
        if (example != null && ofOwnType && compare.operator() == Operator.EQ) {
            List<Object> known = values.computeIfAbsent(compare.term().attribute(), first -> new ArrayList<>());
            if (!known.contains(example)) {
                known.add(example);
            }
        }
    }

    public List<Object> of(Attribute attribute) {
        return values.getOrDefault(attribute, List.of());
    }

    /** By index, the parameters that no caller can change: those that a sparse query equates with a literal. */
    public static Map<Integer, Object> constants(Query query) {
        boolean sparse = query.options().has(QueryOptions.Flag.SPARSE);
        return literals(query.where().comparisons().filter(compare -> sparse && compare.operator() == Operator.EQ));
    }

    /** In a write, every literal is a constant. */
    public static Map<Integer, Object> constants(WriteStep step) {
        return literals(step.condition().comparisons());
    }

    private static Map<Integer, Object> literals(Stream<Condition.Compare> comparisons) {
        Map<Integer, Object> literals = new TreeMap<>();
        comparisons
                .map(Condition.Compare::parameter)
                .forEach(parameter -> literals.computeIfAbsent(parameter.index(), first -> parameter.example()));
        return literals;
    }
}
