package cqm.command.core;

import cqm.command.Arguments;
import cqm.command.Choices;
import cqm.command.Command;
import cqm.command.Context;
import cqm.design.layout.TableDesign;
import cqm.design.size.Figures;
import cqm.model.rename.Renamer;
import cqm.render.design.DeclarationWords;
import cqm.session.Derivation;
import cqm.session.Edit;
import cqm.syntax.Declaration;
import cqm.syntax.DeclarationId;
import cqm.syntax.Statement;
import cqm.syntax.edit.Edits;
import cqm.text.Name;
import cqm.text.Source;
import cqm.text.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** {@code alter}, {@code drop} and {@code rename}. */
final class Editing {
    private Editing() {}

    static Command drop() {
        return Command.declare("drop [KIND] NAME", Command.Group.CHANGE, Command.Kind.EDITS, "remove a declaration")
                .help("""
                        Removes a declaration. Whatever needs it waits until it is declared again. A relationship goes by its name or by `Entity.role`, and a setting, `expect` or `allow` by its first words.

                            drop hotels_by_poi
                            drop entity Guest
                            drop Hotel.rooms
                            drop set share""")
                .completes(Lookup.names(), Lookup.names())
                .runs(Editing::drop);
    }

    private static void drop(Context context, Arguments arguments) {
        Derivation derivation = context.session().derivation();
        String name = arguments.word(0);
        Optional<TableDesign> plain = context.names()
                .findTable(name)
                .filter(table -> table.purpose() == TableDesign.Purpose.PLAIN
                        && arguments.count() == 1
                        && derivation.named(Name.of(name)).stream().allMatch(Declaration.AssumeDecl.class::isInstance));
        if (plain.isPresent()) {
            boolean view = derivation.design().schema().views().stream()
                    .anyMatch(each ->
                            each.table().name().equals(plain.get().table().name()));
            String text = "DROP " + (view ? "MATERIALIZED VIEW " : "TABLE ")
                    + plain.get().table().name();
            Declaration statement =
                    context.session().number(new Statement.Cql(new Span(new Source("", text), 0, text.length()), null));
            context.session().editIfSound(text, new Edit.Declare(statement)).forEach(context::report);
            return;
        }
        Declaration declaration = Lookup.one(context, arguments, arguments.count());
        context.edit(
                "drop " + DeclarationWords.title(derivation, declaration), List.of(new Edit.Drop(declaration.id())));
    }

    static Command alter() {
        return Command.declare(
                        "alter ENTITY add|drop ...", Command.Group.CHANGE, Command.Kind.EDITS, "add or drop attributes")
                .help("""
                        Changes the attributes of an entity, a type or a named relationship, and leaves the rest of its text as it is.

                            alter Guest add birthday date optional, nickname text
                            alter Guest drop title""")
                .completes(Choices.entities(), Choices.words("add", "drop"))
                .runs(Editing::alter);
    }

    private static void alter(Context context, Arguments arguments) {
        boolean saysKind = Lookup.kind(arguments.word(0)).isPresent()
                && !Set.of("add", "drop").contains(Name.fold(arguments.word(1)));
        int at = saysKind ? 1 : 0;
        String name = arguments.word(at);
        if (arguments.count() < at + 3) {
            throw arguments.misuse("say what to add or drop");
        }
        Declaration old = context.session().derivation().named(Name.of(name)).stream()
                .filter(declaration -> declaration.id().kind().isConceptual())
                .filter(declaration -> !saysKind
                        || Lookup.kind(arguments.word(0)).orElseThrow()
                                == declaration.id().kind())
                .max(Comparator.comparing(declaration -> declaration instanceof Declaration.EntityDecl))
                .orElseThrow(() -> context.names().unknown("entity", name, Choices.entities()));
        String change = arguments.from(at + 1).text();
        Edit edit = Edit.replace(old, Edits.alter(old, change));
        context.session()
                .editIfSound("alter " + name + " " + change, edit)
                .forEach(error -> context.fail(error.code(), error.fullMessage()));
    }

    static Command rename() {
        return Command.declare(
                        "rename [KIND] OLD NEW",
                        Command.Group.CHANGE,
                        Command.Kind.EDITS,
                        "rename something wherever it is used")
                .help("""
                        Renames a declaration, an attribute or a role, and every reference to it, as one undo step. A derived table is named by its query, or by `with table NAME`.

                            rename Poi Attraction
                            rename Guest.last_name surname""")
                .completes(Lookup.names())
                .runs(Editing::rename);
    }

    private static void rename(Context context, Arguments arguments) {
        List<String> words = IntStream.range(0, arguments.count())
                .mapToObj(arguments::word)
                .collect(Collectors.toCollection(ArrayList::new));
        if (words.size() > 2
                && words.get(words.size() - 2).equalsIgnoreCase("to")
                && (words.size() > 3 || Lookup.kind(words.get(0)).isEmpty())) {
            words.remove(words.size() - 2);
        }
        DeclarationId.Kind kind = words.size() == 3
                ? Lookup.kind(words.remove(0)).orElseThrow(() -> arguments.misuse("too many words"))
                : null;
        if (words.size() != 2) {
            throw arguments.misuse("it needs the old name and the new");
        }
        List<Edit> edits =
                Renamer.rename(context.session().derivation().resolution(), kind, words.get(0), words.get(1)).stream()
                        .map(rewrite -> Edit.replace(rewrite.declaration(), rewrite.text()))
                        .toList();
        context.remark("renamed " + words.get(0) + " to " + words.get(1) + " in "
                + Figures.count(edits.size(), "declaration"));
        context.edit("rename " + words.get(0) + " " + words.get(1), edits);
    }
}
