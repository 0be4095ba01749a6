// An input method, such as pinyin, puts half-composed text into a field. No script sees it until it is finished.
export let composing = null; // the field
let textBefore = "";

function listen(type, listener) {
  addEventListener(type, listener, { capture: true });
}

listen("compositionstart", ({ target }) => ([composing, textBefore] = [target, target.value]));
listen("input", (event) => event.isComposing && event.stopImmediatePropagation());
listen("compositionend", ({ target }) => {
  composing = null;
  target.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertText" }));
});

// A poll or a delayed preview may fall due meanwhile. To press a button is to mean the text as it is.
listen("htmx:config:request", ({ detail: { ctx } }) => {
  const isPressed = ["click", "submit"].includes(ctx.sourceEvent?.type);
  if (!isPressed && composing?.isConnected && ctx.request.body.has(composing.name)) ctx.request.body.set(composing.name, textBefore);
});
