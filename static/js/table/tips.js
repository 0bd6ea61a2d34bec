export { noticeView as tipView } from "./notice.js";
