// Ends a run that has failed with the command that repeats each failure.
import { basename } from "node:path";
import { RUN_SEED } from "./random.js";

const quoted = (text) => (/^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

function commandFor({ title, location, parent }) {
  const { YOKOHAMA_BIN, TEST_POSTGRES_URL } = process.env;
  const words = [
    `SEED=${quoted(RUN_SEED)}`,
    YOKOHAMA_BIN && `YOKOHAMA_BIN=${quoted(YOKOHAMA_BIN)}`,
    TEST_POSTGRES_URL && ".ci/with-postgres",
    `npm --prefix tests/browser ${parent.project().name === "screenshots" ? "run screenshots" : "test"} --`,
    `/${basename(location.file)}`,
    `-g ${quoted(title.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"))}`,
  ];
  return words.filter(Boolean).join(" ");
}

export default class {
  #failed = [];

  onTestEnd(test) {
    if (!test.ok()) this.#failed.push(test);
  }

  onEnd() {
    if (!this.#failed.length) return;
    console.log(["\nTo repeat, from the project's root:", ...this.#failed.map(commandFor)].join("\n  "));
  }

  printsToStdio = () => false;
}
