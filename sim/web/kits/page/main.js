// The steps that set up a handheld: they follow the board that is chosen, and offer its UF2.

import { makeImage } from "./image.js";
import { RULES, Refusal } from "./rules.js";

const find = id => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const chosen = () => find("boards").elements.board.value;
let attempts = 0;  // an answer is dropped if another file or board was chosen meanwhile

function showBoard() {
  const handheld = chosen();
  for (const part of document.querySelectorAll("[data-for]")) {
    part.hidden = !part.dataset.for.split(" ").includes(handheld);
  }
  const builds = RULES.handhelds[handheld].map(boardId => RULES.builds[boardId]);
  find("downloads").replaceChildren(...builds.map(({ page, title }) => make("a", {
    href: page, target: "_blank", rel: "noreferrer", className: "button", textContent: `CircuitPython for the ${title}`,
  })));
  startAfresh();
}

function startAfresh() {
  URL.revokeObjectURL(find("save").href);
  find("save").hidden = true;
  find("made").textContent = find("refusal").textContent = "";
  return ++attempts;
}

async function take(file) {
  const attempt = startAfresh(), handheld = chosen();
  find("made").textContent = "Making it…";
  try {
    const image = await makeImage(file, handheld);
    if (attempt === attempts) offer(image, `tallyho-${handheld}.uf2`);
  } catch (error) {
    if (attempt !== attempts) return;
    find("made").textContent = "";
    find("refusal").textContent = error instanceof Refusal ? error.message : `${file.name}: ${error.message}`;
  }
  find("outcome").scrollIntoView({ block: "nearest" });
}

function offer({ uf2, build, version, isCompiled }, name) {
  const href = URL.createObjectURL(new Blob([uf2], { type: "application/octet-stream" }));
  const caution = isCompiled ? "" : " This CircuitPython is newer than Tallyho knows, so it will load more slowly.";
  Object.assign(find("save"), { href, download: name, textContent: `Save ${name}`, hidden: false });
  find("made").textContent = `Ready: CircuitPython ${version.join(".")} and Tallyho for the ${build.title}.${caution}`;
}

find("versions").textContent = RULES.compiled_for.at(-1);
find("oldest").textContent = RULES.oldest.join(".");
find("boards").addEventListener("change", showBoard);
find("pick").addEventListener("click", () => find("picker").click());
find("picker").addEventListener("change", ({ target }) => {
  const [file] = target.files;
  target.value = "";  // so that the same file can be picked again
  if (file) take(file);
});
addEventListener("dragover", event => event.preventDefault());
addEventListener("drop", event => {
  event.preventDefault();
  if (event.dataTransfer.files.length) take(event.dataTransfer.files[0]);
});
addEventListener("pageshow", showBoard);  // by then a browser has put back the earlier choice
