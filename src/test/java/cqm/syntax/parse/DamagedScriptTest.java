package cqm.syntax.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import cqm.model.Model;
import cqm.model.assist.Completer;
import cqm.model.resolve.Resolver;
import cqm.syntax.Declaration;
import cqm.syntax.DeclarationId;
import cqm.syntax.Script;
import cqm.syntax.Statement;
import cqm.text.Source;
import cqm.text.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Damages the examples at random: whatever comes out is read without an exception. */
class DamagedScriptTest {
    private static final Parser PARSER = new Parser(List.of("design", "explain", "drop"));
    private static final List<String> STRAYS = List.of(
            "(",
            ")",
            ",",
            ";",
            "\n",
            "'",
            "\"",
            "/*",
            "*",
            ".",
            "<",
            "with",
            "from",
            "optional",
            "key",
            "0",
            "\u0000",
            "$$",
            "select");

    @ParameterizedTest
    @ValueSource(strings = {"hotel", "killrvideo", "chat", "iot", "ledger"})
    void nothingThrows(String example) throws IOException {
        Source sound = new Source(example, Files.readString(Path.of("scripts/examples", example + ".cqm")));
        List<Token> tokens = Lexer.tokens(new Span(sound, 0, sound.text().length()));
        for (int seed = 0; seed < Integer.getInteger("cqm.seeds", 40); seed++) {
            Random random = new Random(seed);
            String text = damage(sound.text(), tokens, random);
            assertThatCode(() -> read(text, random.nextInt(text.length())))
                    .as("seed %d", seed)
                    .doesNotThrowAnyException();
        }
    }

    private static String damage(String text, List<Token> tokens, Random random) {
        StringBuilder damaged = new StringBuilder(text);
        for (int i = tokens.size() - 1 - random.nextInt(60); i >= 0; i -= 1 + random.nextInt(150)) {
            Span span = tokens.get(i).span();
            String other = switch (random.nextInt(4)) {
                case 0 -> "";
                case 1 -> STRAYS.get(random.nextInt(STRAYS.size()));
                default -> tokens.get(random.nextInt(tokens.size())).span().text();
            };
            damaged.replace(span.start(), span.end(), other);
        }
        return damaged.toString();
    }

    private static void read(String text, int cursor) {
        Script script = PARSER.parse(new Source("damaged", text));
        Map<DeclarationId, Declaration> declarations = new LinkedHashMap<>();
        for (Declaration declaration : script.declarations()) {
            assertThat(Parser.declaration(new Source("", declaration.span().text()))
                            .id())
                    .isEqualTo(declaration.id());
            declarations.put(declaration.id(), declaration);
        }
        assertThat(script.statements().stream().anyMatch(Statement.Broken.class::isInstance))
                .isEqualTo(!script.diagnostics().isEmpty());
        Model model = new Resolver().resolve(List.copyOf(declarations.values())).model();
        new Completer(PARSER).complete(text, cursor, model);
        assertThat(Highlighter.of(PARSER, text))
                .isSortedAccordingTo(Comparator.comparingInt(Highlighter.Highlight::start));
    }
}
