// How long to wait before connecting again.

/** Someone in a game is back within a second of the server. The rest leave them that head start. */
const WAITS_MS = {
  pressing: { first: 300, longest: 1000 },
  browsing: { first: 3000, longest: 12_000 },
};
const GROWTH = 1.6;

/**
 * @param {number} failures How many attempts have failed since the last greeting.
 * @param {boolean} isPressing
 */
export function backoffMs(failures, isPressing) {
  const { first, longest } = WAITS_MS[isPressing ? "pressing" : "browsing"];
  const limit = Math.min(longest, first * GROWTH ** failures);
  // The jitter keeps a restarted server's visitors from all coming back at once.
  return (limit * (1 + 2 * Math.random())) / 3;
}
