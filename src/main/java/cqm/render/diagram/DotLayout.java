package cqm.render.diagram;

import static java.util.Objects.requireNonNull;

import cqm.render.Wording;
import cqm.render.diagram.Link.End;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.graphper.api.Graphviz;
import org.graphper.api.Line;
import org.graphper.api.Node;
import org.graphper.api.attributes.Dir;
import org.graphper.api.attributes.Layout;
import org.graphper.api.attributes.NodeShapeEnum;
import org.graphper.api.attributes.Splines;
import org.graphper.def.FlatPoint;
import org.graphper.draw.DrawGraph;
import org.graphper.draw.ExecuteException;
import org.graphper.draw.LineDrawProp;
import org.graphper.draw.NodeDrawProp;

/**
 * Places cards in layers and routes the lines around them, by the library's port of Graphviz's dot. Labels are nodes
 * too, so nothing can lie on them.
 */
final class DotLayout {
    private static final double SIDE_GAP = 26;
    private static final double LAYER_GAP = 42;
    private static final int FIRST_ID = 1_000_000;

    static {
        // The library probes for AWT as it loads, which must not look for a display.
        System.setProperty("java.awt.headless", "true");
    }

    private record Box(SvgCard card, Node node) {}

    private record Stroke(Line line, End start, End end, boolean dashed) {}

    private final boolean across;
    private final Map<String, Box> boxes = new LinkedHashMap<>();
    private final List<Stroke> strokes = new ArrayList<>();
    private final Graphviz.GraphvizBuilder graph = Graphviz.digraph()
            .splines(Splines.ROUNDED)
            .nodeSep(SIDE_GAP / Graphviz.PIXEL)
            .rankSep(LAYER_GAP / Graphviz.PIXEL);

    /** @param across whether layers run from left to right; the library then works on the mirror image */
    DotLayout(Picture part, boolean across) {
        this.across = across;
        part.cards().forEach(this::add);
        for (Link link : part.links()) {
            add(link.label());
            Card from = link.from();
            if (from == link.to()) {
                // One line there and back: the library lets parallel ones run under their neighbours.
                connect(link.to(), link.toEnd(), link.label(), End.PLAIN, link);
                continue;
            }
            if (from != null) {
                connect(from, link.fromEnd(), link.label(), End.PLAIN, link);
            }
            connect(link.label(), End.PLAIN, link.to(), link.toEnd(), link);
        }
    }

    private void add(Card card) {
        SvgCard drawn = new SvgCard(card);
        Node node = Node.builder()
                // Where it has a choice, the library orders nodes by their ids as text.
                .id(Integer.toString(FIRST_ID + boxes.size()))
                .shape(NodeShapeEnum.RECT)
                .fixedSize(true)
                .width((double) (across ? drawn.height() : drawn.width()) / Graphviz.PIXEL)
                .height((double) (across ? drawn.width() : drawn.height()) / Graphviz.PIXEL)
                .build();
        boxes.put(card.id(), new Box(drawn, node));
        graph.addNode(node);
    }

    private void connect(Card from, End start, Card to, End end, Link link) {
        Line line = Line.builder(node(from), node(to))
                .id("l" + strokes.size())
                .dir(Dir.NONE)
                .build();
        strokes.add(new Stroke(line, start, end, link.dashed()));
        graph.addLine(line);
    }

    private Node node(Card card) {
        return requireNonNull(boxes.get(card.id())).node();
    }

    SvgPart draw() {
        DrawGraph placed;
        try {
            placed = Layout.DOT.getLayoutEngine().layout(graph.build());
        } catch (ExecuteException e) {
            throw new IllegalStateException("cannot lay out a diagram", e);
        }
        List<Point> all = new ArrayList<>();
        for (Box box : boxes.values()) {
            Point corner = corner(placed, box);
            all.add(corner);
            all.add(new Point(
                    corner.x() + box.card().width(), corner.y() + box.card().height()));
        }
        strokes.forEach(stroke -> all.addAll(points(placed, stroke)));
        Point origin = new Point(
                all.stream().mapToInt(Point::x).min().orElse(0),
                all.stream().mapToInt(Point::y).min().orElse(0));
        StringBuilder svg = new StringBuilder();
        strokes.forEach(stroke -> svg.append(path(placed, stroke, origin)));
        for (Box box : boxes.values()) {
            Point corner = corner(placed, box);
            svg.append(box.card().at(corner.x() - origin.x(), corner.y() - origin.y()));
        }
        return new SvgPart(
                all.stream().mapToInt(Point::x).max().orElse(0) - origin.x(),
                all.stream().mapToInt(Point::y).max().orElse(0) - origin.y(),
                svg.toString());
    }

    private record Point(int x, int y) {}

    private Point point(double x, double y) {
        return new Point((int) Math.round(across ? y : x), (int) Math.round(across ? x : y));
    }

    private Point corner(DrawGraph placed, Box box) {
        NodeDrawProp node = placed.getNodeDrawProp(box.node());
        return point(node.getLeftBorder(), node.getUpBorder());
    }

    private List<Point> points(DrawGraph placed, Stroke stroke) {
        LineDrawProp line = placed.getLineDrawProp(stroke.line());
        List<Point> points = new ArrayList<>();
        for (FlatPoint point : line) {
            points.add(point(point.getX(), point.getY()));
        }
        if (line.isHeadStart()) {
            Collections.reverse(points);
        }
        return points;
    }

    private String path(DrawGraph placed, Stroke stroke, Point origin) {
        List<Point> points = points(placed, stroke);
        boolean curved = placed.getLineDrawProp(stroke.line()).isBesselCurve();
        StringBuilder path = new StringBuilder("<path class=\"line" + (stroke.dashed() ? " dashed" : "") + "\" d=\"");
        for (int i = 0; i < points.size(); i++) {
            path.append(i == 0 ? "M" : i > 1 ? " " : curved ? "C" : "L")
                    .append(points.get(i).x() - origin.x())
                    .append(',')
                    .append(points.get(i).y() - origin.y());
        }
        return path + "\"" + marker("start", stroke.start()) + marker("end", stroke.end()) + "/>\n";
    }

    private static String marker(String where, End end) {
        return end == End.PLAIN ? "" : " marker-" + where + "=\"url(#cqm-" + Wording.of(end) + ")\"";
    }
}
