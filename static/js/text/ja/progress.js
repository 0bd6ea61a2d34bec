// How well I have played, in All games.
export default {
  "game.one": "レベル{low}くらいの内容",
  "game.range": "レベル{low}〜{high}相当の内容",
  played: "あなたの腕前",
  steady: "レベル{now}くらい",
  moved: "レベル{now}くらい（以前は{then}）",
  games: "検討した直近{count}戦から",
  beaten: "勝った最高レベル",
  hinted: "ヒントありでは{level}",
};
