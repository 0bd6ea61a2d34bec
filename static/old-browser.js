// All that a browser gets which is too old for the page, so it is in the JavaScript of 2009.
// biome-ignore-all lint/complexity/useArrowFunction: It has no arrow functions.
(function () {
  var NOTICES = {
    en: [
      "This browser is too old for Yokohama Duel",
      "It needs Safari 15.4 (iOS 15.4 on an iPhone or iPad), Chrome or Edge 108, Firefox 121, or a later version. Update the browser or the device, or open the same link in another.",
    ],
    ja: [
      "ブラウザが古すぎます",
      "横濱紳商伝デュエルには、Safari 15.4（iPhone・iPadではiOS 15.4）、Chrome・Edge 108、Firefox 121以降が必要です。ブラウザや端末を更新するか、同じリンクを別のブラウザや端末で開いてください。",
    ],
  };
  var main = document.createElement("main");
  main.style.cssText = "max-width: 34em; margin: 0 auto; padding: 1.5em";
  (/^ja/.test(navigator.language) ? ["ja", "en"] : ["en", "ja"]).forEach(function (language) {
    ["h2", "p"].forEach(function (tag, index) {
      var line = main.appendChild(document.createElement(tag));
      line.lang = language;
      line.textContent = NOTICES[language][index];
      line.style.marginBottom = index ? "2em" : "0.5em";
    });
  });
  document.body.appendChild(main);
})();
