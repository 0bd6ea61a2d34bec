export default {
  ready: "The file is ready",
  save: "Save…",
  cannotSave: "This app cannot save a file",
  copyByHand: "Here is the file’s text. Select it, copy it, and paste it into a note or a message.",
};
