// How long to wait before connecting again.

/** Someone in a game is back within a second of the server. The rest leave them that head start. */
const WAITS_MS = {
  pressing: { first: 600, longest: 1000 },
  browsing: { first: 3000, longest: 12_000 },
};
const GROWTH = 1.6;

/** Behind a proxy, the next attempt may reach a better node. So many follow a failure promptly. */
export const PROMPT_RETRIES = 3;
const PROMPT_MS = 300;

/**
 * @param {number} failures How many attempts have failed since the last greeting.
 * @param {{ isPressing?: boolean, isOverloaded?: boolean }} situation
 */
export function backoffMs(failures, { isPressing = false, isOverloaded = false }) {
  // The first wait has spread the crowd out already, so these need not.
  const isPrompt = failures > 0 && failures <= PROMPT_RETRIES && !isOverloaded;
  const { first, longest } = WAITS_MS[isPressing && !isOverloaded ? "pressing" : "browsing"];
  const grown = first * GROWTH ** Math.max(0, failures - PROMPT_RETRIES);
  const limit = isPrompt ? PROMPT_MS : Math.min(longest, grown);
  // The jitter keeps a restarted server's visitors from all coming back at once.
  return (limit * (1 + 2 * Math.random())) / 3;
}

/**
 * Whether the server asks for less traffic, which a quick retry would only add to.
 * @param {{ code: string }} [refusal]
 */
export function isOverload(refusal) {
  return refusal?.code === "busy" || refusal?.code === "rate_limited";
}
