// The desk's keys. A key presses or focuses the element that names it in `data-key`, or else does
// one of the `commands`. All that is saved goes through the page's own forms.

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];

// Choosing a line

const lines = () => all(".lines li");
const chosen = () => lines().findIndex((line) => line.classList.contains("chosen"));
const firstDifference = () => Math.max(lines().findIndex((line) => line.matches(".differs")), 0);
const lineAtHand = () => (chosen() < 0 ? firstDifference() : chosen());

function choose(number) {
  lines().forEach((line, index) => line.classList.toggle("chosen", index === number));
}

function nextDifference() {
  const later = lines().slice(chosen() + 1);
  (later.find((line) => line.matches(".differs")) ?? one(".lines .differs"))?.focus();
}

// Editing letter by letter. The letters and the field for the whole scheme keep each other true.

const letters = () => all("#draft input");
const labelsOf = (arcs) => arcs.dataset.scheme.split(" ");
let drawing = new AbortController();
let lastTyped;

async function drawDraft() {
  drawing.abort();
  drawing = new AbortController();
  const draft = one("#draft");
  const query = new URLSearchParams({ scheme: one("#scheme").value });
  try {
    const response = await fetch(`${draft.dataset.arcs}?${query}`, { signal: drawing.signal });
    if (response.ok) draft.querySelector("svg").outerHTML = await response.text();
    return response.ok;
  } catch {
    return false; // a later key overtook it, or the site is away, which saving will tell
  }
}

function showLabels(labels) {
  letters().forEach((letter, line) => (letter.value = labels[line] ?? ""));
}

function copyLettersToField() {
  one("#scheme").value = letters().map((letter) => letter.value).join(" ").trim();
  drawDraft();
}

function freshLabel() {
  const used = new Set(letters().map((letter) => letter.value));
  for (let index = 0; ; index++) {
    const label = String.fromCharCode(97 + (index % 26)) + (Math.floor(index / 26) || "");
    if (!used.has(label)) return label;
  }
}

function editLetters(labels) {
  if (!one("#draft")) return one("#scheme")?.select();
  one("#draft").hidden = false;
  if (labels) {
    showLabels(labels);
    copyLettersToField();
  }
  letters()[Math.max(chosen(), 0)].select();
}

function typeLetter(event) {
  const fields = letters();
  const line = fields.indexOf(event.target);
  const { key } = event;
  let step = { ArrowUp: -1, ArrowLeft: -1, Backspace: -1, ArrowDown: 1, ArrowRight: 1, " ": 1 }[key];
  if (key === "Enter") return one("#save").click();
  if (step === undefined) {
    if (key.length > 1) return;
    step = 1;
    if (/[A-Za-z]/.test(key)) event.target.value = key.toLowerCase();
    else if (key === "-") event.target.value = freshLabel();
    else if (key === "=" && line) event.target.value = fields[line - 1].value;
    else step = 0;
    // Past z, labels are a1, b1 and so on: a digit belongs to the letter just typed.
    if (/\d/.test(key)) (lastTyped?.isConnected ? lastTyped : event.target).value += key;
    else lastTyped = event.target;
    copyLettersToField();
  }
  event.preventDefault();
  (fields[line + step] ?? event.target).select();
}

// The tools

function openTool(name, field, number) {
  const tool = one(`#${name}`);
  if (!tool) return;
  tool.open = true;
  if (number) tool.querySelector("[type=number]").value = number;
  tool.querySelector(field).focus();
}

function showLineText() {
  const line = lines()[one("[name=line]").value - 1];
  if (line) one("[name=text]").value = line.querySelector(".text").textContent;
}

const commands = {
  ArrowDown: () => lines()[chosen() + 1]?.focus(),
  ArrowUp: () => lines()[Math.max(chosen() - 1, 0)].focus(),
  d: nextDifference,
  e: () => editLetters(),
  E: () => editLetters(labelsOf(one(".suggestion svg"))),
  f: () => one("#scheme")?.select(),
  p: () => lines()[lineAtHand()].querySelector(".sound a")?.click(),
  x: () => openTool("split", "[name=after]", chosen() + 1),
  j: () => openTool("join", "button"),
  t: () => {
    if (!one("#fix-line")) return;
    openTool("fix-line", "[name=text]", lineAtHand() + 1);
    showLineText();
  },
};

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  // AltGr, which some keyboards need for [ and ], also reports Ctrl and Alt.
  if (event.metaKey || event.ctrlKey !== event.altKey || event.isComposing) return;
  // Neither a held key nor an early one may decide a stanza that the curator has not seen.
  const isHeld = event.repeat && !key.startsWith("Arrow");
  if (one("#desk .htmx-request") && /^(.|Enter)$/.test(key)) return event.preventDefault();
  if (key === "Escape") return target.blur();
  if (target.matches("#draft input")) return typeLetter(event);
  if (target.matches("#note") && key === "Enter" && !event.shiftKey) {
    event.preventDefault();
    return one("#add-note").click();
  }
  if (target.matches("input, textarea, select") || isHeld) return;
  const named = all("[data-key]").find((element) => element.dataset.key === key);
  if (named?.matches("input, textarea")) named.focus();
  else if (named) named.click();
  else if (one("#desk") && Object.hasOwn(commands, key)) commands[key]();
  else return;
  event.preventDefault();
});

document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".lines li")) choose(lines().indexOf(target));
  if (target.matches("#draft input")) choose(letters().indexOf(target));
  if (target.matches("#scheme") && one("#draft")) one("#draft").hidden = false;
});

document.addEventListener("input", async ({ target }) => {
  if (target.matches("[name=line]")) showLineText();
  if (target.matches("#draft input")) copyLettersToField(); // a touch keyboard sends no keys
  if (target.matches("#scheme") && one("#draft") && (await drawDraft())) {
    showLabels(labelsOf(one("#draft svg")));
  }
});

// The next screen is fetched while the curator reads, and shown once the server has saved the
// decision and confirmed that it is still the next.

let ahead;

async function lookAhead() {
  const skip = one("#decision [data-key=s]");
  ahead = undefined;
  await new Promise((resolve) => setTimeout(resolve, 100)); // let this screen be painted first
  if (!skip?.isConnected) return;
  try {
    const response = await fetch(skip.href);
    const screen = new DOMParser().parseFromString(await response.text(), "text/html");
    const { pathname, search } = new URL(response.url);
    if (skip.isConnected && screen.querySelector("#last")) ahead = { address: pathname + search, screen };
  } catch {
    // Then it is fetched when it is needed.
  }
}

let offered; // what was ahead when the request left

document.addEventListener("htmx:configRequest", ({ detail }) => {
  offered = detail.elt.closest("#decision") ? ahead : undefined;
  if (offered) detail.headers.Prefetched = offered.address;
});
document.addEventListener("htmx:afterSettle", lookAhead);
lookAhead();

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.getResponseHeader("Prefetched")) {
    const { screen } = offered;
    screen.querySelector("#last").innerHTML = detail.serverResponse;
    screen.querySelector("[form=undo]").disabled = !screen.querySelector("#undo");
    detail.serverResponse = screen.documentElement.outerHTML;
  }
  // Or htmx would focus the same field of the next stanza, which would then swallow the keys.
  if (one("#desk")) document.activeElement.blur();
  // A refused change comes back as the whole screen, with the reason and all that was typed.
  if (detail.isError && detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/html")) {
    detail.shouldSwap = [400, 409].includes(detail.xhr.status);
    detail.isError = !detail.shouldSwap;
  }
});
