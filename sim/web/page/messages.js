// What the page itself has to say or ask.

import { html } from "../../../lib/phones/page/dom.js";

export const byId = id => document.getElementById(id);

/** Show a warning above everything, in place of the last of its topic. With no text, only remove that. */
export function warn(topic, text, { canDismiss = false } = {}) {
  const old = byId("warning-" + topic);
  if (old?.firstChild.textContent === text) return;
  old?.remove();
  if (!text) return;
  const dismiss = canDismiss && html("button", { onclick: () => warn(topic, null) }, "OK");
  byId("warnings").append(html("p", { id: "warning-" + topic }, html("span", {}, text), dismiss));
}

/** Put a question, and return whether the answer was `yes`. With no `yes`, only tell. */
export function ask(title, text, { yes = null, no = "OK" } = {}) {
  const button = (kind, label, value) => html("button" + kind, { value }, label);
  const dialog = html("dialog.question", { "aria-label": title }, html("h2", {}, title), html("p", {}, text),
    html("form.row", { method: "dialog" }, button("", no, "no"), yes && button(".chief", yes, "yes")));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise(resolve => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}

export function download(name, content, type = "text/plain") {
  const href = URL.createObjectURL(new Blob([content], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
