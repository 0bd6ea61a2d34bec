// The one script that a server of any version will send. If the server is upgraded between sending the page and its
// files, those are gone; a reload a little later finds the two in step. Old browsers run it too: no syntax after 2017.
(async () => {
  const MAX_RELOADS = 5;
  // The history entry outlives a reload even where storage is blocked.
  const { failures = 0 } = history.state || {};
  const count = (/** @type {number} */ failures) =>
    history.replaceState(Object.assign({}, history.state, { failures }), "");
  const fetchModule = (/** @type {string} */ name) =>
    import(new URL(`${document.documentElement.dataset.assets}/${name}`, document.baseURI).href);
  const isStyled = () => getComputedStyle(document.body).getPropertyValue("--paper") !== "";
  try {
    // Of all that the page needs, these came last.
    if (!CSS.supports("selector(:has(a))") || !CSS.supports("top: 1dvh")) return await fetchModule("old-browser.js");
    // WebKit runs a deferred script without waiting for the style sheet.
    if (!isStyled()) await new Promise((resolve) => addEventListener("load", resolve));
    if (!isStyled()) throw new Error("The styles did not load");
    await (await fetchModule("js/main.js")).start();
    count(0);
  } catch (error) {
    console.error(error);
    const reload = () => location.reload();
    // An invitation shows its form before the rest has come. The browser's error page must not take its place.
    const reloadWhenOnline = async () => {
      const { ok } = await fetch(document.baseURI, { method: "HEAD" }).catch(() => ({ ok: false }));
      if (ok) reload();
      else setTimeout(reloadWhenOnline, 3000);
    };
    if (failures < MAX_RELOADS) {
      count(failures + 1);
      return setTimeout(document.querySelector("main") ? reloadWhenOnline : reload, 1000 * (failures + 1));
    }
    const make = (/** @type {string} */ tag, /** @type {object} */ props) =>
      Object.assign(document.createElement(tag), props);
    document.body.textContent = "";
    document.body.style.cssText = "display: grid; gap: 1em; place-content: center; padding: 1.5em";
    document.body.append(
      make("p", { lang: "en", textContent: "The page could not be loaded. Check your connection." }),
      make("p", { lang: "ja", textContent: "読み込めませんでした。通信環境を確認してください。" }),
      // A Home Screen app has no such button of its own.
      make("button", { className: "button", textContent: "Reload · 再読み込み", onclick: reload }),
    );
  }
})();
