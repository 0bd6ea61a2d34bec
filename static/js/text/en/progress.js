// How well I have played, in All games.
export default {
  "game.one": "Played about like level {low}",
  "game.range": "Played like level {low}–{high}",
  played: "You play like",
  steady: "About level {now}",
  moved: "About level {now} (was {then})",
  games: "By {count} reviewed game|By your last {count} reviewed games",
  beaten: "Highest level beaten",
  hinted: "{level} with hints",
};
