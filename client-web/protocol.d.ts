// Generated from the protocol crate; see protocol/tests/generated.rs.

/**
 * Plays against an open seek.
 */
export type AcceptSeek = { 
/**
 * The seek's id in `lobby`.
 */
seek: string, };

/**
 * The challenges that a bot takes.
 */
export type Accepts = { 
/**
 * Only this rule.
 */
rule: Rule, 
/**
 * Only this board.
 */
size: Size, 
/**
 * Whether rated ones too.
 */
rated: boolean, };

/**
 * Starts an analysis, and ends this connection's last one.
 */
export type Analyse = { 
/**
 * What to analyse.
 */
position: Diagram, 
/**
 * How many of the best moves, 1 to 5; default 1.
 */
lines?: number | null, 
/**
 * What to look for in place of the best moves.
 */
task?: AnalysisTask | null, 
/**
 * The most thought that it gets, 1 to 60; default 5.
 */
seconds?: number | null, 
/**
 * Up to 100 bytes of the client's own, which each answer repeats.
 */
ref?: string | null, };

/**
 * A move, and what is expected to follow it.
 */
export type AnalysedLine = { 
/**
 * Both sides' stones, the mover's first.
 */
moves: Array<Point>, 
/**
 * The mover's chance, 0 to 1, with a draw as half.
 */
chance: number, 
/**
 * For a proven win, the plies up to and with the five.
 */
win_in?: number | null, 
/**
 * The same for a proven loss.
 */
loss_in?: number | null, };

/**
 * What an analysis has found so far.
 */
export type Analysis = { 
/**
 * Best first.
 */
lines: Array<AnalysedLine>, 
/**
 * Whether this is the last answer.
 */
done: boolean, 
/**
 * The plies that every line has been searched to.
 */
depth: number, 
/**
 * What the solver says: of the mover for `win`, of the opponent for `defences`.
 */
win?: ForcedWin | null, 
/**
 * For `defences`, the opponent's win, which begins with their stone.
 */
threat?: Array<Point> | null, 
/**
 * That of the `analyse`.
 */
ref?: string | null, };

/**
 * A question about a position.
 */
export type AnalysisTask = "win" | "defences" | "fifths";

/**
 * What the organiser of a tournament has just announced to its players.
 */
export type Announced = { 
/**
 * The tournament's id.
 */
tournament: string, 
/**
 * The organiser's words.
 */
text: string, };

/**
 * The body of `POST /api/tournaments/ID/announce`.
 */
export type Announcement = { 
/**
 * Up to 500 characters; empty takes the last one down.
 */
text: string, };

/**
 * The reply to an offer.
 */
export type Answer = { 
/**
 * The room.
 */
room: RoomId, 
/**
 * What was offered.
 */
what: OfferKind, 
/**
 * Yes or no.
 */
accept: boolean, };

/**
 * A seated player with no connection in the room.
 */
export type Away = { 
/**
 * The soonest that their absence could end the game. It runs down only on their own turn.
 * Null where the game simply waits, or does not run.
 */
return_in_ms: number | null, 
/**
 * Present if they have not been back since an outage. Their clock stands until they are.
 */
cut_off?: boolean | null, };

/**
 * The token with which a program plays as this account. It is never shown again.
 */
export type BotToken = { 
/**
 * For `hello`, or `wuzi bot --token`.
 */
token: Token, };

/**
 * What became of a challenge that was not accepted.
 */
export type CalledOff = { "how": "withdrawn" } | { "how": "declined", 
/**
 * What did not suit them.
 */
why: Objection, } | { "how": "lapsed" };

/**
 * Asks a registered player for a game. It waits for up to a week.
 */
export type Challenge = { 
/**
 * The account's name.
 */
name: string, 
/**
 * The terms of the game.
 */
settings?: Settings | null, 
/**
 * The sender's seat; drawn by lot if absent.
 */
seat?: Seat | null, 
/**
 * Nobody loses by being away, and only a month without a move ends the game. It must be
 * untimed.
 */
patient?: boolean | null, 
/**
 * Let the lobby show the game, as it does those that come from a seek.
 */
listed?: boolean | null, };

/**
 * Someone asks the player for a game.
 */
export type Challenged = { 
/**
 * The waiting room.
 */
room: RoomId, 
/**
 * Who asks.
 */
from: SeatView, 
/**
 * The terms of the game.
 */
settings: Settings, 
/**
 * Present if nobody can lose the game by being away.
 */
patient?: boolean | null, 
/**
 * Present if the lobby will show the game.
 */
listed?: boolean | null, };

/**
 * Says something in a room.
 */
export type Chat = { 
/**
 * The room.
 */
room: RoomId, 
/**
 * Plain text of up to 500 characters.
 */
text: string, };

/**
 * Who said what.
 */
export type ChatLine = { 
/**
 * The speaker's name.
 */
name: string, 
/**
 * The speaker's id.
 */
player: string, 
/**
 * The speaker's seat; null for a spectator.
 */
seat: Seat | null, 
/**
 * Exactly as typed.
 */
text: string, };

/**
 * The recent chat of a room: after `watch`, and for the players at the end, when the
 * spectators' lines open to them. Not sent while there is none.
 */
export type ChatLog = { 
/**
 * The room.
 */
room: RoomId, 
/**
 * Oldest first.
 */
lines: Array<ChatLine>, };

/**
 * An option in an opening: `black`, `white`, `add_two`, `propose`, a count or a point.
 */
export type Choice = string;

/**
 * Takes one of the options in `expects`.
 */
export type Choose = { 
/**
 * The room.
 */
room: RoomId, 
/**
 * The option.
 */
option: Choice, };

/**
 * One text frame from a client.
 */
export type ClientMessage = { "type": "hello" } & Hello | { "type": "ping" } | { "type": "seek" } & Seek | { "type": "cancel_seek" } | { "type": "accept_seek" } & AcceptSeek | { "type": "create" } & Create | { "type": "challenge" } & Challenge | { "type": "join" } & InRoom | { "type": "watch" } & InRoom | { "type": "unwatch" } & InRoom | { "type": "step_away" } & InRoom | { "type": "list" } | { "type": "watch_lobby" } | { "type": "unwatch_lobby" } | { "type": "play" } & Play | { "type": "choose" } & Choose | { "type": "propose" } & Propose | { "type": "resign" } & InRoom | { "type": "abort" } & InRoom | { "type": "decline" } & Decline | { "type": "plan" } & Plan | { "type": "claim" } & InRoom | { "type": "offer" } & Offer | { "type": "answer" } & Answer | { "type": "chat" } & Chat | { "type": "hint" } & InRoom | { "type": "review" } & ReviewRequest | { "type": "analyse" } & Analyse | { "type": "stop_analysis" };

/**
 * Both clocks at the moment of sending.
 */
export type Clocks = { 
/**
 * By seat.
 */
remaining_ms: [number, number], 
/**
 * The seat whose time is running out.
 */
running: Seat | null, };

/**
 * The colour of a stone.
 */
export type Colour = "black" | "white";

/**
 * Confirms a step that a token alone may not take.
 */
export type Confirmation = { 
/**
 * The account's password.
 */
password: Secret, };

/**
 * The body of `POST /api/tournaments/ID/correct`.
 */
export type Correction = { 
/**
 * The game's.
 */
round: number, 
/**
 * Of the player in the first seat.
 */
number: number, 
/**
 * By seat: 1 and 0, 0 and 1, 0.5 each, or 0 each.
 */
scores: [number, number], };

/**
 * Opens an unlisted room.
 */
export type Create = { 
/**
 * The terms of the game.
 */
settings?: Settings | null, 
/**
 * The sender's seat; drawn by lot if absent.
 */
seat?: Seat | null, 
/**
 * Play the AI at this level, 1 to 8.
 */
ai?: number | null, 
/**
 * Both seats are the sender's: two people at one screen.
 */
both?: boolean | null, 
/**
 * Nobody loses by being away, and only a month without a move ends the game. It must be
 * untimed.
 */
patient?: boolean | null, 
/**
 * A casual game from this position, whose rule and size count. Seat 0 is the side to move.
 */
position?: Diagram | null, 
/**
 * Let the lobby show the game, as it does those that come from a seek.
 */
listed?: boolean | null, };

/**
 * Asks to register, or to log in.
 */
export type Credentials = { 
/**
 * 2 to 20 characters of any script.
 */
name: string, 
/**
 * 8 to 256 characters.
 */
password: Secret, };

/**
 * Turns a challenge down.
 */
export type Decline = { 
/**
 * The waiting room.
 */
room: RoomId, 
/**
 * What does not suit.
 */
why: Objection, };

/**
 * A position as its stones, whose numbers need not fit each other.
 */
export type Diagram = { 
/**
 * What counts as a win.
 */
rule: Rule, 
/**
 * The board.
 */
size: Size, 
/**
 * Black's stones.
 */
black: Array<Point>, 
/**
 * White's stones.
 */
white: Array<Point>, 
/**
 * Whose turn it is.
 */
to_move: Colour, };

/**
 * The game is over.
 */
export type Ended = { 
/**
 * The room.
 */
room: RoomId, 
/**
 * The room's last `seq`.
 */
seq: number, 
/**
 * The stopped clocks; null in an untimed game.
 */
clocks: Clocks | null, 
/**
 * The running score, with this game.
 */
score: [number, number], 
/**
 * Null for a draw or an aborted game.
 */
winner: Seat | null, 
/**
 * How the game ended.
 */
reason: Reason, 
/**
 * Every stone of the winning line, in order; else empty.
 */
line: Array<Point>, 
/**
 * What a rated game did to each seat's rating.
 */
rating_changes?: [number, number] | null, 
/**
 * For a challenge that was not accepted, what became of it.
 */
called_off?: CalledOff | null, };

/**
 * Whether a player of a tournament is paired.
 */
export type EntrantState = "in" | "out" | "removed";

/**
 * Why a message or a request was refused.
 */
export type ErrorCode = "bad_message" | "hello_first" | "unsupported_protocol" | "bad_token" | "bad_settings" | "no_such_room" | "room_full" | "not_seated" | "not_started" | "not_your_turn" | "off_board" | "occupied" | "forbidden" | "not_allowed" | "no_offer" | "stale" | "game_over" | "rate_limited" | "busy" | "unavailable" | "not_found" | "too_large" | "bad_record" | "account_needed" | "bad_name" | "name_taken" | "bad_password" | "bad_login" | "muted" | "banned";

/**
 * The kind of action that a game is waiting for.
 */
export type Expects = { "action": "play", 
/**
 * The only points allowed, where an opening limits them.
 */
points?: Array<Point>, } | { "action": "choose", 
/**
 * What there is to choose from.
 */
options: Array<Choice>, } | { "action": "propose", 
/**
 * How many.
 */
count: number, };

/**
 * What was played from a position: the answer to `POST /api/explorer`.
 */
export type Explored = { 
/**
 * The most played first. Of moves that are symmetric, one stands for all.
 */
moves: Array<ExploredMove>, 
/**
 * Some of the latest games.
 */
games: Array<ExploredGame>, 
/**
 * The operator's collections, any of which can be asked for in place of the site's games.
 */
collections: Array<string>, };

/**
 * A game that passed through the position.
 */
export type ExploredGame = { 
/**
 * Its room, if it was played here.
 */
room: RoomId | null, 
/**
 * Black's name.
 */
black: string | null, 
/**
 * White's name.
 */
white: string | null, 
/**
 * As YYYY-MM-DD.
 */
date: string | null, 
/**
 * Null for a draw, and if it is not known.
 */
winner: Colour | null, 
/**
 * The whole game, turned or mirrored to match the position.
 */
moves: Array<Move>, };

/**
 * A move, and how the games with it ended.
 */
export type ExploredMove = { 
/**
 * The move.
 */
at: Point, 
/**
 * All of them, with those whose result is not known.
 */
games: number, 
/**
 * Those that black won.
 */
black: number, 
/**
 * Those that white won.
 */
white: number, 
/**
 * Those that were drawn.
 */
draws: number, };

/**
 * All that the server keeps about a player, but for the hashes of secrets.
 */
export type Export = { 
/**
 * What only the player may know.
 */
me: Me, 
/**
 * What everyone may know.
 */
profile: Profile, 
/**
 * When each session was last used, to the day.
 */
sessions_used_at: Array<number>, 
/**
 * The reports that the player has made and the operator has yet to dismiss.
 */
reports: Array<Report>, 
/**
 * The saved studies, whole.
 */
studies: Array<SavedStudy>, 
/**
 * What the player has said in slow and patient games, as long as it is kept.
 */
chat: Array<KeptLine>, 
/**
 * The slow seeks that wait.
 */
seeks: Array<OpenSeek>, 
/**
 * The addresses to which notifications go.
 */
push_endpoints: Array<string>, 
/**
 * Progress in puzzles, if the player has opened any.
 */
puzzles?: PuzzleExport | null, 
/**
 * The tournaments that the player has organised or joined.
 */
tournaments: Array<TournamentSummary>, 
/**
 * What moderators have done about the player.
 */
measures: Array<LoggedMeasure>, 
/**
 * Every finished game, newest first.
 */
games: Array<PastGame>, };

/**
 * Whether a side wins by force.
 */
export type ForcedWin = "vcf" | "vct" | "none" | "unknown";

/**
 * Why Renju forbids black a point. Where several apply, the first of these is named.
 */
export type Foul = "overline" | "double_four" | "double_three";

/**
 * A player in a list.
 */
export type FoundPlayer = { 
/**
 * Whether they have a connection.
 */
online: boolean, 
/**
 * Opaque, public and lasting; a guest who registers keeps it.
 */
id: string, 
/**
 * Shown to others.
 */
name: string, 
/**
 * Whether the player is registered.
 */
account: boolean, 
/**
 * Whether a program makes this player's moves.
 */
bot: boolean, };

/**
 * The answer to `GET /api/players`.
 */
export type FoundPlayers = { 
/**
 * Up to 50 accounts, by name.
 */
players: Array<FoundPlayer>, };

/**
 * Who won, and how.
 */
export type GameResult = { 
/**
 * Null for a draw or an aborted game.
 */
winner: Seat | null, 
/**
 * How the game ended.
 */
reason: Reason, 
/**
 * Every stone of the winning line, in order; else empty.
 */
line: Array<Point>, 
/**
 * What a rated game did to each seat's rating.
 */
rating_changes?: [number, number] | null, 
/**
 * For a challenge that was not accepted, what became of it.
 */
called_off?: CalledOff | null, };

/**
 * What a puzzle asks of the side to move.
 */
export type Goal = "vcf" | "vct" | "defend";

/**
 * The first message on every connection.
 */
export type Hello = { 
/**
 * The protocol's version: 1.
 */
protocol: number, 
/**
 * Who the sender is. Without a token or a cookie, a new guest.
 */
token?: Token | null, 
/**
 * A program plays on this connection, and should meet only those who want that.
 */
bot?: boolean | null, 
/**
 * With a bot's token, what its profile is to say.
 */
accepts?: Accepts | null, 
/**
 * Refuse a field that the server does not know, in place of ignoring it.
 */
strict?: boolean | null, 
/**
 * The rules and openings, of those that came after release 0.1.0, that this client can deal
 * with. It is shown no others, unless it names them in settings of its own.
 */
knows?: Array<string> | null, 
/**
 * Be nobody, whatever the token or the cookie says. Such a connection can only watch.
 */
onlooker?: boolean | null, };

/**
 * A good move for the asker.
 */
export type Hinted = { 
/**
 * The room.
 */
room: RoomId, 
/**
 * The `seq` of the position that the hint is for.
 */
seq: number, 
/**
 * The move.
 */
at: Point, 
/**
 * What it does.
 */
purpose?: Purpose | null, };

/**
 * One page of a player's finished games.
 */
export type History = { 
/**
 * At most 20, newest first.
 */
games: Array<PastGame>, 
/**
 * The `before` of the next page; null on the last.
 */
next: number | null, };

/**
 * Which of a player's games to list, as a query string.
 */
export type HistoryQuery = { 
/**
 * Only games under this rule.
 */
rule?: Rule | null, 
/**
 * Only games that went so for the player.
 */
outcome?: Outcome | null, 
/**
 * Only games that changed ratings, or only those that did not.
 */
rated?: boolean | null, 
/**
 * The `next` of the page before.
 */
before?: number | null, };

/**
 * The games of a file: the answer to `POST /api/records`.
 */
export type Imported = { 
/**
 * The first 500 games, or fewer if their trees are huge.
 */
games: Array<ImportedGame>, 
/**
 * How many sound games the file holds.
 */
total: number, 
/**
 * The first 20 games that cannot be read.
 */
skipped?: Array<SkippedGame>, 
/**
 * How many such games there are.
 */
skipped_total: number, };

/**
 * One game of a file.
 */
export type ImportedGame = { 
/**
 * Black's name.
 */
black: string | null, 
/**
 * White's name.
 */
white: string | null, 
/**
 * The day of the game, as YYYY-MM-DD.
 */
date: string | null, 
/**
 * Null for an unfinished game.
 */
verdict: Verdict | null, 
/**
 * The game with its variations, comments, labels and set-ups, depth first; absent if it has
 * none of these.
 */
tree?: Array<Node> | null, 
/**
 * What each move took, as far as that is known.
 */
times_ms?: Array<number>, 
/**
 * The opening's chances to swap.
 */
swaps?: Array<Swap>, 
/**
 * The fifth moves that were offered.
 */
fifths?: Array<Point>, 
/**
 * What was skipped or guessed.
 */
warnings?: Array<Warning>, 
/**
 * Only the rule and the size count.
 */
settings: Settings, 
/**
 * The colours alternate: from black, or from the side that `setup` names.
 */
moves: Array<Move>, 
/**
 * The stones that were there before the first move.
 */
setup?: Setup | null, };

/**
 * A message that only names a room.
 */
export type InRoom = { 
/**
 * The room.
 */
room: RoomId, };

/**
 * A line of chat that the server keeps.
 */
export type KeptLine = { 
/**
 * The room.
 */
room: RoomId, 
/**
 * In milliseconds since 1970.
 */
said_at: number, 
/**
 * As it was typed.
 */
text: string, };

/**
 * The answer to `GET /api/me/ladder`.
 */
export type Ladder = { 
/**
 * The levels of the AI that the caller has beaten from the empty board, lowest first.
 */
beaten: Array<number>, };

/**
 * A line of a leaderboard.
 */
export type Leader = { 
/**
 * The account's name.
 */
name: string, 
/**
 * Not rounded.
 */
rating: number, 
/**
 * How uncertain the rating is.
 */
deviation: number, 
/**
 * The rated games behind it.
 */
games: number, 
/**
 * Still too uncertain to trust.
 */
provisional: boolean, };

/**
 * The best 100 under one rule who have played it within a year.
 */
export type Leaderboard = { 
/**
 * The best first; provisional ratings after all others.
 */
leaders: Array<Leader>, };

/**
 * A position, as the moves that lead to it. The body of `POST /api/position`.
 */
export type Line = { 
/**
 * Only the rule and the size count.
 */
settings: Settings, 
/**
 * The colours alternate: from black, or from the side that `setup` names.
 */
moves: Array<Move>, 
/**
 * The stones that were there before the first move.
 */
setup?: Setup | null, };

/**
 * Enough of a game to draw a small board.
 */
export type ListedRoom = { 
/**
 * The room.
 */
room: RoomId, 
/**
 * The terms of the game.
 */
settings: Settings, 
/**
 * Who plays.
 */
seats: [SeatView, SeatView], 
/**
 * Each seat's colour.
 */
colours: [Colour, Colour], 
/**
 * The moves so far.
 */
moves: Array<Move>, 
/**
 * Connections that watch without a seat.
 */
spectators: number, };

/**
 * The front page, sent at most twice a second and only when it has changed.
 */
export type Lobby = { 
/**
 * Players with a connection.
 */
online: number, 
/**
 * Listed games in play.
 */
playing: number, 
/**
 * The 50 oldest live seeks, and then the 20 newest slow ones.
 */
seeks: Array<OpenSeek>, 
/**
 * The 12 best games to watch, the best first.
 */
rooms: Array<ListedRoom>, };

/**
 * The caller is now this account.
 */
export type LoggedIn = { 
/**
 * The account.
 */
player: Player, 
/**
 * Replaces the caller's earlier token. A browser gets the cookie instead.
 */
token?: Token | null, 
/**
 * Comes with each new password, replaces the earlier code, and is never shown again.
 */
recovery_code?: Secret | null, };

/**
 * A measure in the log.
 */
export type LoggedMeasure = { 
/**
 * In milliseconds since 1970.
 */
at: number, 
/**
 * The moderator's name; null for the operator.
 */
by: string | null, 
/**
 * What was done.
 */
kind: MeasureKind, 
/**
 * To whom; for `dismiss`, whom the report was about. Null once that player is gone.
 */
player: Player | null, 
/**
 * How long a mute was to last.
 */
minutes: number | null, };

/**
 * Ends the caller's session and closes its sockets.
 */
export type Logout = { 
/**
 * End all the player's sessions, and the bot's token too.
 */
everywhere?: boolean | null, };

/**
 * What only the player may know of themselves.
 */
export type Me = { 
/**
 * A guest or an account.
 */
player: Player, 
/**
 * Whether the operator has barred the player from chat.
 */
muted: boolean, 
/**
 * Those whom the player blocks.
 */
blocked: Array<Player>, 
/**
 * Whether a bot's token has been issued and not revoked.
 */
has_bot_token: boolean, 
/**
 * Whether the operator has made the player a moderator.
 */
moderator: boolean, };

/**
 * The body of `POST /api/moderation`.
 */
export type Measure = { 
/**
 * What is done.
 */
kind: MeasureKind, 
/**
 * An account's name or any player's id; for `dismiss`, the report's number.
 */
subject: string, 
/**
 * How long a mute lasts, up to a year.
 */
minutes?: number | null, };

/**
 * What a moderator can do.
 */
export type MeasureKind = "mute" | "unmute" | "ban" | "unban" | "reset_password" | "add_member" | "dismiss";

/**
 * The answer to `POST /api/moderation`.
 */
export type MeasureTaken = { 
/**
 * After `reset_password` and `add_member`. It is never shown again.
 */
password: Secret | null, };

/**
 * A forced win that a player let go.
 */
export type MissedWin = { 
/**
 * The move that was played instead.
 */
ply: number, 
/**
 * The win, with both sides' stones, up to the five.
 */
line: Array<Point>, 
/**
 * The player's own row that would have won, if the win is that plain.
 */
row?: Row | null, };

/**
 * A move that should have been another.
 */
export type Mistake = { 
/**
 * The move.
 */
ply: number, 
/**
 * What the AI would have played.
 */
better: Point, 
/**
 * The opponent's row, which the move left standing.
 */
overlooked?: Row | null, 
/**
 * The forced win that the move allowed, with both sides' stones, up to the five.
 */
refutation?: Array<Point> | null, };

/**
 * The answer to `GET /api/moderation`.
 */
export type ModerationDesk = { 
/**
 * The oldest 50 that are open.
 */
reports: Array<OpenReport>, 
/**
 * The latest 200 measures, the newest first.
 */
log: Array<LoggedMeasure>, };

/**
 * What a player does with a turn: a point such as `h8`, or `pass`.
 */
export type Move = string;

/**
 * A stone was placed, or a player passed.
 */
export type Moved = { 
/**
 * The room.
 */
room: RoomId, 
/**
 * The room's `seq` after the move.
 */
seq: number, 
/**
 * Who moved.
 */
seat: Seat, 
/**
 * The stone's colour, which in an opening need not be the seat's.
 */
colour: Colour, 
/**
 * A point, or `pass`.
 */
at: Move, 
/**
 * The seat that must act. In an opening it may stay the same.
 */
turn: Seat | null, 
/**
 * What that seat must do.
 */
expects: Expects | null, 
/**
 * The points that Renju forbids the stone now to be placed.
 */
forbidden: Array<Point>, 
/**
 * Null in an untimed game.
 */
clocks: Clocks | null, 
/**
 * Why each of the forbidden points is forbidden.
 */
fouls?: { [key in Point]: Foul }, 
/**
 * The step of the opening, while one runs.
 */
step?: Step | null, 
/**
 * Present if `pass` is a legal move.
 */
can_pass?: boolean | null, 
/**
 * Present until both seats have acted: so long, `abort` calls the game off.
 */
can_abort?: boolean | null, 
/**
 * Before the clocks start, the time that the seat has to act before the game is aborted.
 */
abort_in_ms?: number | null, 
/**
 * In an untimed game, the time that the seat has to act before the other may `claim`.
 */
claim_in_ms?: number | null, 
/**
 * In Soosyrv-8, the number of fifth moves, from when it is named until one is kept.
 */
fifths?: number | null, 
/**
 * While fifth moves must be proposed, the groups of points that a symmetry of the stones
 * makes the same move. At most one of each group may be proposed.
 */
symmetric?: Array<Array<Point>>, 
/**
 * Present if the last stone made a row of five or more that does not win.
 */
no_win?: NoWin | null, 
/**
 * In a slow game, when the turn runs out, in milliseconds since 1970. An outage puts it off.
 */
due_at?: number | null, 
/**
 * The same as of now, for a device whose clock may be wrong.
 */
due_in_ms?: number | null, };

/**
 * The answer to `POST /api/tournaments`.
 */
export type NewTournament = { 
/**
 * For its routes, and its page at `/tournament/ID`.
 */
id: string, };

/**
 * What a guest wants to be called. A `#` and a number are added, which no account's name has.
 */
export type Nickname = { 
/**
 * By the rules for an account's name.
 */
name: string, };

/**
 * A row of five or more that does not win under the room's rule.
 */
export type NoWin = { 
/**
 * Every stone of the row, in order. Six or more are too many; five are blocked at both ends.
 */
line: Array<Point>, };

/**
 * A position in a tree: the root, or one that a move or a set-up leads to.
 */
export type Node = { 
/**
 * The index of its parent, unless that is the node just before it.
 */
parent?: number, 
/**
 * The move that leads here.
 */
at?: Move, 
/**
 * In place of a move, all the stones that are now on the board.
 */
setup?: Setup, 
/**
 * Plain text.
 */
comment?: string, 
/**
 * Short texts that are shown on the board.
 */
labels?: { [key in Point]: string }, };

/**
 * Why a challenge is turned down.
 */
export type Objection = "busy" | "variant" | "clock" | "rated" | "other";

/**
 * An offer, made or declined.
 */
export type Offer = { 
/**
 * The room.
 */
room: RoomId, 
/**
 * What is offered.
 */
what: OfferKind, };

/**
 * What needs the opponent's consent.
 */
export type OfferKind = "draw" | "takeback" | "rematch";

/**
 * A player made an offer. It lapses when the one who was asked moves.
 */
export type Offered = { 
/**
 * The room.
 */
room: RoomId, 
/**
 * What is offered.
 */
what: OfferKind, 
/**
 * Who offers it.
 */
seat: Seat, };

/**
 * An offer that awaits its answer.
 */
export type OpenOffer = { 
/**
 * What is offered.
 */
what: OfferKind, 
/**
 * Who offers it.
 */
seat: Seat, };

/**
 * A report that nobody has dismissed.
 */
export type OpenReport = { 
/**
 * By which it is dismissed.
 */
number: number, 
/**
 * In milliseconds since 1970.
 */
made_at: number, 
/**
 * Null once that player is gone.
 */
reporter: Player | null, 
/**
 * Whom it is about.
 */
reported: Player, 
/**
 * Where it happened.
 */
room: RoomId | null, 
/**
 * The reporter's words.
 */
text: string, 
/**
 * What was said in that room, oldest first.
 */
chat: Array<ReportedLine>, };

/**
 * A seek that can be accepted.
 */
export type OpenSeek = { 
/**
 * Names it in `accept_seek`.
 */
seek: string, 
/**
 * Who seeks.
 */
player: SeatView, 
/**
 * The terms of the game.
 */
settings: Settings, };

/**
 * How the first stones are placed and the colours dealt, to offset black's head start.
 */
export type Opening = "none" | "pro" | "long_pro" | "swap" | "swap2" | "soosyrv8" | "taraguchi10" | "swap1" | "rif";

/**
 * Someone who was played, and how those games went for the asker.
 */
export type Opponent = { 
/**
 * Games won.
 */
wins: number, 
/**
 * Games drawn.
 */
draws: number, 
/**
 * Games lost.
 */
losses: number, 
/**
 * Whether they have a connection.
 */
online: boolean, 
/**
 * Opaque, public and lasting; a guest who registers keeps it.
 */
id: string, 
/**
 * Shown to others.
 */
name: string, 
/**
 * Whether the player is registered.
 */
account: boolean, 
/**
 * Whether a program makes this player's moves.
 */
bot: boolean, };

/**
 * The answer to `GET /api/me/opponents`.
 */
export type Opponents = { 
/**
 * Those of the player's last 200 games against people, the latest first.
 */
opponents: Array<Opponent>, };

/**
 * How a game went for one of its players.
 */
export type Outcome = "win" | "draw" | "loss";

/**
 * A game, as one of its players sees it.
 */
export type OwnGame = { 
/**
 * Whether it waits for the player.
 */
your_turn: boolean, 
/**
 * In milliseconds since 1970; null until then.
 */
ended_at: number | null, 
/**
 * The room.
 */
room: RoomId, 
/**
 * Raised by the start, each move, each step of an opening, each takeback and the end.
 */
seq: number, 
/**
 * The terms of the game.
 */
settings: Settings, 
/**
 * How far the game has come.
 */
status: Status, 
/**
 * The viewer's seat; null for a spectator, 0 for one who holds both.
 */
you: Seat | null, 
/**
 * One player holds both seats: two people at one screen.
 */
both: boolean, 
/**
 * Who sits where; null for a free seat.
 */
seats: [SeatView | null, SeatView | null], 
/**
 * Each seat's colour, which an opening rule may swap.
 */
colours: [Colour, Colour], 
/**
 * The moves in order. The colours alternate: from black, or from the side that `setup` names.
 */
moves: Array<Move>, 
/**
 * In a game from a position, the stones that were there before the first move.
 */
setup?: Setup | null, 
/**
 * Null until the end.
 */
result: GameResult | null, 
/**
 * The fifth moves on offer, while white has yet to keep one.
 */
proposals: Array<Point>, 
/**
 * Offers that await an answer.
 */
offers: Array<OpenOffer>, 
/**
 * Each seat's points over this game and the rematches that led to it; a draw counts half.
 */
score: [number, number], 
/**
 * For a challenge that has not been accepted, the name of the only player who may join.
 */
invited?: string | null, 
/**
 * The room of the rematch, if there is one. In an unlisted room only its players, and those
 * who watched its game, are told.
 */
next?: RoomId | null, 
/**
 * The id of the tournament that the game is part of.
 */
tournament?: string | null, 
/**
 * Present if nobody can lose the game by being away.
 */
patient?: boolean | null, 
/**
 * Present while the game waits, for up to a day, until both players are here at once. They
 * may move meanwhile, and no clock runs.
 */
postponed?: boolean | null, 
/**
 * Present while the server cannot store moves. No clock and no countdown runs.
 */
paused?: boolean | null, 
/**
 * How long a seat may be away on its own turn; absent where the game simply waits.
 */
absence_ms?: number | null, 
/**
 * Present while a room waits for its second player, if the lobby will show its game.
 */
listed?: boolean | null, 
/**
 * The seat that must act. In an opening it may stay the same.
 */
turn: Seat | null, 
/**
 * What that seat must do.
 */
expects: Expects | null, 
/**
 * The points that Renju forbids the stone now to be placed.
 */
forbidden: Array<Point>, 
/**
 * Null in an untimed game.
 */
clocks: Clocks | null, 
/**
 * Why each of the forbidden points is forbidden.
 */
fouls?: { [key in Point]: Foul }, 
/**
 * The step of the opening, while one runs.
 */
step?: Step | null, 
/**
 * Present if `pass` is a legal move.
 */
can_pass?: boolean | null, 
/**
 * Present until both seats have acted: so long, `abort` calls the game off.
 */
can_abort?: boolean | null, 
/**
 * Before the clocks start, the time that the seat has to act before the game is aborted.
 */
abort_in_ms?: number | null, 
/**
 * In an untimed game, the time that the seat has to act before the other may `claim`.
 */
claim_in_ms?: number | null, 
/**
 * In Soosyrv-8, the number of fifth moves, from when it is named until one is kept.
 */
fifths?: number | null, 
/**
 * While fifth moves must be proposed, the groups of points that a symmetry of the stones
 * makes the same move. At most one of each group may be proposed.
 */
symmetric?: Array<Array<Point>>, 
/**
 * Present if the last stone made a row of five or more that does not win.
 */
no_win?: NoWin | null, 
/**
 * In a slow game, when the turn runs out, in milliseconds since 1970. An outage puts it off.
 */
due_at?: number | null, 
/**
 * The same as of now, for a device whose clock may be wrong.
 */
due_in_ms?: number | null, 
/**
 * By seat; null for a player who is here.
 */
away: [Away | null, Away | null], 
/**
 * Connections that watch without a seat.
 */
spectators: number, };

/**
 * The answer to `GET /api/me/games`.
 */
export type OwnGames = { 
/**
 * All unfinished games, the most urgent first. Then the last 20 that ended, and the last
 * week's challenges that were called off.
 */
games: Array<OwnGame>, 
/**
 * The player's slow seeks.
 */
seeks: Array<OpenSeek>, };

/**
 * A tournament has a game for the player, which they enter by `watch`.
 */
export type Paired = { 
/**
 * The tournament's id.
 */
tournament: string, 
/**
 * The game.
 */
room: RoomId, };

/**
 * Asks for a new password in place of a known one.
 */
export type PasswordChange = { 
/**
 * The password until now.
 */
password: Secret, 
/**
 * The password from now on.
 */
new_password: Secret, };

/**
 * A finished game, as it concerns one of its players.
 */
export type PastGame = { 
/**
 * The room.
 */
room: RoomId, 
/**
 * When it ended.
 */
ended_at: number, 
/**
 * The terms of the game.
 */
settings: Settings, 
/**
 * Who sat where.
 */
seats: [SeatView | null, SeatView | null], 
/**
 * Each seat's colour.
 */
colours: [Colour, Colour], 
/**
 * The moves in order.
 */
moves: Array<Move>, 
/**
 * In a game from a position, the stones that were there before the first move.
 */
setup?: Setup | null, 
/**
 * Who won, and how.
 */
result: GameResult, 
/**
 * The player's seat.
 */
seat: Seat, 
/**
 * Null if the game was aborted, or played at one screen.
 */
outcome: Outcome | null, };

/**
 * The replies that a player of a slow game leaves for the opponent's turn. Only they ever see it.
 */
export type Plan = { 
/**
 * The room.
 */
room: RoomId, 
/**
 * Up to 20, each of up to 40 moves: one of the opponent's, the reply to it, and so on. They
 * replace the earlier ones.
 */
lines: Array<Array<Move>>, 
/**
 * The room's `seq` that they start from.
 */
after: number, };

/**
 * Places one stone, or passes.
 */
export type Play = { 
/**
 * The room.
 */
room: RoomId, 
/**
 * A point, or `pass`.
 */
at: Move, 
/**
 * Play only if this is still the room's `seq`, which makes it safe to send again.
 */
after?: number | null, };

/**
 * A guest or an account.
 */
export type Player = { 
/**
 * Opaque, public and lasting; a guest who registers keeps it.
 */
id: string, 
/**
 * Shown to others.
 */
name: string, 
/**
 * Whether the player is registered.
 */
account: boolean, 
/**
 * Whether a program makes this player's moves.
 */
bot: boolean, };

/**
 * An intersection: a column letter and a row number from 1 at the bottom, as in `h8`.
 */
export type Point = string;

/**
 * The server's judgement of a position: the answer to `POST /api/position`.
 */
export type Position = { 
/**
 * The colour of the next stone.
 */
to_place: Colour, 
/**
 * The points that Renju forbids that stone, and why.
 */
fouls: { [key in Point]: Foul }, 
/**
 * Whether `pass` is a legal move.
 */
can_pass: boolean, 
/**
 * Present if the last stone made a row of five or more that does not win.
 */
no_win?: NoWin | null, 
/**
 * The most urgent row of the side that is not to move, if it has a four or an open three.
 */
threat?: Row | null, 
/**
 * The same of the side to move, where there is a `threat`.
 */
own_row?: Row | null, 
/**
 * Null while the game can go on.
 */
verdict: Verdict | null, };

/**
 * Someone came or went.
 */
export type Presence = { 
/**
 * The room.
 */
room: RoomId, 
/**
 * By seat; null for a player who is here.
 */
away: [Away | null, Away | null], 
/**
 * Connections that watch without a seat.
 */
spectators: number, };

/**
 * An account, as anyone sees it.
 */
export type Profile = { 
/**
 * When the player first came, as a guest or to register.
 */
created_at: number, 
/**
 * Whether the player has a connection.
 */
online: boolean, 
/**
 * For every rule; with no games, the rating that everyone starts from.
 */
ratings: { [key in Rule]?: RuleRating }, 
/**
 * A listed game that the player is at.
 */
playing?: RoomId | null, 
/**
 * For a bot that has said so, the challenges that it takes.
 */
accepts?: Accepts | null, 
/**
 * Opaque, public and lasting; a guest who registers keeps it.
 */
id: string, 
/**
 * Shown to others.
 */
name: string, 
/**
 * Whether the player is registered.
 */
account: boolean, 
/**
 * Whether a program makes this player's moves.
 */
bot: boolean, };

/**
 * Offers as many fifth moves as `expects` asks for.
 */
export type Propose = { 
/**
 * The room.
 */
room: RoomId, 
/**
 * The moves on offer.
 */
points: Array<Point>, };

/**
 * The most pressing thing that a move does.
 */
export type Purpose = "five" | "blocks_four" | "open_four" | "four_three" | "four" | "blocks_three" | "double_three" | "three" | "prevents" | "builds";

/**
 * The answer to `GET /api/push`.
 */
export type PushKey = { 
/**
 * The site's public VAPID key, in Base64 for URLs.
 */
key: string, };

/**
 * A browser's keys, in Base64 for URLs.
 */
export type PushKeys = { 
/**
 * Its public key.
 */
p256dh: string, 
/**
 * Its secret of 16 bytes.
 */
auth: string, };

/**
 * Where a browser takes notifications, as its `PushSubscription` says.
 */
export type PushSubscription = { 
/**
 * An address at a push service.
 */
endpoint: string, 
/**
 * What messages are encrypted with.
 */
keys: PushKeys, 
/**
 * The tag of one of the page's languages; English by default.
 */
language?: string | null, };

/**
 * The answer to `GET /api/puzzles/ID`, `/daily` and `/next`. It never holds the solution.
 */
export type Puzzle = { 
/**
 * It stays the same in every release.
 */
id: string, 
/**
 * The solver is the side to move.
 */
position: Diagram, 
/**
 * The stone that was played last.
 */
last: Point | null, 
/**
 * The points that Renju forbids the solver.
 */
fouls: { [key in Point]: Foul }, 
/**
 * What is asked.
 */
goal: Goal, 
/**
 * The most moves that the solver may take.
 */
most_moves: number, 
/**
 * On the scale of solvers' ratings.
 */
rating: number, 
/**
 * How the caller's first attempt went, if there was one.
 */
attempt?: PuzzleAttempt | null, 
/**
 * The caller's own game, if it is a win that they missed there.
 */
room?: RoomId | null, };

/**
 * A player's first attempt at a puzzle, which alone is rated.
 */
export type PuzzleAttempt = { 
/**
 * The puzzle's id.
 */
puzzle: string, 
/**
 * When it was decided, in milliseconds since 1970.
 */
at: number, 
/**
 * With no mistake and no help.
 */
solved: boolean, 
/**
 * Whether it has been solved since, if not then.
 */
finished: boolean, 
/**
 * What it did to the player's puzzle rating. Null for a puzzle from their own game.
 */
change: number | null, };

/**
 * All that is kept of a player's puzzles.
 */
export type PuzzleExport = { 
/**
 * The totals.
 */
progress: PuzzleProgress, 
/**
 * Every first attempt, oldest first.
 */
attempts: Array<PuzzleAttempt>, 
/**
 * The wins that the player missed.
 */
own: Array<Puzzle>, };

/**
 * What is wrong with a move in a puzzle.
 */
export type PuzzleFault = "not_forcing" | "defended" | "loses" | "too_long";

/**
 * The answer to `POST /api/puzzles/ID/hint` and `/solution`.
 */
export type PuzzleHelp = { 
/**
 * How many moves of the line it goes on from: all, unless no win is known after them.
 */
sound: number, 
/**
 * For a hint one move; for the solution both sides' stones to the end.
 */
moves: Array<Point>, 
/**
 * What the first of them does.
 */
purpose: Purpose, 
/**
 * The points that Renju forbids the side to move at the end of a solution.
 */
fouls: { [key in Point]: Foul }, 
/**
 * The five in which a solution ends; else empty.
 */
five: Array<Point>, 
/**
 * How the caller's first attempt went. Help fails it.
 */
attempt?: PuzzleAttempt | null, };

/**
 * The body of `POST /api/puzzles/ID/moves`, `/hint` and `/solution`.
 */
export type PuzzleLine = { 
/**
 * The solver's moves, each followed by the reply that the server gave. To be judged, it ends in
 * the solver's move; to get help, in a reply.
 */
moves: Array<Point>, 
/**
 * True straight after a mistake or help. Solving it so leaves it among the failed ones.
 */
aided: boolean, 
/**
 * Minutes by which the solver's day is ahead of UTC, for the streak.
 */
utc_offset: number, };

/**
 * Why a move in a puzzle is wrong.
 */
export type PuzzleMistake = { 
/**
 * The cause.
 */
fault: PuzzleFault, 
/**
 * Both sides' stones, from the opponent's reply on. It may be empty.
 */
refutation: Array<Point>, 
/**
 * How many moves of the line lead to the last position that is known to be won.
 */
sound: number, };

/**
 * The answer to `GET /api/me/puzzles`.
 */
export type PuzzleProgress = { 
/**
 * The puzzle rating.
 */
rating: SeatRating, 
/**
 * Puzzles with a first attempt.
 */
tried: number, 
/**
 * Those of them that were solved at once.
 */
solved: number, 
/**
 * Days in a row, up to today or yesterday, on which a puzzle was solved.
 */
streak: number, 
/**
 * The longest streak so far.
 */
best_streak: number, 
/**
 * How many puzzles the theme `failed` holds.
 */
failed: number, 
/**
 * How many untried ones the theme `own` holds.
 */
own: number, };

/**
 * The answer to `POST /api/puzzles/ID/moves`.
 */
export type PuzzleRuling = { 
/**
 * What the move leads to.
 */
verdict: PuzzleVerdict, 
/**
 * With `go_on`, the defender's move.
 */
reply?: Point | null, 
/**
 * The points that Renju then forbids the side to move.
 */
fouls: { [key in Point]: Foul }, 
/**
 * The five that ends the line or its refutation; else empty.
 */
five: Array<Point>, 
/**
 * With `failed`, why.
 */
mistake?: PuzzleMistake | null, 
/**
 * Once it is solved or failed, how the caller's first attempt went.
 */
attempt?: PuzzleAttempt | null, };

/**
 * A group of puzzles that `GET /api/puzzles/next?theme=` keeps to.
 */
export type PuzzleTheme = "fours" | "threes" | "defence" | "trap" | "long" | "failed" | "own";

/**
 * What a solver's move leads to.
 */
export type PuzzleVerdict = "go_on" | "solved" | "failed";

/**
 * A rating after each of the last 200 games that changed it.
 */
export type RatingGraph = { 
/**
 * Oldest first.
 */
points: Array<RatingPoint>, };

/**
 * A rating at the end of a game.
 */
export type RatingPoint = { 
/**
 * When the game ended.
 */
at: number, 
/**
 * Rounded to a whole number.
 */
rating: number, 
/**
 * What the game did to it.
 */
change: number, };

/**
 * The cause of a [`ReadError`] in one word, for those who put it into another language.
 */
export type ReadErrorKind = "malformed" | "no_game" | "too_large" | "cut_short" | "other_game" | "bare_link" | "off_board" | "occupied" | "out_of_turn" | "game_over" | "illegal";

/**
 * Why a game ended. Unlike the rules' own list, it has room for what a later release adds.
 */
export type Reason = "five" | "full_board" | "passes" | "resign" | "timeout" | "agreement" | "abandoned" | "aborted" | "forbidden";

/**
 * The answer to `GET /api/games`.
 */
export type RecentGames = { 
/**
 * A few listed games that were played to a result, the latest first.
 */
rooms: Array<ListedRoom>, };

/**
 * Asks for a new password in place of a forgotten one.
 */
export type Recovery = { 
/**
 * The account's name.
 */
name: string, 
/**
 * Case, spaces and hyphens do not matter.
 */
recovery_code: Secret, 
/**
 * The password from now on.
 */
new_password: Secret, };

/**
 * The room lives on another node. Keep this socket, open `url` as the same player, and `watch`
 * there (or repeat `join`).
 */
export type Redirect = { 
/**
 * The room.
 */
room: RoomId, 
/**
 * A WebSocket URL.
 */
url: string, };

/**
 * The `error` message, and the body of every HTTP error. Nothing changed.
 */
export type Refusal = { 
/**
 * The cause, for programs.
 */
code: ErrorCode, 
/**
 * The cause in English, for people.
 */
message: string, 
/**
 * The room that the refused message named.
 */
room?: RoomId | null, 
/**
 * With `forbidden`, which of Renju's prohibitions the move breaks.
 */
kind?: Foul | null, 
/**
 * With `bad_record`, where and how the file is at fault.
 */
file?: SkippedGame | null, 
/**
 * That of the refused message.
 */
ref?: string | null, };

/**
 * The players go on in another room. They are subscribed to it; spectators may `watch` it.
 */
export type Rematched = { 
/**
 * The finished room.
 */
room: RoomId, 
/**
 * The new one.
 */
next: RoomId, };

/**
 * The body of `POST /api/tournaments/ID/remove`.
 */
export type Removal = { 
/**
 * The player's.
 */
number: number, };

/**
 * Tells the operator about a player.
 */
export type Report = { 
/**
 * The id of an account or a guest.
 */
player: string, 
/**
 * Where it happened.
 */
room?: RoomId | null, 
/**
 * What happened, in 1 to 2,000 characters.
 */
text: string, };

/**
 * A line of chat that a report carries.
 */
export type ReportedLine = { 
/**
 * The speaker's name.
 */
name: string, 
/**
 * What they said.
 */
text: string, };

/**
 * How far a review has come.
 */
export type ReviewProgress = { 
/**
 * Positions judged.
 */
done: number, 
/**
 * Positions in the game.
 */
total: number, };

/**
 * Asks for a review of either a finished room or any line of moves.
 */
export type ReviewRequest = { 
/**
 * A room whose game has ended.
 */
room?: RoomId | null, 
/**
 * A game from elsewhere.
 */
game?: Line | null, 
/**
 * Who won that game, if not on the board. No move of theirs is then called decisive.
 */
winner?: Colour | null, };

/**
 * What the AI thinks of a game. A `ply` is an index into the game's moves.
 */
export type Reviewed = { 
/**
 * The room that was reviewed, if it was one.
 */
room: RoomId | null, 
/**
 * Black's chance, 0 to 1, on the empty board and after each move.
 */
chances: Array<number>, 
/**
 * The move that lost the game.
 */
decisive: Mistake | null, 
/**
 * Forced wins that were not taken.
 */
missed_wins: Array<MissedWin>, };

/**
 * The opaque name of a room.
 */
export type RoomId = string;

/**
 * Listed games in play, the best to watch first; at most 100.
 */
export type RoomList = { 
/**
 * The games.
 */
rooms: Array<ListedRoom>, };

/**
 * The whole state of a room, for one viewer.
 */
export type RoomView = { 
/**
 * The room.
 */
room: RoomId, 
/**
 * Raised by the start, each move, each step of an opening, each takeback and the end.
 */
seq: number, 
/**
 * The terms of the game.
 */
settings: Settings, 
/**
 * How far the game has come.
 */
status: Status, 
/**
 * The viewer's seat; null for a spectator, 0 for one who holds both.
 */
you: Seat | null, 
/**
 * One player holds both seats: two people at one screen.
 */
both: boolean, 
/**
 * Who sits where; null for a free seat.
 */
seats: [SeatView | null, SeatView | null], 
/**
 * Each seat's colour, which an opening rule may swap.
 */
colours: [Colour, Colour], 
/**
 * The moves in order. The colours alternate: from black, or from the side that `setup` names.
 */
moves: Array<Move>, 
/**
 * In a game from a position, the stones that were there before the first move.
 */
setup?: Setup | null, 
/**
 * Null until the end.
 */
result: GameResult | null, 
/**
 * The fifth moves on offer, while white has yet to keep one.
 */
proposals: Array<Point>, 
/**
 * Offers that await an answer.
 */
offers: Array<OpenOffer>, 
/**
 * Each seat's points over this game and the rematches that led to it; a draw counts half.
 */
score: [number, number], 
/**
 * For a challenge that has not been accepted, the name of the only player who may join.
 */
invited?: string | null, 
/**
 * The room of the rematch, if there is one. In an unlisted room only its players, and those
 * who watched its game, are told.
 */
next?: RoomId | null, 
/**
 * The id of the tournament that the game is part of.
 */
tournament?: string | null, 
/**
 * Present if nobody can lose the game by being away.
 */
patient?: boolean | null, 
/**
 * Present while the game waits, for up to a day, until both players are here at once. They
 * may move meanwhile, and no clock runs.
 */
postponed?: boolean | null, 
/**
 * Present while the server cannot store moves. No clock and no countdown runs.
 */
paused?: boolean | null, 
/**
 * How long a seat may be away on its own turn; absent where the game simply waits.
 */
absence_ms?: number | null, 
/**
 * Present while a room waits for its second player, if the lobby will show its game.
 */
listed?: boolean | null, 
/**
 * The seat that must act. In an opening it may stay the same.
 */
turn: Seat | null, 
/**
 * What that seat must do.
 */
expects: Expects | null, 
/**
 * The points that Renju forbids the stone now to be placed.
 */
forbidden: Array<Point>, 
/**
 * Null in an untimed game.
 */
clocks: Clocks | null, 
/**
 * Why each of the forbidden points is forbidden.
 */
fouls?: { [key in Point]: Foul }, 
/**
 * The step of the opening, while one runs.
 */
step?: Step | null, 
/**
 * Present if `pass` is a legal move.
 */
can_pass?: boolean | null, 
/**
 * Present until both seats have acted: so long, `abort` calls the game off.
 */
can_abort?: boolean | null, 
/**
 * Before the clocks start, the time that the seat has to act before the game is aborted.
 */
abort_in_ms?: number | null, 
/**
 * In an untimed game, the time that the seat has to act before the other may `claim`.
 */
claim_in_ms?: number | null, 
/**
 * In Soosyrv-8, the number of fifth moves, from when it is named until one is kept.
 */
fifths?: number | null, 
/**
 * While fifth moves must be proposed, the groups of points that a symmetry of the stones
 * makes the same move. At most one of each group may be proposed.
 */
symmetric?: Array<Array<Point>>, 
/**
 * Present if the last stone made a row of five or more that does not win.
 */
no_win?: NoWin | null, 
/**
 * In a slow game, when the turn runs out, in milliseconds since 1970. An outage puts it off.
 */
due_at?: number | null, 
/**
 * The same as of now, for a device whose clock may be wrong.
 */
due_in_ms?: number | null, 
/**
 * By seat; null for a player who is here.
 */
away: [Away | null, Away | null], 
/**
 * Connections that watch without a seat.
 */
spectators: number, };

/**
 * Stones that threaten to win.
 */
export type Row = { 
/**
 * How soon.
 */
kind: RowKind, 
/**
 * The three or four stones.
 */
stones: Array<Point>, };

/**
 * What a row is called.
 */
export type RowKind = "four" | "open_three";

/**
 * What counts as a win, and which moves are allowed.
 */
export type Rule = "freestyle" | "standard" | "renju" | "caro" | "long_caro";

/**
 * A Glicko-2 rating under one rule.
 */
export type RuleRating = { 
/**
 * Not rounded.
 */
rating: number, 
/**
 * How uncertain the rating is.
 */
deviation: number, 
/**
 * The rated games behind it.
 */
games: number, 
/**
 * Still too uncertain to trust.
 */
provisional: boolean, };

/**
 * A line of chat, as it is said.
 */
export type Said = { 
/**
 * The room.
 */
room: RoomId, 
/**
 * The speaker's name.
 */
name: string, 
/**
 * The speaker's id.
 */
player: string, 
/**
 * The speaker's seat; null for a spectator.
 */
seat: Seat | null, 
/**
 * Exactly as typed.
 */
text: string, };

/**
 * The answer to `GET /api/studies`.
 */
export type SavedStudies = { 
/**
 * The last saved first.
 */
studies: Array<SavedStudy>, };

/**
 * A study that an account has saved.
 */
export type SavedStudy = { 
/**
 * Whoever knows it can read the study.
 */
id: string, 
/**
 * Its owner's name for it.
 */
title: string, 
/**
 * When it was last saved, in milliseconds since 1970.
 */
saved_at: number, 
/**
 * Raised by each saving.
 */
version: number, 
/**
 * Whether the asker owns it.
 */
own: boolean, 
/**
 * The text of a game file in Wuzi's JSON. A list leaves it out.
 */
record?: string | null, };

/**
 * A player's place at the board, spelled 0 or 1. It stays the same when colours are swapped.
 */
export type Seat = 0 | 1;

/**
 * A rating as it stands beside a name.
 */
export type SeatRating = { 
/**
 * Rounded to a whole number.
 */
value: number, 
/**
 * Still too uncertain to trust.
 */
provisional: boolean, };

/**
 * Who sits in a seat.
 */
export type SeatView = { 
/**
 * Empty for a deleted account.
 */
name: string, 
/**
 * The level of the built-in AI; null for anyone else.
 */
ai: number | null, 
/**
 * The player's id; null for the AI and for a deleted account.
 */
id: string | null, 
/**
 * Whether the player is registered, and so has a profile.
 */
account: boolean, 
/**
 * Whether an outside program makes the moves.
 */
bot: boolean, 
/**
 * An account's rating under this rule when the game began.
 */
rating: SeatRating | null, };

/**
 * A password or a recovery code. Its `Debug` form hides it, so it cannot leak into a log.
 */
export type Secret = string;

/**
 * Looks for an opponent. It replaces the player's earlier seek.
 */
export type Seek = { 
/**
 * The terms of the game.
 */
settings?: Settings | null, 
/**
 * Whether the AI may take the seat when nobody comes. By default it may, unless the game
 * is rated.
 */
ai?: boolean | null, 
/**
 * The level of that AI, 1 to 8; by default it follows the player's recent results.
 */
level?: number | null, 
/**
 * Seat the AI at once unless a person is already waiting.
 */
now?: boolean | null, 
/**
 * Whether an outside bot may be the opponent. By default, only for another bot.
 */
bots?: boolean | null, 
/**
 * Also meet a seeker whose settings differ in the clock alone, and play at theirs unless it
 * starts under three minutes. A rated seek ignores it.
 */
any_clock?: boolean | null, };

/**
 * The seek is open.
 */
export type Seeking = { 
/**
 * When the AI sits down; null if it never does.
 */
ai_in_ms: number | null, 
/**
 * For a slow seek that waits, its id.
 */
seek?: string | null, };

/**
 * One text frame from the server. `welcome`, `room`, `moved` and `ended` are confirmations:
 * what they tell is already on disk.
 */
export type ServerMessage = { "type": "welcome" } & Welcome | { "type": "pong" } | { "type": "seeking" } & Seeking | { "type": "seek_ended" } | { "type": "rooms" } & RoomList | { "type": "lobby" } & Lobby | { "type": "challenged" } & Challenged | { "type": "paired" } & Paired | { "type": "announced" } & Announced | { "type": "room" } & RoomView | { "type": "moved" } & Moved | { "type": "ended" } & Ended | { "type": "presence" } & Presence | { "type": "offered" } & Offered | { "type": "declined" } & Offer | { "type": "rematched" } & Rematched | { "type": "said" } & Said | { "type": "chat_log" } & ChatLog | { "type": "planned" } & Plan | { "type": "hinted" } & Hinted | { "type": "review_progress" } & ReviewProgress | { "type": "reviewed" } & Reviewed | { "type": "analysis" } & Analysis | { "type": "redirect" } & Redirect | { "type": "error" } & Refusal;

/**
 * The terms of a game. Seekers are paired when theirs are equal.
 */
export type Settings = { 
/**
 * What wins.
 */
rule: Rule, 
/**
 * Points along each side of the board.
 */
size: Size, 
/**
 * How the first stones are placed.
 */
opening: Opening, 
/**
 * Null for an untimed game.
 */
clock: TimeControl | null, 
/**
 * For a slow game, the seconds for each turn, in place of a clock.
 */
per_move?: number, 
/**
 * Whether the result changes ratings. It takes two accounts, and a clock or `per_move`.
 */
rated: boolean, };

/**
 * A position that was not played, so the numbers of stones need not fit each other.
 */
export type Setup = { 
/**
 * Black's stones.
 */
black: Array<Point>, 
/**
 * White's stones.
 */
white: Array<Point>, 
/**
 * Whose turn it is.
 */
to_move: Colour, };

/**
 * The operator's choices that a client should reflect.
 */
export type Site = { 
/**
 * Whether `chat` is on.
 */
chat: boolean, 
/**
 * Whether new accounts may be made.
 */
registration: boolean, 
/**
 * Whether only accounts may enter, or see anything of the site.
 */
members_only?: boolean | null, 
/**
 * What the operator calls the site.
 */
name?: string | null, 
/**
 * Changes whenever the web client's files do, so that an open page knows to reload.
 */
page_version: string, 
/**
 * For a visitor on the server's own machine, the origin by which other devices reach the
 * site. Absent for everyone else, and if other devices cannot reach it.
 */
share_origin?: string | null, };

/**
 * The number of lines each way, from 5 to 26. The default is 15.
 */
export type Size = number;

/**
 * A game of a file that cannot be read. All numbers count from 1.
 */
export type SkippedGame = { 
/**
 * Its place in the file.
 */
game: number, 
/**
 * The line at fault.
 */
line: number | null, 
/**
 * The move at fault.
 */
move_number: number | null, 
/**
 * The cause, in one word.
 */
kind: ReadErrorKind, 
/**
 * The place and the cause, in English.
 */
message: string, };

/**
 * A player's place in a tournament.
 */
export type Standing = { 
/**
 * Tells them from the others, in games and in the organiser's requests.
 */
number: number, 
/**
 * Empty once their account is closed.
 */
name: string, 
/**
 * Whether it is an account's name.
 */
account: boolean, 
/**
 * Whether it is a program.
 */
bot: boolean, 
/**
 * An account's rating when it joined.
 */
rating: number | null, 
/**
 * Whether they are paired.
 */
state: EntrantState, 
/**
 * From 1. Those whom no tie-break parts share one.
 */
place: number, 
/**
 * In an arena a win is 2, and 4 after two wins in a row.
 */
points: number, 
/**
 * The sum of the opponents' points.
 */
buchholz: number, 
/**
 * Each opponent's points, times the score against them.
 */
berger: number, 
/**
 * Games won, without byes.
 */
wins: number, 
/**
 * They joined a Swiss after its start, and got half a point for it.
 */
late: boolean, };

/**
 * How far a game has come.
 */
export type Status = "waiting" | "playing" | "ended";

/**
 * Which step of an opening a game is at, so that a newcomer can be told what to do.
 */
export type Step = "place_centre" | "place_within" | "place_outside" | "place_opening" | "choose_colour" | "choose_colour_or_add_two" | "choose_colour_or_propose" | "choose_count" | "propose_fifths" | "keep_fifth";

/**
 * A chance to swap colours.
 */
export type Swap = { 
/**
 * How many stones were on the board.
 */
after: number, 
/**
 * Whether the players changed colours.
 */
taken: boolean, };

/**
 * How a tournament is paired.
 */
export type System = "swiss" | "round_robin" | "arena";

/**
 * A Fischer clock, in seconds.
 */
export type TimeControl = { 
/**
 * What each seat starts with.
 */
initial: number, 
/**
 * What a seat gains with each turn.
 */
increment: number, };

/**
 * A secret that proves who a player is. Its `Debug` form hides it, so it cannot leak into a log.
 */
export type Token = string;

/**
 * The answer to `GET /api/tournaments/ID?page=N`.
 */
export type Tournament = { 
/**
 * It grows with every change. With `?after=VERSION`, no change gets 204.
 */
version: number, 
/**
 * The organiser's name; empty once their account is closed.
 */
organiser: string, 
/**
 * Whether the caller is its organiser, or a moderator.
 */
may_manage: boolean, 
/**
 * Whether it still takes new players.
 */
open: boolean, 
/**
 * Nothing is paired, but running games go on.
 */
paused: boolean, 
/**
 * The organiser's latest word, or empty.
 */
announcement: string, 
/**
 * Until it starts, its next round does, or an arena ends.
 */
next_in_ms: number | null, 
/**
 * Why it ended.
 */
end: TournamentEnd | null, 
/**
 * 64 places for each page.
 */
standings: Array<Standing>, 
/**
 * Those of the players on this page, by round.
 */
games: Array<TournamentGame>, 
/**
 * The caller, if they have joined.
 */
you: Standing | null, 
/**
 * The caller's game, while it runs.
 */
your_room: RoomId | null, 
/**
 * For its routes, and its page at `/tournament/ID`.
 */
id: string, 
/**
 * How far it has come.
 */
status: TournamentStatus, 
/**
 * The latest round that was paired; 0 before the first. In an arena each pairing is a round.
 */
round: number, 
/**
 * How many have joined.
 */
players: number, 
/**
 * One line of 1 to 60 characters.
 */
name: string, 
/**
 * How it is paired.
 */
system: System, 
/**
 * Those of every game. With `per_move` it is a slow league.
 */
settings: Settings, 
/**
 * Of a Swiss, 1 to 30. By default it suits the number of players at the start.
 */
rounds?: number | null, 
/**
 * How long an arena lasts, 1 to 720; default 60.
 */
minutes?: number | null, 
/**
 * The seconds between rounds, up to a week; default 15.
 */
pause?: number | null, 
/**
 * The seconds that each player has for their first move, 1 to 3,600; default 30.
 */
wait?: number | null, 
/**
 * In a round robin, everyone meets twice.
 */
double: boolean, 
/**
 * It is not listed. Its link leads to it, and so does that of any of its games.
 */
private: boolean, 
/**
 * Only accounts may join, as in every rated one.
 */
accounts_only: boolean, 
/**
 * Bots may join.
 */
bots: boolean, 
/**
 * When it starts by itself, in milliseconds since 1970, at most 90 days ahead.
 */
starts_at?: number | null, };

/**
 * Why a tournament ended.
 */
export type TournamentEnd = "completed" | "no_pairing" | "too_few" | "too_many_games" | "stopped";

/**
 * A game or a bye. Its lists go by seat, and those of a bye have one item.
 */
export type TournamentGame = { 
/**
 * From 1.
 */
round: number, 
/**
 * Null for a bye, and for a game of a round robin that a player had left.
 */
room: RoomId | null, 
/**
 * Their names.
 */
players: Array<string>, 
/**
 * Their numbers.
 */
numbers: Array<number>, 
/**
 * Each 1, 0.5 or 0; null while it runs, or if the tournament ended first.
 */
scores: Array<number> | null, 
/**
 * The organiser has changed the result.
 */
corrected: boolean, };

/**
 * How far a tournament has come.
 */
export type TournamentStatus = "waiting" | "playing" | "ended";

/**
 * A tournament in a list.
 */
export type TournamentSummary = { 
/**
 * For its routes, and its page at `/tournament/ID`.
 */
id: string, 
/**
 * How far it has come.
 */
status: TournamentStatus, 
/**
 * The latest round that was paired; 0 before the first. In an arena each pairing is a round.
 */
round: number, 
/**
 * How many have joined.
 */
players: number, 
/**
 * One line of 1 to 60 characters.
 */
name: string, 
/**
 * How it is paired.
 */
system: System, 
/**
 * Those of every game. With `per_move` it is a slow league.
 */
settings: Settings, 
/**
 * Of a Swiss, 1 to 30. By default it suits the number of players at the start.
 */
rounds?: number | null, 
/**
 * How long an arena lasts, 1 to 720; default 60.
 */
minutes?: number | null, 
/**
 * The seconds between rounds, up to a week; default 15.
 */
pause?: number | null, 
/**
 * The seconds that each player has for their first move, 1 to 3,600; default 30.
 */
wait?: number | null, 
/**
 * In a round robin, everyone meets twice.
 */
double: boolean, 
/**
 * It is not listed. Its link leads to it, and so does that of any of its games.
 */
private: boolean, 
/**
 * Only accounts may join, as in every rated one.
 */
accounts_only: boolean, 
/**
 * Bots may join.
 */
bots: boolean, 
/**
 * When it starts by itself, in milliseconds since 1970, at most 90 days ahead.
 */
starts_at?: number | null, };

/**
 * The body of `POST /api/tournaments`. In a `Tournament`, every default is filled in.
 */
export type TournamentTerms = { 
/**
 * One line of 1 to 60 characters.
 */
name: string, 
/**
 * How it is paired.
 */
system: System, 
/**
 * Those of every game. With `per_move` it is a slow league.
 */
settings: Settings, 
/**
 * Of a Swiss, 1 to 30. By default it suits the number of players at the start.
 */
rounds?: number | null, 
/**
 * How long an arena lasts, 1 to 720; default 60.
 */
minutes?: number | null, 
/**
 * The seconds between rounds, up to a week; default 15.
 */
pause?: number | null, 
/**
 * The seconds that each player has for their first move, 1 to 3,600; default 30.
 */
wait?: number | null, 
/**
 * In a round robin, everyone meets twice.
 */
double: boolean, 
/**
 * It is not listed. Its link leads to it, and so does that of any of its games.
 */
private: boolean, 
/**
 * Only accounts may join, as in every rated one.
 */
accounts_only: boolean, 
/**
 * Bots may join.
 */
bots: boolean, 
/**
 * When it starts by itself, in milliseconds since 1970, at most 90 days ahead.
 */
starts_at?: number | null, };

/**
 * The answer to `GET /api/tournaments`.
 */
export type Tournaments = { 
/**
 * The caller's own, as organiser or player, the newest first.
 */
own: Array<TournamentSummary>, 
/**
 * Public ones that run or are to come, and then the latest that have ended.
 */
public: Array<TournamentSummary>, };

/**
 * How a game outside any room ended.
 */
export type Verdict = { 
/**
 * Null for a draw.
 */
winner: Colour | null, 
/**
 * Null if a record does not say.
 */
reason: Reason | null, 
/**
 * Every stone of the winning line, in order; else empty.
 */
line: Array<Point>, };

/**
 * Something about a game that its reader should be told. It prints as an English sentence.
 */
export type Warning = { 
/**
 * What happened.
 */
kind: WarningKind, 
/**
 * A number or a name, which the kind explains.
 */
detail: string, };

/**
 * What was skipped or guessed. More kinds may come.
 */
export type WarningKind = "guessed_size" | "guessed_rule" | "guessed_encoding" | "other_game" | "repaired" | "variations_cut" | "illegal_main_line" | "properties_skipped" | "text_skipped" | "lines_joined" | "cut_short";

/**
 * The answer to `hello`.
 */
export type Welcome = { 
/**
 * The protocol's version.
 */
protocol: number, 
/**
 * Who the server takes the client to be.
 */
player: Player, 
/**
 * Proves that in a later `hello`. Never sent to a connection known by its cookie.
 */
token?: Token | null, 
/**
 * The player's unfinished games, newest first.
 */
rooms: Array<RoomId>, 
/**
 * What this site offers.
 */
site: Site, };
