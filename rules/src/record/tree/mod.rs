//! A game with its variations, comments, labels and set-up stones.

mod builder;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub(super) use self::builder::{Bookmark, MAX_TEXT_BYTES, TreeBuilder};
use super::Record;
use crate::{Move, Point, Setup, Size};

/// A tree in which every stone is placed on a free point. Variations are not held to a rule, since
/// studies show forbidden moves too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    nodes: Vec<Node>,
    /// The size and the moves of the record that it was read with.
    game: (Size, Vec<Move>),
}

/// A position in a tree: the root, or one that a move or a set-up leads to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, ts_rs::TS))]
#[cfg_attr(feature = "schema", ts(optional_fields))]
#[non_exhaustive]
pub struct Node {
    /// The index of its parent, unless that is the node just before it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent: Option<u32>,
    /// The move that leads here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Move>,
    /// In place of a move, all the stones that are now on the board.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub setup: Option<Box<Setup>>,
    /// Plain text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
    /// Short texts that are shown on the board.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub labels: Option<BTreeMap<Point, String>>,
}

impl Tree {
    /// Depth first from the root, which is the first. A node's first child is its main line.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The same, to keep.
    pub fn into_nodes(self) -> Vec<Node> {
        self.nodes
    }

    /// The set-up from which the main line's first move is made.
    pub fn start(&self) -> Option<&Setup> {
        let before_moves = main_line(&self.nodes).take_while(|node| node.at.is_none());
        before_moves.last()?.setup.as_deref()
    }

    /// None for a single line of plain moves.
    pub(super) fn new(nodes: Vec<Node>) -> Option<Self> {
        let is_plain = |node: &Node| {
            let at = node.at;
            *node
                == Node {
                    at,
                    ..Node::default()
                }
        };
        let game = Default::default();
        (!nodes.iter().all(is_plain)).then_some(Self { nodes, game })
    }

    pub(super) fn belonging_to(self, record: &Record) -> Self {
        let game = (record.variant.size(), record.moves.clone());
        Self { game, ..self }
    }

    pub(super) fn is_of(&self, record: &Record) -> bool {
        self.game.0 == record.variant.size() && self.game.1 == record.moves
    }
}

fn main_line(nodes: &[Node]) -> impl Iterator<Item = &Node> {
    nodes.iter().take_while(|node| node.parent.is_none())
}
