package cqm.design;

import static org.assertj.core.api.Assertions.assertThat;

import cqm.fixture.Dice;
import cqm.fixture.RandomScript;
import cqm.model.Model;
import cqm.model.resolve.Resolver;
import cqm.syntax.Declaration;
import cqm.syntax.parse.Parser;
import cqm.text.Source;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DesignerTest {
    private static List<Declaration> parse(String script) {
        return new Parser(List.of()).parse(new Source("test.cqm", script)).declarations();
    }

    @Test
    void aCachedDesignEqualsAFreshOneAfterRandomEdits() {
        for (int seed = 0; seed < Dice.seeds(40); seed++) {
            Random random = new Random(seed);
            List<Declaration> all = parse(RandomScript.of(seed));
            Set<Integer> dropped = new HashSet<>();
            Resolver resolver = new Resolver();
            Designer designer = new Designer();
            for (int edit = 0; edit < 12; edit++) {
                Model model = resolver.resolve(IntStream.range(0, all.size())
                                .filter(i -> !dropped.contains(i))
                                .mapToObj(all::get)
                                .toList())
                        .model();
                assertThat(new Derived(designer.design(model)).whole())
                        .as("seed %d, edit %d", seed, edit)
                        .isEqualTo(new Derived(new Designer().design(model)).whole());
                int toggled = all.size() / 3 + random.nextInt(all.size() - all.size() / 3);
                if (!dropped.remove(toggled)) {
                    dropped.add(toggled);
                }
            }
        }
    }

    @Test
    void whatAnEditDoesNotConcernStaysTheSameObject() {
        List<Declaration> declarations = new ArrayList<>(parse("""
                entity A (id uuid key, x int)
                entity B (id uuid key, y int)
                query a: select id from A where x = ?
                write w: update A set x
                """));
        Resolver resolver = new Resolver();
        Designer designer = new Designer();
        Design before =
                designer.design(resolver.resolve(List.copyOf(declarations)).model());
        declarations.addAll(parse("query b: select id from B where y = ?"));
        Design after =
                designer.design(resolver.resolve(List.copyOf(declarations)).model());
        assertThat(after.queries().get(0)).isSameAs(before.queries().get(0));
        assertThat(after.writes().get(0)).isSameAs(before.writes().get(0));
        assertThat(after.queries()).hasSize(2);
    }
}
