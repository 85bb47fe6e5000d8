//! Changes to the libraries that rustc proposes or calls for.

use std::ops::Range;

use cargo_metadata::diagnostic::{Applicability, Diagnostic};

use super::report::Reporter;
use super::rustc::range_of;
use super::{Checker, Outcome};
use crate::bundle::cargo::SOLUTION;
use crate::bundle::relocate::ALLOW_WARNINGS;

/// Bytes of the bundle, and what takes their place.
type Edit = (Range<usize>, String);

impl Checker<'_> {
    /// In order, and not overlapping. What overlaps is left for the next round.
    pub(super) fn mends(&self, outcome: &Outcome, reporter: Reporter) -> Vec<Edit> {
        let is_migration = |lint: &&Diagnostic| {
            let step = outcome.run.steps.iter().find(|step| step.has_lint(lint));
            step.zip(reporter.origin(lint))
                .is_some_and(|(step, mark)| self.is_migrating(mark.krate, step))
        };
        let migrations = outcome
            .lints
            .iter()
            .flatten()
            .filter(is_migration)
            .map(suggestion);
        let errors = outcome.errors.iter().filter(|_| outcome.run.is_for_judge);
        let excuses = errors.filter_map(|error| Some(vec![excuse(error, reporter)?]));
        let is_in_library = |(range, _): &Edit| {
            reporter
                .printed
                .origin(range.start)
                .is_some_and(|mark| mark.krate != SOLUTION)
        };
        let mut edits: Vec<Edit> = Vec::new();
        for change in migrations.chain(excuses) {
            let clashes = |(new, _): &Edit| {
                edits
                    .iter()
                    .any(|(old, _)| new.start <= old.end && old.start <= new.end)
            };
            if !change.iter().any(clashes) && change.iter().all(is_in_library) {
                edits.extend(change);
            }
        }
        edits.sort_by_key(|(range, _)| (range.start, range.end));
        edits
    }
}

/// The first change that a lint is sure of.
fn suggestion(lint: &Diagnostic) -> Vec<Edit> {
    let edits_of = |child: &Diagnostic| -> Vec<Edit> {
        let spans = child.spans.iter();
        spans
            .filter(|span| span.suggestion_applicability == Some(Applicability::MachineApplicable))
            .filter_map(|span| Some((range_of(span)?, span.suggested_replacement.clone()?)))
            .collect()
    };
    lint.children
        .iter()
        .map(edits_of)
        .find(|edits| !edits.is_empty())
        .unwrap_or_default()
}

/// Allows a lint that stops a library. Cargo holds other people's crates to no lints, and yours to
/// those of their own edition only.
fn excuse(error: &Diagnostic, reporter: Reporter) -> Option<Edit> {
    let lint = &error
        .code
        .as_ref()
        .filter(|code| !code.code.starts_with('E'))?
        .code;
    let krate = reporter.origin(error)?.krate;
    let text = |range: &Range<usize>| &reporter.printed.text[range.clone()];
    let mut pieces = reporter.printed.pieces();
    let (_, list) = pieces
        .find(|(mark, range)| mark.krate == krate && text(range).starts_with(ALLOW_WARNINGS))?;
    let at = list.start + ALLOW_WARNINGS.len();
    (!text(&list).contains(lint)).then(|| (at..at, format!(", {lint}")))
}
