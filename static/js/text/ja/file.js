export default {
  ready: "ファイルの準備ができました",
  save: "保存…",
  cannotSave: "ファイルを保存できません",
  copyByHand: "このアプリでは保存できないため、下の内容を選択してコピーし、メモやメッセージに貼り付けてください。",
};
