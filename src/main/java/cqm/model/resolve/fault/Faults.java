package cqm.model.resolve.fault;

import cqm.syntax.Declaration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects the faults of one declaration, so that one does not hide the next. */
public final class Faults {
    private final Declaration declaration;
    private final List<Fault> found = new ArrayList<>();

    public Faults(Declaration declaration) {
        this.declaration = declaration;
    }

    public void add(Unresolved problem) {
        Fault fault = problem.of(declaration);
        if (found.stream()
                .noneMatch(known ->
                        known.diagnostic().message().equals(fault.diagnostic().message()))) {
            found.add(fault);
        }
    }

    public void check(Runnable part) {
        try {
            part.run();
        } catch (Unresolved problem) {
            add(problem);
        }
    }

    public <T> @Nullable T attempt(Supplier<T> part) {
        try {
            return part.get();
        } catch (Unresolved problem) {
            add(problem);
            return null;
        }
    }

    /** The results of those inputs that have one. */
    public <A, B> List<B> each(List<A> inputs, Function<A, B> part) {
        List<B> results = new ArrayList<>(inputs.size());
        for (A input : inputs) {
            try {
                results.add(part.apply(input));
            } catch (Unresolved problem) {
                add(problem);
            }
        }
        return List.copyOf(results);
    }

    public boolean any() {
        return !found.isEmpty();
    }

    /** In written order. */
    public List<Fault> all() {
        if (found.size() > 1) {
            found.sort(
                    Comparator.comparingInt(fault -> fault.diagnostic().span().start()));
        }
        return List.copyOf(found);
    }
}
