//! The contenders' costs as two bar charts in one SVG image.

use super::figures::Figures;
use super::table::grouped;

/// In pixels.
const MARGIN: usize = 20;
const NAMES_WIDTH: usize = 120;
const PANEL_WIDTH: usize = 310;
const LONGEST_BAR: f64 = 240.0;
const FIRST_ROW: usize = 76;
const ROW_HEIGHT: usize = 30;
const BAR_HEIGHT: usize = 20;

/// From the top of a bar to the line on which its text stands.
const BASELINE: usize = 15;

/// It has a ground of its own, so it can be read on any page.
const STYLE: &str = "<style>
  text { font: 14px system-ui, sans-serif; fill: #1f2328 }
  .title { font-size: 16px; font-weight: 600 }
  .measure { fill: #59636e }
  .ground { fill: #ffffff; stroke: #d1d9e0 }
  .other { fill: #9aa4af }
  .own { fill: #d9480f }
  @media (prefers-color-scheme: dark) {
    text { fill: #f0f6fc }
    .measure { fill: #9198a1 }
    .ground { fill: #0d1117; stroke: #3d444d }
    .other { fill: #656c76 }
    .own { fill: #ff8a4c }
  }
</style>
";

/// There must be a contender, and all have the same number of matches.
pub fn draw(contenders: &[Figures]) -> String {
    let title = format!("Arena-12 at {} matches: less is better", contenders[0].matches);
    let (left, height) = (MARGIN + NAMES_WIDTH, top_of(contenders.len()) + MARGIN / 2);
    let width = left + 2 * PANEL_WIDTH;
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
         viewBox='0 0 {width} {height}' role='img'>\n<title>{title}</title>\n{STYLE}\
         <rect class='ground' x='0.5' y='0.5' width='{}' height='{}' rx='6'/>\n",
        width - 1,
        height - 1,
    );
    svg += &text("title", MARGIN, MARGIN + BASELINE, &title);
    for (row, contender) in contenders.iter().enumerate() {
        svg += &text("name", MARGIN, top_of(row) + BASELINE, contender.name);
    }
    svg += &panel("CPU time for a match-tick, µs", left, contenders, |it| it.microseconds);
    svg += &panel("Bytes a second to a client", left + PANEL_WIDTH, contenders, |it| it.bytes);
    svg + "</svg>\n"
}

fn panel(measure: &str, left: usize, contenders: &[Figures], figure: fn(&Figures) -> f64) -> String {
    let greatest = contenders.iter().map(figure).fold(0.0, f64::max);
    let mut svg = text("measure", left, FIRST_ROW - 12, measure);
    for (row, contender) in contenders.iter().enumerate() {
        let (top, length) = (top_of(row), (figure(contender) / greatest * LONGEST_BAR).round() as usize);
        let class = if contender.name == "Matchlock" { "own" } else { "other" };
        svg +=
            &format!("<rect class='{class}' x='{left}' y='{top}' width='{length}' height='{BAR_HEIGHT}'/>\n");
        svg += &text("figure", left + length + 8, top + BASELINE, &grouped(figure(contender)));
    }
    svg
}

fn top_of(row: usize) -> usize {
    FIRST_ROW + row * ROW_HEIGHT
}

fn text(class: &str, x: usize, y: usize, words: &str) -> String {
    format!("<text class='{class}' x='{x}' y='{y}'>{words}</text>\n")
}
