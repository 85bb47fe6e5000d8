//! A server on loopback that answers as it is told to, well or badly, and keeps what it was asked.
//!
//! The replies' shapes follow what public clients of AOJ read: online-judge-tools for samples,
//! headers and raw files, and diesirae.nvim for case verdicts. None was recorded from the judge.

use std::collections::{HashMap, VecDeque};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

#[derive(Clone)]
pub enum Answer {
    Reply {
        status: u16,
        headers: String,
        body: Vec<u8>,
    },
    /// Closes without a word.
    HangUp,
    /// Closes halfway through the body.
    BreakOff(String),
    /// Says nothing until the client goes.
    Stall,
    /// Sends `chunk` again and again, with a pause after each.
    Endless { chunk: usize, pause: Duration },
}

impl Answer {
    pub fn status(status: u16, body: impl Into<Vec<u8>>) -> Self {
        Self::Reply {
            status,
            headers: String::new(),
            body: body.into(),
        }
    }

    pub fn text(body: impl Into<Vec<u8>>) -> Self {
        Self::status(200, body)
    }

    pub fn json(value: Value) -> Self {
        Self::text(value.to_string())
    }

    /// An error as AOJ words it.
    pub fn complaint(id: u32, message: &str) -> Self {
        Self::status(
            400,
            json!([{ "id": id, "code": "ERROR", "message": message }]).to_string(),
        )
    }

    pub fn with_header(mut self, header: &str) -> Self {
        if let Self::Reply { headers, .. } = &mut self {
            *headers += &format!("{header}\r\n");
        }
        self
    }

    fn send(&self, mut stream: &TcpStream) -> io::Result<()> {
        const START: &str = "HTTP/1.1 200 OK\r\nConnection: close\r\n";
        match self {
            Self::Reply {
                status,
                headers,
                body,
            } => {
                let length = body.len();
                write!(
                    stream,
                    "HTTP/1.1 {status} X\r\nConnection: close\r\n{headers}"
                )?;
                write!(stream, "Content-Length: {length}\r\n\r\n")?;
                stream.write_all(body)
            }
            Self::HangUp => Ok(()),
            Self::BreakOff(body) => {
                let half = &body[..body.len() / 2];
                write!(
                    stream,
                    "{START}Content-Length: {}\r\n\r\n{half}",
                    body.len()
                )
            }
            Self::Stall => io::copy(&mut stream, &mut io::sink()).map(drop),
            Self::Endless { chunk, pause } => {
                write!(stream, "{START}\r\n")?;
                loop {
                    stream.write_all(&vec![b' '; *chunk])?;
                    thread::sleep(*pause);
                }
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Seen {
    /// The method and the path, as in `GET /api/self`.
    pub route: String,
    pub cookie: Option<String>,
    pub body: String,
    pub time: Instant,
}

#[derive(Default)]
struct State {
    answers: HashMap<String, VecDeque<Answer>>,
    seen: Vec<Seen>,
}

pub struct Mock {
    pub url: String,
    state: Arc<Mutex<State>>,
}

impl Mock {
    /// A server that answers 404 to everything.
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let state = Arc::<Mutex<State>>::default();
        let shared = state.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let state = shared.clone();
                thread::spawn(move || serve(&stream, &state));
            }
        });
        Self { url, state }
    }

    pub fn on(&self, route: &str, answer: Answer) {
        self.in_turn(route, [answer]);
    }

    /// The last answer is given from then on.
    pub fn in_turn(&self, route: &str, answers: impl IntoIterator<Item = Answer>) {
        let mut state = self.state.lock().unwrap();
        state
            .answers
            .insert(route.to_owned(), answers.into_iter().collect());
    }

    /// The requests whose routes start with `start`.
    pub fn seen(&self, start: &str) -> Vec<Seen> {
        let mut seen = self.state.lock().unwrap().seen.clone();
        seen.retain(|request| request.route.starts_with(start));
        seen
    }

    /// Serves a problem of AOJ: two seconds, 256 MiB and one sample.
    pub fn aoj_problem(&self, id: &str, title: &str) {
        let html = format!("<H1>{title}</H1><p>Add them.</p>");
        self.on(
            &format!("GET /api/resources/descriptions/en/{id}"),
            Answer::json(json!({
                "language": "en", "html": html, "problem_id": id, "time_limit": 2, "memory_limit": 262144
            })),
        );
        self.on(
            &format!("GET /data/testcases/samples/{id}"),
            Answer::json(json!([{ "problemId": id, "serial": 1, "in": "1 2\n", "out": "3\n" }])),
        );
    }

    /// Serves a whole test set, under names that would leave any folder.
    pub fn aoj_test_set(&self, id: &str, cases: &[(&str, &str)]) {
        let mut headers = Vec::new();
        for (serial, &(input, output)) in (1..).zip(cases) {
            headers.push(json!({
                "serial": serial, "name": "../../outside", "inputSize": input.len(), "outputSize": output.len()
            }));
            let route = format!("GET /data/testcases/{id}/{serial}");
            self.on(&format!("{route}/in"), Answer::text(input));
            self.on(&format!("{route}/out"), Answer::text(output));
        }
        let header = Answer::json(json!({ "problemId": id, "headers": headers }));
        self.on(&format!("GET /data/testcases/{id}/header"), header);
    }
}

fn serve(stream: &TcpStream, state: &Mutex<State>) -> io::Result<()> {
    let mut reader = BufReader::new(stream);
    let lines = reader.by_ref().lines().map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let Some((route, _version)) = head.first().and_then(|line| line.rsplit_once(' ')) else {
        return Ok(());
    };
    let header = |name: &str| {
        let mut headers = head.iter().filter_map(|line| line.split_once(": "));
        Some(
            headers
                .find(|(key, _)| key.eq_ignore_ascii_case(name))?
                .1
                .to_owned(),
        )
    };
    let length = header("content-length").map_or(0, |length| length.parse().unwrap());
    let body = io::read_to_string(reader.take(length))?;

    let mut state = state.lock().unwrap();
    state.seen.push(Seen {
        route: route.to_owned(),
        cookie: header("cookie"),
        body,
        time: Instant::now(),
    });
    let answer = match state.answers.get_mut(route) {
        Some(answers) if answers.len() > 1 => answers.pop_front().unwrap(),
        Some(answers) => answers[0].clone(),
        None => Answer::status(404, "no such route"),
    };
    drop(state);
    answer.send(stream)
}
