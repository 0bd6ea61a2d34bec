// How well I have played, in All games.
export default {
  levels: "{low}–{high}",
  game: "Played like level {levels}",
  played: "You play like",
  steady: "About level {now}",
  moved: "About level {now}, from {then}",
  games: "By {count} reviewed game|By your last {count} reviewed games",
  beaten: "Highest level beaten",
  hinted: "{level} with hints",
};
