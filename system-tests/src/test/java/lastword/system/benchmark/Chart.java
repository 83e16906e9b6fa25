package lastword.system.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The ratios as horizontal bars in SVG. */
final class Chart {
  private static final int LABELS = 250;
  private static final int BARS = 430;
  private static final int ROW = 26;
  private static final int TOP = 44;

  private Chart() {}

  static String of(List<Report.Ratio> ratios) {
    double unit =
        BARS / Math.max(2, ratios.stream().mapToDouble(Report.Ratio::value).max().orElse(0));
    int bottom = TOP + ROW * ratios.size();
    List<String> svg = new ArrayList<>();
    svg.add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='13'>"
            .formatted(LABELS + BARS + 60, bottom + 26));
    svg.add("<rect width='100%' height='100%' fill='white'/>");
    svg.add(
        "<text x='12' y='24' font-weight='bold'>How many times better lastword is than its peer,"
            + " side by side</text>");
    int y = TOP;
    for (Report.Ratio ratio : ratios) {
      long width = Math.round(ratio.value() * unit);
      svg.add(
          "<text x='%d' y='%d' text-anchor='end'>%s</text>"
              .formatted(LABELS - 8, y + 14, ratio.title()));
      svg.add(
          "<rect x='%d' y='%d' width='%d' height='19' fill='#2f6f9f'/>"
              .formatted(LABELS, y, width));
      svg.add(
          String.format(
              Locale.ROOT,
              "<text x='%d' y='%d'>%.1f×</text>",
              LABELS + width + 6,
              y + 14,
              ratio.value()));
      y += ROW;
    }
    long even = LABELS + Math.round(unit);
    svg.add(
        "<path d='M%d %dV%d' stroke='#c44' stroke-dasharray='3'/>"
            .formatted(even, TOP - 4, bottom));
    svg.add(
        "<text x='%d' y='%d' text-anchor='middle' fill='#c44'>the peer</text>"
            .formatted(even, bottom + 15));
    return String.join("\n", svg) + "\n</svg>\n";
  }
}
