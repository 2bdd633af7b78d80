//! Which command does what.

use std::io::{self, Write};
use std::sync::Arc;

use super::brain::Brain;
use super::settings::LARGEST_HASH;
use super::{Reply, Request};
use crate::network::Network;
use crate::{Engine, Stop};

/// Answers `requests` until `END`.
pub(super) fn run(
    network: Arc<Network>,
    requests: impl IntoIterator<Item = io::Result<(Request, Stop)>>,
    mut output: impl Write,
) -> io::Result<()> {
    let mut brain = Brain::new(network);
    let mut say = |lines: &[String]| {
        lines
            .iter()
            .try_for_each(|line| writeln!(output, "{line}"))?;
        output.flush()
    };
    for next in requests {
        let (request, stop) = next?;
        if request.command == "END" {
            break;
        }
        let mut said = Ok(());
        let mut tell = |lines: &[String]| {
            if let Err(error) = say(lines) {
                said = Err(error);
                stop.stop();
            }
        };
        let reply = brain.timed(stop.clone(), |brain| answer(brain, &request, &mut tell));
        said?;
        say(&reply.unwrap_or_else(|refusal| vec![format!("ERROR {refusal}")]))?;
    }
    Ok(())
}

/// `tell` takes the lines that come before the reply.
fn answer(brain: &mut Brain, request: &Request, tell: &mut dyn FnMut(&[String])) -> Reply {
    let (argument, list) = (request.argument.as_str(), request.list.as_slice());
    let ok = |()| vec!["OK".to_owned()];
    let silence = |()| Vec::new();
    match request.command.as_str() {
        "" | "YXSTOP" => Ok(Vec::new()),
        "ABOUT" => {
            let version = env!("CARGO_PKG_VERSION");
            Ok(vec![format!(r#"name="Wuzi", version="{version}""#)])
        }
        "INFO" => {
            brain.inform(argument);
            Ok(Vec::new())
        }
        "START" => brain.start(argument).map(ok),
        "RECTSTART" => brain.start_rectangle(argument).map(ok),
        "RESTART" => brain.restart().map(ok),
        "BEGIN" => brain.think(tell),
        "TURN" => brain.turn(argument).and_then(|()| brain.think(tell)),
        "BOARD" => brain.stones()?.set(list).and_then(|()| brain.think(tell)),
        "PLAY" => brain.play(argument),
        "TAKEBACK" => brain.stones()?.take_back(argument).map(ok),
        "SWAP2BOARD" => brain.swap2_board(list, tell),

        "YXSHOWINFO" => {
            brain.settings.expect_yixin();
            Ok(vec![
                format!("MESSAGE INFO MAX_THREAD_NUM {}", Engine::MAX_THREADS),
                format!(
                    "MESSAGE INFO MAX_HASH_SIZE {}",
                    (LARGEST_HASH >> 10).ilog2()
                ),
            ])
        }
        "YXBOARD" => brain.stones()?.set(list).map(silence),
        "YXSHOWFORBID" => brain.forbidden(),
        "YXNBEST" => brain.best_lines(argument, tell),
        "YXHASHCLEAR" => {
            brain.engine.searcher.clear();
            Ok(Vec::new())
        }
        "YXBLOCK" => brain.block(list, true).map(silence),
        "YXBLOCKUNDO" => brain.block(list, false).map(silence),
        "YXBLOCKRESET" => {
            brain.blocked.clear();
            Ok(Vec::new())
        }
        "YXSWAP2STEP1" => brain.swap2_offer(),
        "YXSWAP2STEP2" | "YXSWAP2STEP3" => brain.swap2_answer(),
        "YXSOOSORVSTEP1" => brain.soosyrv_offer(),
        "YXSOOSORVSTEP2" => brain.soosyrv_first_swap(list),
        "YXSOOSORVSTEP3" => brain.soosyrv_fourth(list),
        "YXSOOSORVSTEP4" => brain.soosyrv_second_swap(argument, list),
        "YXSOOSORVSTEP5" => brain.soosyrv_fifths(argument, list),
        "YXSOOSORVSTEP6" => brain.soosyrv_keep(list),
        _ if request.is_passed_over() => Ok(Vec::new()),
        _ => Ok(vec!["UNKNOWN command".to_owned()]),
    }
}
