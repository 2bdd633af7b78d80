// English: the phrases of slow games, notifications, finding people and sharing.

export default {
  // News
  "news.challenges": "Challenges",
  "news.results": "While you were away",
  "news.seeks": "Your offers of a slow game",

  // Notifications
  "push.ask": "Notify me",
  "push.switch": "Notifications of turns and challenges",
  "push.on": "This device will be told when a game needs you.",
  "push.refused": "The browser does not allow this site’s notifications.",
  "push.unable": "Notifications cannot reach this browser.",

  // Replies in advance
  "plan.tool": "Plan",
  "plan.theirs": "If they play…",
  "plan.reply": "…then you play",
  "plan.about": "Place their move and your reply. They never see it.",
  "plan.saved": "Saved: {lines}",
  "plan.save": "Save this line",
  "plan.clear": "Clear all",

  // People
  "people.search": "Search by name",
  "people.found": "Found",
  "people.noneFound": "No account’s name starts so.",
  "people.online": "Online now",
  "people.noneOnline": "No other account is online. A challenge waits for a week.",
  "people.opponents": "Recent opponents",
  "people.score": "Your score: {own}–{theirs}",
  "people.games": "Your last games",
  "people.nickname": "Your nickname",
  "people.nicknameAbout": "A guest’s name ends in a number, so it never passes for an account.",
  "people.rename": "Change the nickname",
  "people.renamed": "You are now {name}.",
  "profile.playing": "Playing now: watch",
  "profile.acceptsRated": "Accepts challenges to {rule} on {size}×{size}, rated or not.",
  "profile.acceptsCasual": "Accepts casual challenges to {rule} on {size}×{size}.",

  // Sharing
  "share.send": "Send…",
  "share.picture": "Numbered picture",
  "share.atMove": "The link opens at move {count}.",
};
