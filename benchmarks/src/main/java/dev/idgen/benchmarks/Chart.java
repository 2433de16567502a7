package dev.idgen.benchmarks;

import java.util.List;
import java.util.Map;

/**
 * Draws a table as bars, one panel for each column. Subjects named "group: name" share a scale by
 * group.
 */
final class Chart {
  private static final int LABELS = 270;
  private static final int PANEL = 210;
  private static final int BAR = 150;
  private static final int ROW = 20;

  private Chart() {}

  static String svg(Table table) {
    StringBuilder body = new StringBuilder(text(10, ROW, "bold", table.unit()));
    for (int column = 0; column < table.charted(); column++) {
      body.append(text(LABELS + column * PANEL, 2 * ROW, "bold", table.columns().get(column)));
    }
    int y = 2 * ROW;
    String group = null;
    for (Map.Entry<String, List<Figure>> row : table.rows().entrySet()) {
      y += groupOf(row.getKey()).equals(group) ? ROW : ROW + ROW / 2;
      group = groupOf(row.getKey());
      body.append(text(10, y, "normal", row.getKey()));
      for (int column = 0; column < table.charted(); column++) {
        Figure figure = row.getValue().get(column);
        if (figure.isNoise()) {
          continue;
        }
        double value = figure.value();
        int x = LABELS + column * PANEL;
        int width = (int) Math.max(1, BAR * value / highest(table, group));
        body.append(
            "<rect x='%s' y='%s' width='%s' height='14' fill='%s'/>\n"
                .formatted(
                    x, y - 12, width, row.getKey().contains("idgen") ? "#1d5fd1" : "#a9b1bd"));
        body.append(text(x + width + 5, y, "normal", Figure.exactly(value).toString()));
      }
    }
    return "<svg xmlns='http://www.w3.org/2000/svg' width='%s' height='%s' font-family='sans-serif' font-size='12'>\n<rect width='100%%' height='100%%' fill='white'/>\n%s</svg>\n"
        .formatted(LABELS + table.charted() * PANEL, y + ROW, body);
  }

  private static double highest(Table table, String group) {
    return table.rows().entrySet().stream()
        .filter(row -> groupOf(row.getKey()).equals(group))
        .flatMap(row -> row.getValue().stream().limit(table.charted()))
        .mapToDouble(Figure::value)
        .max()
        .orElseThrow();
  }

  private static String groupOf(String subject) {
    return subject.substring(0, subject.indexOf(':') + 1);
  }

  private static String text(int x, int y, String weight, String words) {
    return "<text x='%s' y='%s' font-weight='%s'>%s</text>\n"
        .formatted(x, y, weight, words.replace("&", "&amp;").replace("<", "&lt;"));
  }
}
