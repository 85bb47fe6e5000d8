//! The race against C++, as a bar chart.

const WIDTH: usize = 760;
const ROW_HEIGHT: usize = 30;
const TOP: usize = 48;
const BARS_START: f64 = 310.0;
const LONGEST_BAR: f64 = 390.0;

pub struct Bar {
    pub label: String,
    /// The bundle's time as a share of the C++ program's.
    pub ratio: f64,
}

/// An SVG picture, on its own white ground so that it is legible on a dark page too.
pub fn draw(bars: &[Bar]) -> String {
    let scale = LONGEST_BAR / bars.iter().map(|bar| bar.ratio).fold(1.0, f64::max);
    let bottom = TOP + bars.len() * ROW_HEIGHT;
    let (height, caption, par) = (bottom + 32, bottom + 20, BARS_START + scale);
    let rows: String = (bars.iter().enumerate())
        .map(|(row, Bar { label, ratio })| {
            let (top, length) = (TOP + row * ROW_HEIGHT + 4, ratio * scale);
            let (baseline, label_end, figure) = (top + 16, BARS_START - 10.0, BARS_START + 8.0);
            format!(
                r##"<text x="{label_end}" y="{baseline}" text-anchor="end">{label}</text>
<rect x="{BARS_START}" y="{top}" width="{length:.0}" height="22" fill="#a8cdf0"/>
<text x="{figure}" y="{baseline}">{ratio:.2}</text>
"##
            )
        })
        .collect();
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" role="img" font-family="sans-serif" font-size="14" fill="#1c2128">
<title>CPU time of each bundle, as a share of its C++ baseline's</title>
<rect width="100%" height="100%" fill="#fff"/>
<text x="16" y="28" font-weight="bold">CPU time of each bundle, as a share of its C++ baseline's (shorter is faster)</text>
{rows}<path d="M{par:.0} {TOP}V{bottom}" stroke="#1c2128" stroke-dasharray="4 3"/>
<text x="{par:.0}" y="{caption}" text-anchor="middle">g++ -O2</text>
</svg>
"##
    )
}
