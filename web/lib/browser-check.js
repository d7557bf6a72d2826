// Tells a browser that is too old for the pages so. It is no module, and keeps to old syntax, so that any can run it.
// Of all that the pages need, these two came last in every browser. docs/guides/playing.md gives the versions.
if (!(window.CSS && CSS.supports("selector(&)") && CSS.supports("selector(:has(a))"))) {
  document.body.insertAdjacentHTML(
    "afterbegin",
    '<p id="too-old" role="alert">This browser is too old to show the game properly. Update it, or use another ' +
      "device. It needs iOS or Safari 16.5, Chrome 112, Firefox 121 or Samsung Internet 23.</p>",
  );
}
