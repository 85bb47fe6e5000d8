//! One trial: generate an input, ask the reference for its answer, and judge the solution on it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::record::Record;
use crate::judge::{self, Case, Execution, Exit, Judgement, Launch, Limits, Runner};
use crate::workspace::Problem;

/// How `common::stress` says that its choices give no input.
const REJECTED: Exit = Exit::Status(75);
const INPUT_LINES: usize = 8;

pub enum Generator {
    /// The program built from `stress.rs`, which records its choices.
    Recording(Launch),
    /// Any command. It is given the seed, and its inputs cannot be shrunk.
    Command(Launch),
}

pub struct Input {
    pub text: Vec<u8>,
    pub record: Option<Record>,
}

pub struct Failure {
    pub input: Vec<u8>,
    /// The reference's output.
    pub expected: Vec<u8>,
    pub judgement: Judgement,
}

pub struct Trial<'a> {
    pub runner: Runner,
    pub problem: &'a Problem,
    pub generator: Generator,
    pub reference: Launch,
    pub solution: Launch,
}

impl Trial<'_> {
    /// The input of `seed`, unless the generator rejects it.
    pub(super) fn generate(&mut self, seed: u64) -> Result<Option<Input>> {
        match &self.generator {
            Generator::Recording(_) => self.run_generator(&["generate", &seed.to_string()], None),
            Generator::Command(_) => self.run_generator(&[&seed.to_string()], None),
        }
    }

    /// The input of these choices, unless the generator rejects it.
    pub(super) fn replay(&mut self, values: &[u64]) -> Result<Option<Input>> {
        let script = self.runner.fresh_scratch("choices");
        let values: Vec<String> = values.iter().map(u64::to_string).collect();
        fs::write(&script, values.join(" "))?;
        self.run_generator(&["replay"], Some(&script))
    }

    fn run_generator(&mut self, args: &[&str], stdin: Option<&Path>) -> Result<Option<Input>> {
        let (mut launch, record_path) = match &self.generator {
            Generator::Recording(launch) => {
                (launch.clone(), Some(self.runner.fresh_scratch("record")))
            }
            Generator::Command(launch) => (launch.clone(), None),
        };
        launch.args.extend(args.iter().map(|&arg| arg.to_owned()));
        launch
            .args
            .extend(record_path.iter().map(|path| path.display().to_string()));
        let output = self.runner.fresh_scratch("generated");
        let execution = self.runner.run(&launch, stdin, &output)?;
        if record_path.is_some() && execution.ending.exit == REJECTED {
            return Ok(None);
        }
        if !execution.ending.is_clean() {
            bail!(
                "the generator failed: {}",
                explain(&execution, &launch.limits)
            );
        }
        let read_record = |path: PathBuf| {
            let record = fs::read_to_string(path)
                .ok()
                .and_then(|text| Record::parse(&text));
            record.context("stress.rs left no record of its choices; its `main` must call `common::stress::main`")
        };
        Ok(Some(Input {
            text: read_clean(&output)?,
            record: record_path.map(read_record).transpose()?,
        }))
    }

    /// How the solution fails on `input` under `limits`, if it does.
    pub(super) fn judge(&mut self, input: &[u8], limits: Limits) -> Result<Option<Failure>> {
        let [input_path, answer] = ["case.in", "case.out"].map(|n| self.runner.fresh_scratch(n));
        fs::write(&input_path, input)?;
        let execution = self
            .runner
            .run(&self.reference, Some(&input_path), &answer)?;
        if !execution.ending.is_clean() {
            bail!(
                "the reference failed: {}\nits input was:\n  {}",
                explain(&execution, &self.reference.limits),
                judge::head(&input_path, INPUT_LINES)?.join("\n  ")
            );
        }
        let case = Case {
            name: String::new(),
            input: input_path,
            expected: Some(answer.clone()),
        };
        let solution = Launch {
            limits,
            ..self.solution.clone()
        };
        let judgement = judge::judge_case(&mut self.runner, self.problem, &solution, &case)?;
        if !judgement.verdict.is_failure() {
            return Ok(None);
        }
        Ok(Some(Failure {
            input: input.to_vec(),
            expected: read_clean(&answer)?,
            judgement,
        }))
    }
}

fn read_clean(path: &Path) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    judge::clean(fs::File::open(path)?, &mut text)?;
    Ok(text)
}

fn explain(execution: &Execution, limits: &Limits) -> String {
    let mut lines = vec![judge::describe_ending(&execution.ending, limits)];
    lines.extend(judge::stderr_lines(execution));
    lines.join("\n  ")
}
