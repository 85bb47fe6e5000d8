//! The source files of a program: their text, their tokens, and places in them.

use std::collections::HashSet;
use std::iter::Peekable;
use std::ops::{Index, Range};
use std::path::{Path, PathBuf};

use anyhow::Result;
use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree, token_stream};

use super::{Kind, Name, Token};
use crate::bundle::refuse;

/// How deep brackets may nest in a file, and modules in a crate.
pub const MAX_DEPTH: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);

/// A range of bytes in a file. An empty one marks where something was added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub file: FileId,
    pub start: usize,
    pub end: usize,
}

impl Place {
    pub fn before(self) -> Self {
        Self {
            end: self.start,
            ..self
        }
    }

    pub fn after(self) -> Self {
        Self {
            start: self.end,
            ..self
        }
    }

    pub fn through(self, last: Self) -> Self {
        Self {
            end: last.end,
            ..self
        }
    }
}

pub struct SourceFile {
    pub path: PathBuf,
    /// The module that the file is, or is included in.
    pub module_path: String,
    /// As rustc sees it: no byte order mark, and LF for CRLF.
    pub text: String,
    /// Where each token and bracket is. Between them are only comments and white space.
    pub token_ranges: Vec<Range<usize>>,
    line_starts: Vec<usize>,
}

impl SourceFile {
    pub fn line_number(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    /// The line and the column, both from 1.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let line = self.line_number(offset);
        let before = &self.text[self.line_starts[line - 1]..offset];
        (line, before.chars().count() + 1)
    }

    pub fn line(&self, number: usize) -> &str {
        let rest = &self.text[self.line_starts[number - 1]..];
        rest.lines().next().unwrap_or_default()
    }
}

pub struct Sources {
    files: Vec<SourceFile>,
    /// Paths are shown from here, as Cargo shows them.
    pub root: PathBuf,
    spellings: HashSet<Name>,
}

impl Index<FileId> for Sources {
    type Output = SourceFile;

    fn index(&self, file: FileId) -> &SourceFile {
        &self.files[file.0 as usize]
    }
}

impl Sources {
    pub fn new(root: &Path) -> Self {
        Self {
            files: Vec::new(),
            root: root.to_owned(),
            spellings: HashSet::new(),
        }
    }

    /// Takes in a file, and returns all of it as one group in braces.
    pub fn add(&mut self, path: &Path, module_path: &str, text: &str) -> Result<Token> {
        let mut text = text.replace("\r\n", "\n");
        if text.starts_with("#!") && !text[2..].trim_start().starts_with(['[', '/']) {
            text.replace_range(..2, "//");
        }
        let file = FileId(self.files.len() as u32);
        let mut lexer = Lexer {
            text: &text,
            file,
            spellings: &mut self.spellings,
            token_ranges: Vec::new(),
        };
        let tokens = match text.parse::<TokenStream>() {
            Ok(stream) => lexer.convert(stream, 0),
            Err(error) => Err((error.span().byte_range().start, "this is not Rust".into())),
        };
        proc_macro2::extra::invalidate_current_thread_spans();
        let whole = Place {
            file,
            start: 0,
            end: text.len(),
        };
        let newlines = text.match_indices('\n').map(|(at, _)| at + 1);
        self.files.push(SourceFile {
            path: path.to_owned(),
            module_path: module_path.to_owned(),
            token_ranges: lexer.token_ranges,
            line_starts: [0].into_iter().chain(newlines).collect(),
            text,
        });
        match tokens {
            Ok(tokens) => Ok(Token::group("{", tokens, whole)),
            Err((start, cause)) => refuse!("{}: {cause}", self.describe(Place { start, ..whole })),
        }
    }

    /// Whether any file has a token spelled `text`.
    pub fn spells(&self, text: &str) -> bool {
        self.spellings.contains(text)
    }

    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.files.iter().map(|file| file.path.clone())
    }

    pub fn shown_path(&self, file: FileId) -> &Path {
        let path = &self[file].path;
        path.strip_prefix(&self.root).unwrap_or(path)
    }

    /// `path:line:column`
    pub fn describe(&self, place: Place) -> String {
        let (line, column) = self[place.file].position(place.start);
        format!("{}:{line}:{column}", self.shown_path(place.file).display())
    }
}

struct Lexer<'a> {
    text: &'a str,
    file: FileId,
    spellings: &'a mut HashSet<Name>,
    token_ranges: Vec<Range<usize>>,
}

/// An offset, and what is wrong there.
type LexResult<T> = Result<T, (usize, String)>;

impl Lexer<'_> {
    fn convert(&mut self, stream: TokenStream, depth: usize) -> LexResult<Vec<Token>> {
        let mut trees = stream.into_iter().peekable();
        let mut tokens = Vec::new();
        while let Some(tree) = trees.next() {
            let range = tree.span().byte_range();
            tokens.push(match tree {
                TokenTree::Ident(_) => self.leaf(Kind::Word, range),
                TokenTree::Literal(_) => self.leaf(Kind::Literal, range),
                TokenTree::Punct(punct) if punct.as_char() == '#' && range.len() > 1 => {
                    self.doc_comment(range, &mut trees)
                }
                TokenTree::Punct(punct) => self.punctuation(&punct, &mut trees),
                TokenTree::Group(group) if depth < MAX_DEPTH => {
                    let (delimiter, stream) = (group.delimiter(), group.stream());
                    // With no other owner, the stream gives up its tokens instead of copies.
                    drop(group);
                    let opener = range.start..range.start + 1;
                    let mut token = self.leaf(Kind::Group, opener);
                    debug_assert_ne!(delimiter, Delimiter::None);
                    token.inner = self.convert(stream, depth + 1)?;
                    token.place.end = range.end;
                    self.token_ranges.push(range.end - 1..range.end);
                    token
                }
                TokenTree::Group(_) => {
                    let cause = format!("brackets nest more than {MAX_DEPTH} deep; flatten them");
                    return Err((range.start, cause));
                }
            });
        }
        tokens.shrink_to_fit();
        Ok(tokens)
    }

    fn punctuation(&mut self, punct: &proc_macro2::Punct, rest: &mut Trees) -> Token {
        let range = punct.span().byte_range();
        let joint = punct.spacing() == Spacing::Joint;
        let kind = match (punct.as_char(), rest.peek()) {
            ('\'', Some(TokenTree::Ident(_))) => Kind::Lifetime,
            ('$', Some(TokenTree::Ident(_))) => Kind::Metavariable,
            (first, Some(TokenTree::Punct(second)))
                if joint
                    && matches!(
                        (first, second.as_char()),
                        (':', ':') | ('-' | '=', '>') | ('.', '.')
                    ) =>
            {
                Kind::Punct
            }
            _ => return self.leaf(Kind::Punct, range),
        };
        let second = rest.next().map_or_else(Span::call_site, |tree| tree.span());
        let second = second.byte_range();
        let mut token = self.leaf(kind, range.start..second.end);
        if range.end < second.start {
            token.text = format!("${}", &self.text[second]).into();
        }
        token
    }

    /// The lexer spells a doc comment as `#[doc = "..."]`, each token with the comment's span.
    fn doc_comment(&mut self, range: Range<usize>, rest: &mut Trees) -> Token {
        let place = self.place(range.clone());
        let mut token = Token::new(Kind::Doc, &self.text[range], place);
        let literal = rest.find_map(|tree| match tree {
            TokenTree::Group(group) => group.stream().into_iter().last(),
            _ => None,
        });
        let literal = literal.map(|tree| Token::new(Kind::Literal, &tree.to_string(), place));
        token.inner.extend(literal);
        token
    }

    fn leaf(&mut self, kind: Kind, range: Range<usize>) -> Token {
        let spelling = &self.text[range.clone()];
        let text = self.spellings.get(spelling).cloned().unwrap_or_else(|| {
            let text = Name::from(spelling);
            self.spellings.insert(text.clone());
            text
        });
        Token {
            kind,
            text,
            inner: Vec::new(),
            place: self.place(range),
        }
    }

    fn place(&mut self, range: Range<usize>) -> Place {
        self.token_ranges.push(range.clone());
        Place {
            file: self.file,
            start: range.start,
            end: range.end,
        }
    }
}

type Trees = Peekable<token_stream::IntoIter>;
