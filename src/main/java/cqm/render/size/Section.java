package cqm.render.size;

import cqm.render.terminal.Output;
import cqm.render.terminal.Style;
import cqm.render.terminal.Text;
import cqm.render.terminal.TextTable;
import java.util.List;

/**
 * A part of a report on sizes.
 *
 * @param title empty for a table that stands by itself
 * @param remarks sentences under the rows
 */
public record Section(String title, TextTable rows, List<String> remarks) {
    Section(String title, TextTable rows) {
        this(title, rows, List.of());
    }

    public static void print(Output out, List<Section> sections) {
        for (Section section : sections) {
            if (section != sections.get(0)) {
                out.blank();
            }
            if (!section.title.isEmpty()) {
                out.message(Text.of(Style.STRONG, section.title));
            }
            Output body = section.title.isEmpty() ? out : out.indented(2);
            body.table(section.rows);
            section.remarks.forEach(body::line);
        }
    }
}
