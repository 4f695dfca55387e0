package cqm.render.report;

import cqm.render.diagram.Picture;
import cqm.render.terminal.Text;
import cqm.render.terminal.TextTable;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** A document being written. */
interface Page {
    /**
     * One of a numbered list.
     *
     * @param code empty for none
     */
    record Item(Phrase text, String code, Phrase after) {}

    /** The anchor of a heading of plain English words. */
    static String anchor(String heading) {
        return heading.toLowerCase(Locale.ROOT).replace(' ', '-');
    }

    /** @param anchor ASCII letters, digits and hyphens; empty where nothing links to it */
    void heading(int level, String text, String anchor);

    void paragraph(Phrase text);

    /** @param header empty for none */
    void table(List<String> header, List<List<Phrase>> rows);

    /** A table without the columns that are empty in every row. */
    default void filledColumns(List<String> header, List<List<Phrase>> rows) {
        List<Integer> filled = IntStream.range(0, header.size())
                .filter(column ->
                        rows.stream().anyMatch(row -> !row.get(column).runs().isEmpty()))
                .boxed()
                .toList();
        table(
                filled.stream().map(header::get).toList(),
                filled.size() == header.size()
                        ? rows
                        : rows.stream()
                                .map(row -> filled.stream().map(row::get).toList())
                                .toList());
    }

    /** One of the console's tables. */
    default void table(TextTable table) {
        List<List<Text>> rows = table.rows();
        int header = table.hasHeader() ? 1 : 0;
        if (rows.size() > header) {
            table(
                    rows.stream()
                            .limit(header)
                            .flatMap(List::stream)
                            .map(Text::toString)
                            .toList(),
                    rows.stream()
                            .skip(header)
                            .map(row -> row.stream()
                                    .map(cell -> Phrase.message(cell.toString()))
                                    .toList())
                            .toList());
        }
    }

    void items(List<Item> items);

    void code(String language, String text);

    void picture(Picture picture);

    /** Detail that a reader opens when it is wanted. */
    void folded(String summary, Runnable content);

    String finish();
}
