// English: the phrases of a review, a replay, and a game from a position.

export default {
  "review.working": "The AI is going through the game…",
  "review.ready": "The review is ready.",
  "review.graph": "Who stood better after each move: the dark area is black’s chance",
  "review.decisive": "The decisive mistake",
  "review.better": "{point} was better",
  "review.missed": "A missed win",
  "review.winsFrom": "{point} wins by force",
  "review.clean": "The AI found no decisive mistake and no missed win.",
  "review.overlooked.four": "You missed this four. {point} had to block it.",
  "review.overlooked.open_three": "You missed this open three. {point} was needed.",
  "review.overlooked.win": "It allows a forced win. {point} was better.",
  "review.unused.four": "You had this four: {point} makes five.",
  "review.unused.open_three": "You had this open three: {point} makes a four that nothing stops.",
  "review.playOut": "Show the win",
  "review.tryAgain": "Try again",

  "playFrom.title": "Play from here",
  "playFrom.colour": "You play",
  "playFrom.level": "Level of the AI",
  "playFrom.ai": "Play the AI",
  "playFrom.friend": "Invite a friend",

  "facts.time": "This move took {seconds} s",
  "facts.swapped": "Colours were swapped here",
  "facts.notSwapped": "No swap here",
  "facts.fifths": "Fifth moves offered: {points}",
};
