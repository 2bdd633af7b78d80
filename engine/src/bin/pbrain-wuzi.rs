//! The engine on standard input and output, in the Gomocup protocol.

use std::io;

fn main() -> io::Result<()> {
    wuzi_engine::gomocup::serve_interruptibly(io::stdin(), io::stdout().lock())
}
