//! A replay as text for the terminal.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::capture::{Excerpt, Replay};
use super::recording::{Dataset, Frame, Kind, Look, Recording, Shape, grouped, unfolded};

/// A larger board is shown in a window round the first thing on it.
const MAX_ROWS: i64 = 50;
const MAX_COLUMNS: i64 = 50;
const ARROWS: [&str; 4] = ["^", ">", "v", "<"];
const HEADINGS: [&str; 4] = ["north", "east", "south", "west"];

type Place = [i64; 2];

pub fn text(replay: &Replay) -> String {
    let recording = &replay.recording;
    let mut screen = Screen::new(recording);
    let mut text = screen.legend.clone();
    for dataset in &recording.datasets {
        text += &screen.dataset(dataset);
    }
    text += &quotation("output", &replay.output);
    if let Some(expected) = &replay.expected {
        text += &quotation("expected", expected);
    }
    text
}

fn quotation(title: &str, excerpt: &Excerpt) -> String {
    let lines = excerpt.lines.iter().map(|line| harmless(line));
    let lines = lines.chain(excerpt.cut.then(|| "…".to_owned()));
    lines.fold(format!("{title}:\n"), |text, line| {
        text + "  " + &line + "\n"
    })
}

/// With an escape for whatever a terminal would obey.
fn harmless(text: &str) -> String {
    let escaped = |letter: char| match letter.is_control() {
        true => letter.escape_default().to_string(),
        false => letter.to_string(),
    };
    text.chars().map(escaped).collect()
}

struct Screen<'a> {
    recording: &'a Recording,
    /// What each look is printed as.
    symbols: Vec<String>,
    legend: String,
    shape: Shape,
    cells: Vec<u32>,
}

impl<'a> Screen<'a> {
    fn new(recording: &'a Recording) -> Self {
        let initial = |word: &str| word.chars().next();
        let mut words_by_initial = HashMap::new();
        for Look(text, ..) in recording.looks.iter().filter(|look| look.2 == Kind::Word) {
            *words_by_initial.entry(initial(text)).or_insert(0) += 1;
        }
        let symbol = |Look(text, height, kind): &Look| match kind {
            Kind::Blank => ".".to_owned(),
            Kind::Wall => "#".to_owned(),
            Kind::Word if words_by_initial[&initial(text)] == 1 => text.chars().take(1).collect(),
            _ if *height > 0 => format!("{}x{height}", harmless(text)),
            _ => harmless(text),
        };
        let symbols: Vec<String> = recording.looks.iter().map(symbol).collect();

        let mut legend = BTreeMap::new();
        for (Look(text, height, _), symbol) in recording.looks.iter().zip(&symbols) {
            if *height > 0 {
                legend.insert("a pile, with T on top and H high", "TxH");
            } else if text != symbol && text.starts_with(char::is_alphabetic) {
                legend.insert(text, symbol);
            }
        }
        let entry = |(text, symbol)| format!("{symbol} is {}\n", harmless(text));
        let mut legend: String = legend.into_iter().map(entry).collect();
        if !legend.is_empty() {
            legend.push('\n');
        }
        Self {
            recording,
            symbols,
            legend,
            shape: Shape::default(),
            cells: Vec::new(),
        }
    }

    fn dataset(&mut self, dataset: &Dataset) -> String {
        (self.shape, self.cells) = Default::default();
        let name = match self.recording.total_datasets {
            1 => "Frame".to_owned(),
            _ => format!("Dataset {}, frame", dataset.number),
        };
        let gap = |frames: u64| match frames {
            0 => String::new(),
            _ => format!("(frames left out: {})\n\n", grouped(frames)),
        };
        let mut text = String::new();
        let (mut things, mut last_step) = (&Frame::default(), 0);
        for frame in &dataset.frames {
            self.apply(frame);
            if !frame.same_things {
                things = frame;
            }
            text += &gap(frame.step.saturating_sub(last_step + 1));
            last_step = frame.step;
            text += &format!(
                "{name} {} of {}",
                grouped(frame.step),
                grouped(dataset.steps)
            );
            match self.recording.captions[frame.caption].as_str() {
                "" => text += "\n",
                caption => text += &format!(": {}\n", harmless(caption)),
            }
            text += &self.board(things);
            text += &self.descriptions(things);
            text += "\n";
        }
        text + &gap(dataset.steps - last_step)
    }

    fn apply(&mut self, frame: &Frame) {
        if let Some(shape @ Shape(_, _, height, width, ..)) = frame.shape {
            (self.shape, self.cells) = (shape, vec![0; height * width]);
        }
        for (run, id) in frame.runs() {
            self.cells[run].fill(id);
        }
    }

    fn symbol_at(&self, [row, col]: Place) -> Cow<'_, str> {
        let Shape(top, left, height, width, ..) = self.shape;
        let (row, col) = ((row - top) as usize, (col - left) as usize);
        if row >= height || col >= width {
            return "".into();
        }
        let id = self.cells[row * width + col];
        match id % 2 {
            0 => self.symbols[id as usize / 2].as_str().into(),
            _ => unfolded(u64::from(id / 2)).to_string().into(),
        }
    }

    /// The cells that things cover, the most important last.
    fn covered(&self, things: &Frame) -> Vec<(Place, String)> {
        let mut covered = Vec::new();
        for &[from_row, from_col, row, col] in &things.lines {
            let (rows, cols) = (row - from_row, col - from_col);
            let length = rows.abs().max(cols.abs());
            if rows == 0 || cols == 0 || rows.abs() == cols.abs() {
                let between = (1..length.min(MAX_ROWS))
                    .map(|n| [from_row + n * rows.signum(), from_col + n * cols.signum()]);
                let empty = between.filter(|&place| self.symbol_at(place) == ".");
                covered.extend(empty.map(|place| (place, "*".to_owned())));
            }
        }
        for &place in &things.marks {
            covered.push((place, format!("({})", self.symbol_at(place))));
        }
        for (row, col, [up, ..]) in things.dice.iter().rev() {
            covered.push(([*row, *col], format!("[{}]", harmless(up))));
        }
        for &(row, col, heading) in things.robots.iter().rev() {
            let arrow = heading.map_or("@", |heading| ARROWS[usize::from(heading)]);
            covered.push(([row, col], arrow.to_owned()));
        }
        covered
    }

    fn board(&self, things: &Frame) -> String {
        let Shape(top, left, height, width, _, too_large) = self.shape;
        let covered = self.covered(things);
        let corners = [
            [top, left],
            [top + height as i64 - 1, left + width as i64 - 1],
        ];
        let corners = corners.into_iter().filter(|_| !self.cells.is_empty());
        let places: Vec<Place> = corners.chain(covered.iter().map(|thing| thing.0)).collect();
        let mut text = String::new();
        if too_large {
            text += "(the board is too large to draw)\n";
        }
        let Some(&first) = places.first() else {
            return text;
        };
        let focus = covered.last().map_or(first, |thing| thing.0);
        let (rows, all_rows) = window(places.iter().map(|place| place[0]), focus[0], MAX_ROWS);
        let (cols, all_cols) = window(places.iter().map(|place| place[1]), focus[1], MAX_COLUMNS);

        let covered: BTreeMap<Place, String> = covered.into_iter().collect();
        let label = |number: i64| (number + self.recording.count_from).to_string();
        let row_labels: Vec<String> = rows.clone().map(label).collect();
        let col_labels: Vec<String> = cols.clone().map(label).collect();
        let mut table = vec![("", col_labels.iter().map(Cow::from).collect::<Vec<_>>())];
        for (row, label) in rows.zip(&row_labels) {
            let cell = |col| match covered.get(&[row, col]) {
                Some(symbol) => symbol.as_str().into(),
                None => self.symbol_at([row, col]),
            };
            table.push((label, cols.clone().map(cell).collect()));
        }
        text += &aligned(&table);
        if !(all_rows && all_cols) {
            text += "(only this part of the board is shown)\n";
        }
        text
    }

    fn descriptions(&self, things: &Frame) -> String {
        let first = self.recording.count_from;
        let place = |row: i64, col: i64| format!("row {}, column {}", row + first, col + first);
        let mut text = String::new();
        for &(row, col, heading) in &things.robots {
            let heading = heading.map(|heading| HEADINGS[usize::from(heading)]);
            let facing = heading.map_or(String::new(), |name| format!(", facing {name}"));
            text += &format!("Robot at {}{facing}\n", place(row, col));
        }
        for (row, col, faces) in &things.dice {
            let [up, south, east, west, north, down] = faces.each_ref().map(|face| harmless(face));
            text += &format!(
                "Die at {}: top {up}, north {north}, east {east}, south {south}, west {west}, \
                 bottom {down}\n",
                place(*row, *col)
            );
        }
        for &[from_row, from_col, row, col] in &things.lines {
            text += &format!(
                "Line from {} to {}\n",
                place(from_row, from_col),
                place(row, col)
            );
        }
        if things.things_left_out > 0 {
            text += &format!("(things left out: {})\n", grouped(things.things_left_out));
        }
        text
    }
}

/// At most `most` numbers round `focus`, from the span of `numbers`, and whether that is all of it.
fn window(numbers: impl Iterator<Item = i64>, focus: i64, most: i64) -> (Range<i64>, bool) {
    let widen = |(low, high): (i64, i64), number: i64| (low.min(number), high.max(number));
    let (low, high) = numbers.fold((focus, focus), widen);
    let start = (focus - most / 2).min(high + 1 - most).max(low);
    (start..(start + most).min(high + 1), high - low < most)
}

/// Labelled rows, with each cell centred in a column of the same width.
fn aligned(table: &[(&str, Vec<Cow<str>>)]) -> String {
    // Most cells are one letter, and looking up a width is slow.
    let width = |text: &str| {
        if text.is_ascii() {
            text.len()
        } else {
            text.width()
        }
    };
    let margin = table.iter().map(|row| row.0.len()).max().unwrap_or(0);
    let cells = table.iter().flat_map(|row| &row.1);
    let widest = cells.map(|cell| width(cell)).max().unwrap_or(0);
    let spaces = " ".repeat(widest + 1);
    let mut text = String::new();
    for (label, cells) in table {
        let mut line = format!("{label:>margin$}");
        for cell in cells {
            let spare = widest - width(cell);
            line.extend([&spaces[..=spare.div_ceil(2)], cell, &spaces[..spare / 2]]);
        }
        text.extend([line.trim_end(), "\n"]);
    }
    text
}
