// Times and lengths of time, in the language in use.
import { language, t } from "./language.js";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** The language as this browser's region writes it: "25 Dec" in London. Intl throws at an odd tag. */
const locale = () => navigator.languages.find((tag) => tag.match(`^${language()}-[A-Z]{2}$`)) ?? language();

export const timeOfDayFormat = () => new Intl.DateTimeFormat(locale(), { timeStyle: "short" });

/** "3 hours ago". @param {number} ms */
export function ago(ms) {
  if (ms < MINUTE) return t("time.justNow");
  const format = new Intl.RelativeTimeFormat(language());
  if (ms < HOUR) return format.format(-Math.floor(ms / MINUTE), "minute");
  return ms < DAY ? format.format(-Math.floor(ms / HOUR), "hour") : format.format(-Math.floor(ms / DAY), "day");
}

/** "5 Jan", with the year if it is not this one. @param {number} at @param {Intl.DateTimeFormatOptions} [more] */
export function day(at, more) {
  const year = new Date(at).getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return new Date(at).toLocaleDateString(locale(), { year, month: "short", day: "numeric", ...more });
}

/** What fits beside a score: "6d", "71h" or "4:07". @param {number} ms */
export function clockFace(ms) {
  if (ms >= 100 * HOUR) return t("time.d", { days: Math.floor(ms / DAY) });
  return ms > HOUR - 1000 ? t("time.h", { hours: Math.floor((ms + 1000) / HOUR) }) : timeLeft(ms);
}

/** "2d 5h", "3h 20m" or "4:07". @param {number} ms */
export function timeLeft(ms) {
  const left = Math.ceil(Math.max(0, ms) / 1000) * 1000;
  const [days, hours, minutes] = [left / DAY, (left % DAY) / HOUR, (left % HOUR) / MINUTE].map(Math.floor);
  if (days) return t("time.daysHours", { days, hours });
  if (hours) return t("time.hoursMinutes", { hours, minutes });
  return `${minutes}:${String((left % MINUTE) / 1000).padStart(2, "0")}`;
}

/** How long until `timeLeft` reads otherwise, or at most a minute. @param {number} ms */
export const untilChange = (ms) => Math.ceil((ms + 1000) % (ms > HOUR ? MINUTE : 1000)) || 1;
