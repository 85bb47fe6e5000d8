//! Step 6, check: rustc alone compiles the bundle, and finds what an edition changes in it.

mod editions;
mod report;
mod rustc;

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::Result;
use cargo_metadata::diagnostic::{Applicability, Diagnostic};

pub use editions::Editions;
pub use rustc::{Rustc, is_error};

use super::cargo::{CrateId, SOLUTION};
use super::load::Program;
use super::print::Printed;
use super::refuse;
use super::relocate::ALLOW_WARNINGS;
use crate::workspace::Edition;
use editions::{STEPS, Step, concerns_drop_order};
use report::Reporter;
use rustc::range_of;

/// Each round mends one edition's step, or what an earlier mend uncovered.
const MAX_ROUNDS: usize = 8;

pub struct Checker<'a> {
    pub program: &'a Program,
    /// The crates in the bundle, the solution among them.
    pub crates: Vec<CrateId>,
    pub editions: &'a Editions,
    /// `None` leaves only the runs that carry a library to a later edition.
    pub judge_rustc: Option<&'a Rustc>,
    pub local_rustc: &'a Rustc,
    pub needs_linking: bool,
    /// Whether the user's own code in the bundle implements `Drop`.
    pub has_own_destructors: bool,
}

pub struct Checked {
    pub printed: Printed,
    /// Why it does not compile under the main edition.
    pub errors: Option<String>,
    pub warnings: Vec<String>,
    /// A library may be calling `.into_iter()` on an array under an edition before its own.
    pub suspects_arrays: bool,
}

impl Checked {
    pub fn unchecked(printed: Printed) -> Self {
        Self {
            printed,
            errors: None,
            warnings: Vec::new(),
            suspects_arrays: false,
        }
    }
}

/// One run of rustc.
struct Run<'a> {
    rustc: &'a Rustc,
    edition: Edition,
    /// The judge may compile the bundle like this.
    is_for_judge: bool,
    /// The steps whose lints are on.
    steps: Vec<&'static Step>,
}

struct Outcome<'a> {
    run: &'a Run<'a>,
    errors: Vec<Diagnostic>,
    /// `None` if not even the older crates compiled.
    lints: Option<Vec<Diagnostic>>,
}

type Edit = (Range<usize>, String);

impl Checker<'_> {
    pub fn check(&self, mut printed: Printed) -> Result<Checked> {
        let runs = self.runs();
        let mut round = 0;
        loop {
            let outcomes = self.run_all(&runs, &printed)?;
            let reporter = Reporter {
                program: self.program,
                printed: &printed,
            };
            let mut edits = outcomes.iter().map(|outcome| self.mends(outcome, reporter));
            round += 1;
            match edits
                .find(|edits| !edits.is_empty())
                .filter(|_| round < MAX_ROUNDS)
            {
                Some(edits) => edits
                    .into_iter()
                    .rev()
                    .for_each(|(range, text)| printed.replace(range, &text)),
                None => return self.conclude(&outcomes, reporter),
            }
        }
    }

    fn edition_of(&self, krate: CrateId) -> Edition {
        self.program.crates[krate].edition
    }

    /// The judge's editions under which `step` changes the meaning of `krate`.
    fn affected(&self, krate: CrateId, step: &Step) -> Vec<Edition> {
        let all = self.editions.all.iter().copied();
        all.filter(|&edition| step.parts(self.edition_of(krate), edition))
            .collect()
    }

    /// Whether `krate` is a library that must take `step` forward.
    fn is_migrating(&self, krate: CrateId, step: &Step) -> bool {
        krate != SOLUTION
            && self.edition_of(krate) < step.to
            && !self.affected(krate, step).is_empty()
    }

    fn runs(&self) -> Vec<Run<'_>> {
        let for_judge = |rustc| {
            self.editions.all.iter().map(move |&edition| Run {
                rustc,
                edition,
                is_for_judge: true,
                steps: Vec::new(),
            })
        };
        let mut runs: Vec<_> = self.judge_rustc.into_iter().flat_map(for_judge).collect();
        for step in STEPS {
            let is_watched = |&krate: &CrateId| {
                let may_differ =
                    !step.meaning_lints.is_empty() && !self.affected(krate, step).is_empty();
                self.is_migrating(krate, step) || (may_differ && self.judge_rustc.is_some())
            };
            if !self.crates.iter().any(is_watched) {
                continue;
            }
            // The judge's compiler may be older than edition 2024 and its lints.
            let knows_lints = |run: &Run| step.to < Edition::E2024 || run.rustc == self.local_rustc;
            match runs
                .iter_mut()
                .find(|run| run.edition == step.from && knows_lints(run))
            {
                Some(run) => run.steps.push(step),
                None => runs.push(Run {
                    rustc: self.local_rustc,
                    edition: step.from,
                    is_for_judge: false,
                    steps: vec![step],
                }),
            }
        }
        runs.sort_by_key(|run| run.edition);
        runs
    }

    fn run_all<'r>(&self, runs: &'r [Run], printed: &Printed) -> Result<Vec<Outcome<'r>>> {
        let (text, needs_linking) = (&printed.text, self.needs_linking);
        let results: Vec<_> = std::thread::scope(|scope| {
            let start = |run: &'r Run| {
                scope.spawn(move || run.compile(text, needs_linking && run.is_for_judge, &[]))
            };
            let threads: Vec<_> = runs.iter().map(start).collect();
            threads.into_iter().map(super::joined).collect()
        });
        let mut outcomes = Vec::new();
        for (run, result) in runs.iter().zip(results) {
            let (errors, mut lints) = split_errors(result?);
            let mut has_lints = errors.is_empty();
            // Newer code need not compile under this edition, and errors keep lints from running.
            if let Some(older) = self.older_crates_alone(printed, run).filter(|_| !has_lints) {
                let (errors, older_lints) =
                    split_errors(run.compile(&older, false, &["--crate-type=lib"])?);
                (has_lints, lints) = (errors.is_empty(), older_lints);
            }
            let is_lexical = run.edition == Edition::E2015;
            outcomes.push(Outcome {
                run,
                errors,
                lints: (has_lints || is_lexical).then_some(lints),
            });
        }
        Ok(outcomes)
    }

    /// The text with all blanked out but the migrating libraries and what they need.
    fn older_crates_alone(&self, printed: &Printed, run: &Run) -> Option<String> {
        let is_migrating =
            |&krate: &CrateId| run.steps.iter().any(|step| self.is_migrating(krate, step));
        let mut pending: Vec<_> = self.crates.iter().copied().filter(is_migrating).collect();
        let mut needed = BTreeSet::new();
        while let Some(krate) = pending.pop() {
            if needed.insert(krate) {
                pending.extend(
                    self.program.crates[krate]
                        .dependencies
                        .iter()
                        .map(|&(_, id)| id),
                );
            }
        }
        let pieces = printed
            .pieces()
            .map(|(mark, range)| match needed.contains(&mark.krate) {
                true => printed.text[range].to_owned(),
                false => " ".repeat(range.len()),
            });
        (!needed.is_empty()).then(|| pieces.collect())
    }

    /// Changes to the libraries that rustc proposes or calls for, in order and not overlapping.
    fn mends(&self, outcome: &Outcome, reporter: Reporter) -> Vec<Edit> {
        let mut groups: Vec<Vec<Edit>> = Vec::new();
        for lint in outcome.lints.iter().flatten() {
            let is_wanted = |step: &&Step| {
                step.has_lint(lint)
                    && reporter
                        .origin(lint)
                        .is_some_and(|mark| self.is_migrating(mark.krate, step))
            };
            groups.extend(
                outcome
                    .run
                    .steps
                    .iter()
                    .any(is_wanted)
                    .then(|| suggestion(lint)),
            );
        }
        // Cargo holds other people's crates to no lints, and a library to its own edition's only.
        for error in outcome.errors.iter().filter(|_| outcome.run.is_for_judge) {
            let lint = error
                .code
                .as_ref()
                .filter(|code| !code.code.starts_with('E'));
            if let (Some(lint), Some(mark)) = (
                lint,
                reporter.origin(error).filter(|mark| mark.krate != SOLUTION),
            ) {
                let pieces = reporter
                    .printed
                    .pieces()
                    .filter(|(first, _)| first.krate == mark.krate);
                let mut ranges = pieces.map(|(_, range)| range);
                let list = ranges
                    .find(|range| reporter.printed.text[range.clone()].starts_with(ALLOW_WARNINGS));
                let list =
                    list.filter(|range| !reporter.printed.text[range.clone()].contains(&lint.code));
                let at = list.map(|range| range.start + ALLOW_WARNINGS.len());
                groups.extend(at.map(|at| vec![(at..at, format!(", {}", lint.code))]));
            }
        }
        let mut edits: Vec<Edit> = Vec::new();
        for group in groups {
            let clashes = |(new, _): &Edit| {
                edits
                    .iter()
                    .any(|(old, _)| new.start <= old.end && old.start <= new.end)
            };
            let is_in_library = |(range, _): &Edit| {
                reporter
                    .printed
                    .origin(range.start)
                    .is_some_and(|mark| mark.krate != SOLUTION)
            };
            if !group.iter().any(clashes) && group.iter().all(is_in_library) {
                edits.extend(group);
            }
        }
        edits.sort_by_key(|(range, _)| (range.start, range.end));
        edits
    }

    fn conclude(&self, outcomes: &[Outcome], reporter: Reporter) -> Result<Checked> {
        let mut checked = Checked::unchecked(reporter.printed.clone());
        let is_newer_library =
            |krate: CrateId| krate != SOLUTION && self.edition_of(krate) >= Edition::E2021;
        let mut differences = Vec::new();
        for Outcome { run, errors, lints } in outcomes {
            let is_array_lint = |lint: &&Diagnostic| {
                lint.code
                    .as_ref()
                    .is_some_and(|code| code.code == "array_into_iter")
            };
            let suspects = errors
                .iter()
                .chain(lints.iter().flatten().filter(is_array_lint));
            checked.suspects_arrays |= run.edition < Edition::E2021
                && suspects
                    .filter_map(|suspect| reporter.origin(suspect))
                    .any(|mark| is_newer_library(mark.krate));
            match errors.first() {
                Some(_) if run.is_for_judge && run.edition == self.editions.main => checked.errors = Some(reporter.in_full(errors)),
                Some(first) if run.is_for_judge => checked.warnings.push(format!(
                    "the bundle does not compile under edition {}, which the judge may use: {}",
                    run.edition,
                    reporter.one_line(first)
                )),
                Some(first) if lints.is_none() || self.is_watching_newer_code(run) => checked.warnings.push(format!(
                    "the bundle does not compile under edition {}, so nothing has checked that it behaves \
                     alike under the editions before and after {}: {}",
                    run.edition,
                    run.steps[0].to,
                    reporter.one_line(first)
                )),
                _ => {}
            }
            for lint in lints
                .iter()
                .flatten()
                .filter(|_| self.judge_rustc.is_some())
            {
                let step = run.steps.iter().find(|step| step.has_meaning_lint(lint));
                if let (Some(step), Some(mark)) = (step, reporter.origin(lint)) {
                    // These lints take any type parameter to have a destructor that can be observed.
                    let is_guess =
                        concerns_drop_order(lint) && !self.program.crates[mark.krate].is_local;
                    if !is_guess || self.has_own_destructors {
                        differences.push((
                            mark.krate,
                            self.affected(mark.krate, step),
                            reporter.one_line(lint),
                            is_guess,
                        ));
                    }
                }
            }
        }
        if checked.errors.is_some() {
            return Ok(checked);
        }
        for (krate, editions, place, is_guess) in differences
            .into_iter()
            .filter(|(_, editions, ..)| !editions.is_empty())
        {
            let names: Vec<_> = editions.iter().map(Edition::to_string).collect();
            let message = format!(
                "`{}` is written for edition {}, and behaves otherwise under edition {}: {place}",
                self.program.crates[krate].name,
                self.edition_of(krate),
                names.join(" and edition "),
            );
            if editions.contains(&self.editions.main) && !checked.suspects_arrays && !is_guess {
                refuse!(
                    "{message}\nwrite that so that it means the same in both (`cargo fix --edition` shows how)"
                );
            }
            checked.warnings.push(message);
        }
        Ok(checked)
    }

    /// Whether the run is also meant to find differences in code that is not being migrated.
    fn is_watching_newer_code(&self, run: &Run) -> bool {
        let is_watched = |step: &&Step| {
            let is_affected = |&krate: &CrateId| {
                !self.is_migrating(krate, step) && !self.affected(krate, step).is_empty()
            };
            !step.meaning_lints.is_empty() && self.crates.iter().any(is_affected)
        };
        self.judge_rustc.is_some() && run.steps.iter().any(is_watched)
    }
}

impl Run<'_> {
    fn compile(&self, text: &str, links: bool, more: &[&str]) -> Result<Vec<Diagnostic>> {
        let lints = self
            .steps
            .iter()
            .flat_map(|step| step.meaning_lints.iter().chain(step.syntax_lints));
        let mut options: Vec<_> = lints.map(|lint| format!("--force-warn={lint}")).collect();
        options.extend((!links).then(|| "--emit=metadata".into()));
        options.extend(more.iter().map(ToString::to_string));
        self.rustc.run(text, self.edition, &options, None)
    }
}

/// The errors, and the rest.
fn split_errors(diagnostics: Vec<Diagnostic>) -> (Vec<Diagnostic>, Vec<Diagnostic>) {
    let is_summary =
        |said: &Diagnostic| said.spans.is_empty() && said.message.starts_with("aborting due to");
    diagnostics
        .into_iter()
        .filter(|said| !is_summary(said))
        .partition(is_error)
}

/// The first change that a lint is sure of.
fn suggestion(lint: &Diagnostic) -> Vec<Edit> {
    let edits_of = |child: &Diagnostic| {
        let sure = child
            .spans
            .iter()
            .filter(|span| span.suggestion_applicability == Some(Applicability::MachineApplicable));
        sure.filter_map(|span| Some((range_of(span)?, span.suggested_replacement.clone()?)))
            .collect::<Vec<_>>()
    };
    lint.children
        .iter()
        .map(edits_of)
        .find(|edits| !edits.is_empty())
        .unwrap_or_default()
}
