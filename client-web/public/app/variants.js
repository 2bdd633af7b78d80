// Generated from the protocol crate; see protocol/tests/generated.rs.

export const RULES = /** @type {const} */ (["freestyle", "standard", "renju", "caro"]);
export const OPENINGS = /** @type {const} */ (["none", "pro", "long_pro", "swap", "swap2", "soosyrv8", "taraguchi10"]);
