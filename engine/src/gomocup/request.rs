//! A command, with the lines that belong to it.

use std::io::{self, BufRead};

use super::wire;

/// The most lines of a list that are kept: more than the largest board has points.
const LONGEST_LIST: usize = 1_000;

pub(super) struct Request {
    /// In capitals, as all the rest.
    pub(super) command: String,
    pub(super) argument: String,
    pub(super) list: Vec<String>,
}

/// What follows a command's own line.
#[derive(Clone, Copy)]
enum Body {
    Nothing,
    FileName,
    /// Lines up to `DONE`.
    List,
}

impl Request {
    /// The next command. `None` at the end of the input, even in the middle of one.
    pub(super) fn read(input: &mut impl BufRead) -> io::Result<Option<Self>> {
        let Some(line) = wire::read_line(input)? else {
            return Ok(None);
        };
        let (command, argument) = wire::split(&line);
        let mut request = Self {
            command: command.to_owned(),
            argument: argument.to_owned(),
            list: Vec::new(),
        };
        match request.body() {
            Body::Nothing => Ok(Some(request)),
            Body::FileName => Ok(wire::read_line(input)?.map(|_| request)),
            Body::List => {
                while let Some(line) = wire::read_line(input)? {
                    match line.as_str() {
                        "DONE" => return Ok(Some(request)),
                        "END" => {
                            return Ok(Some(Self {
                                command: line,
                                ..request
                            }));
                        }
                        "" => {}
                        _ if request.list.len() < LONGEST_LIST => request.list.push(line),
                        _ => {}
                    }
                }
                Ok(None)
            }
        }
    }

    /// Whether it is one of Yixin-Board's commands for something that this engine does not have.
    pub(super) fn is_passed_over(&self) -> bool {
        passed_over(&self.command).is_some()
    }

    fn body(&self) -> Body {
        match self.command.as_str() {
            "BOARD" | "YXBOARD" | "SWAP2BOARD" | "YXBLOCK" | "YXBLOCKUNDO" | "YXSOOSORVSTEP2"
            | "YXSOOSORVSTEP3" | "YXSOOSORVSTEP4" | "YXSOOSORVSTEP5" | "YXSOOSORVSTEP6" => {
                Body::List
            }
            other => passed_over(other).unwrap_or(Body::Nothing),
        }
    }
}

/// By families, since newer boards add to each.
fn passed_over(command: &str) -> Option<Body> {
    let name = command.strip_prefix("YX")?;
    let starts = |families: &[&str]| families.iter().any(|family| name.starts_with(family));
    Some(match name {
        "BLOCKPATHRESET" | "DBCHECK" | "DBFIX" => Body::Nothing,
        _ if starts(&[
            "BLOCKPATH",
            "CLEARBEST",
            "DELETE",
            "EDIT",
            "QUERY",
            "SETBEST",
        ]) =>
        {
            Body::List
        }
        _ if starts(&[
            "DB",
            "HASHDUMP",
            "HASHLOAD",
            "LIBTODB",
            "SETDATABASE",
            "TXTTODB",
        ]) =>
        {
            Body::FileName
        }
        _ => Body::Nothing,
    })
}
