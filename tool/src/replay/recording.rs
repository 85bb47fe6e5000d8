//! The frames that `common::trace` writes, one JSON record a line.
//!
//! The page receives the same frames; `page/types.d.ts` mirrors these types.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

/// A workspace has its own copy of `common`, which may be older or newer than this tool.
const FORMAT: u32 = 1;

const BLANK_TEXTS: [&str; 8] = ["", ".", "false", "none", "empty", "free", "clean", "open"];
const WALL_TEXTS: [&str; 6] = ["#", "wall", "walls", "obstacle", "obstacles", "blocked"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Record {
    Format(u32),
    Datasets(u64),
    CountFrom(i64),
    CutShort(bool),
    /// The next entry of `looks`: a text and a height.
    Look(String, u32),
    /// The next entry of `captions`.
    Caption(String),
    Dataset {
        number: u64,
        steps: u64,
    },
    Frame(Frame),
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Recording {
    /// The datasets of the run, of which `datasets` may lack some.
    pub total_datasets: u64,
    /// The number that row 0 and column 0 are labelled with.
    pub count_from: i64,
    /// The solution went on after the last frame.
    pub cut_short: bool,
    /// What cells show. A cell with the id 2n shows `looks[n]`, of which the first is the absence of
    /// a cell. One with the id 2n + 1 shows the number that n is when [`unfolded`].
    pub looks: Vec<Look>,
    pub captions: Vec<String>,
    pub datasets: Vec<Dataset>,
}

#[derive(Serialize)]
pub struct Dataset {
    /// From 1.
    pub number: u64,
    /// The calls of `trace!` in it, of which `frames` may lack some.
    pub steps: u64,
    pub frames: Vec<Frame>,
}

/// A cell's text, the height of its pile, and how it is drawn.
#[derive(Serialize)]
pub struct Look(pub String, pub u32, pub Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    Blank,
    Wall,
    /// A name, which gets a symbol and a line in the legend.
    Word,
    /// Written in the cell as it is.
    Text,
}

impl Look {
    fn new(text: String, height: u32) -> Self {
        let is_among = |texts: &[&str]| texts.iter().any(|t| t.eq_ignore_ascii_case(text.trim()));
        let is_name = text.chars().all(|c| c.is_alphabetic() || c == '_');
        let kind = match text.chars().count() {
            _ if height > 0 => Kind::Text,
            _ if is_among(&BLANK_TEXTS) => Kind::Blank,
            _ if is_among(&WALL_TEXTS) => Kind::Wall,
            3.. if is_name => Kind::Word,
            _ => Kind::Text,
        };
        Self(text, height, kind)
    }
}

/// The top row, left column, height and width; whether it is a chess board; and whether the board
/// was too large to record.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub struct Shape(pub i64, pub i64, pub usize, pub usize, pub bool, pub bool);

#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Frame {
    /// Which call of `trace!` in its dataset, from 1.
    pub step: u64,
    /// An index of `captions`.
    pub caption: usize,
    #[serde(skip_serializing_if = "is_default")]
    pub milestone: bool,
    /// A new board, with no cells until `changes` fills it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<Shape>,
    /// See [`Frame::runs`].
    #[serde(skip_serializing_if = "is_default")]
    pub changes: String,
    /// The fields below are those of the frame before.
    #[serde(skip_serializing_if = "is_default")]
    pub same_things: bool,
    /// Row, column and heading, in quarter turns clockwise from north.
    #[serde(skip_serializing_if = "is_default")]
    pub robots: Vec<(i64, i64, Option<u8>)>,
    /// Row, column, and the faces up, front, right, left, back and down.
    #[serde(skip_serializing_if = "is_default")]
    pub dice: Vec<(i64, i64, [String; 6])>,
    /// From one row and column to another.
    #[serde(skip_serializing_if = "is_default")]
    pub lines: Vec<[i64; 4]>,
    #[serde(skip_serializing_if = "is_default")]
    pub marks: Vec<[i64; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    pub things_left_out: u64,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Frame {
    /// The runs of changed cells, in reading order, with the id of each.
    ///
    /// `changes` is numbers in base 26, in capitals but for the last digit. Half of a run's first
    /// number is its id less that of the run before, [`unfolded`]. If that number is odd, the cells
    /// skipped and the length follow. Otherwise the run is just the next cell.
    pub fn runs(&self) -> impl Iterator<Item = (Range<usize>, u32)> {
        let words = self
            .changes
            .as_bytes()
            .split_inclusive(u8::is_ascii_lowercase);
        let digit = |letter: &u8| u64::from(letter.to_ascii_lowercase() - b'a');
        let mut numbers = words.map(move |word| word.iter().map(digit).fold(0, |n, d| n * 26 + d));
        let (mut end, mut id) = (0, 0);
        std::iter::from_fn(move || {
            let first = numbers.next()?;
            let (skipped, length) = match first % 2 {
                0 => (0, 1),
                _ => (numbers.next()?, numbers.next()?),
            };
            let start = end + skipped as usize;
            (end, id) = (start + length as usize, id + unfolded(first / 2));
            Some((start..end, id as u32))
        })
    }
}

/// 0, 1, 2, 3, 4, ... become 0, -1, 1, -2, 2, ...
pub fn unfolded(number: u64) -> i64 {
    let half = number.div_ceil(2) as i64;
    if number % 2 == 1 { -half } else { half }
}

impl Recording {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let mut recording = Self::default();
        recording.looks.push(Look::new(String::new(), 0));
        // A program that is killed may leave half a line.
        let lines = bytes.split_inclusive(|&byte| byte == b'\n');
        for line in lines.filter(|line| line.ends_with(b"\n")) {
            recording.add(serde_json::from_slice(line)?)?;
        }
        recording.datasets.retain(|set| !set.frames.is_empty());
        Ok(recording)
    }

    fn add(&mut self, record: Record) -> Result<()> {
        match record {
            Record::Format(format) => ensure!(
                format == FORMAT,
                "this workspace's `common` writes format {format}, and this tool reads {FORMAT}; \
                 use the tool that came with the workspace"
            ),
            Record::Datasets(total) => self.total_datasets = total,
            Record::CountFrom(first) => self.count_from = first,
            Record::CutShort(cut) => self.cut_short = cut,
            Record::Look(text, height) => self.looks.push(Look::new(text, height)),
            Record::Caption(caption) => self.captions.push(caption),
            Record::Dataset { number, steps } => {
                self.total_datasets = self.total_datasets.max(number);
                let frames = Vec::new();
                self.datasets.push(Dataset {
                    number,
                    steps,
                    frames,
                });
            }
            Record::Frame(frame) => {
                let dataset = self.datasets.last_mut().context("a frame has no dataset")?;
                dataset.steps = dataset.steps.max(frame.step);
                dataset.frames.push(frame);
            }
        }
        Ok(())
    }

    /// What was left out, in a sentence or two.
    pub fn omissions(&self) -> Option<String> {
        let frames: u64 = (self.datasets.iter().map(|set| set.frames.len() as u64)).sum();
        let steps: u64 = self.datasets.iter().map(|set| set.steps).sum();
        let (datasets, total) = (self.datasets.len() as u64, self.total_datasets);
        let mut sentences = Vec::new();
        if frames < steps {
            let [left_out, steps] = [steps - frames, steps].map(grouped);
            sentences.push(format!("{left_out} of {steps} frames are left out."));
        }
        if datasets < total {
            let [left_out, total] = [total - datasets, total].map(grouped);
            sentences.push(format!("{left_out} of {total} datasets are left out."));
        }
        if self.cut_short {
            sentences.push("The run went on, and its last frames are left out.".to_owned());
        }
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }
}

/// With commas between the thousands.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: &str = "{\"format\":1}\n{\"dataset\":{\"number\":1,\"steps\":2000}}\n";

    #[test]
    fn half_a_line_is_dropped() {
        let text = format!("{START}{{\"frame\":{{\"step\":1}}}}\n{{\"frame\":{{\"st");
        let recording = Recording::parse(text.as_bytes()).unwrap();
        let omissions = recording.omissions().unwrap();
        assert_eq!(omissions, "1,999 of 2,000 frames are left out.");
    }

    #[test]
    fn another_format_is_refused() {
        let error = Recording::parse(b"{\"format\":2}\n").err().unwrap();
        assert!(error.to_string().contains("writes format 2"), "{error}");
    }
}
