// The one script that a server of any version will send. If the server is upgraded between sending the page and its
// files, those are gone; a reload a little later finds the two in step.
(async () => {
  const MAX_RELOADS = 5;
  // The history entry outlives a reload even where storage is blocked.
  const failures = history.state?.failures ?? 0;
  const main = new URL(`${document.documentElement.dataset.assets}/js/main.js`, document.baseURI);
  const isStyled = () => getComputedStyle(document.body).getPropertyValue("--paper") !== "";
  try {
    // WebKit runs a deferred script without waiting for the style sheet.
    if (!isStyled()) await new Promise((resolve) => addEventListener("load", resolve));
    if (!isStyled()) throw new Error("The styles did not load");
    const { start } = await import(main.href);
    await start();
    history.replaceState({ ...history.state, failures: 0 }, "");
  } catch (error) {
    console.error(error);
    if (failures < MAX_RELOADS) {
      history.replaceState({ ...history.state, failures: failures + 1 }, "");
      setTimeout(() => location.reload(), 1000 * (failures + 1));
    } else {
      document.body.textContent =
        "The page could not be loaded. Please reload. 読み込めませんでした。再読み込みしてください。";
    }
  }
})();
