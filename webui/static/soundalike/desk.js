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
let run; // what has been typed since the cursor was put on a letter, and the line it has come to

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
  keepTyping();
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
  run = undefined;
  if (labels) {
    showLabels(labels);
    copyLettersToField();
  }
  letters()[Math.max(chosen(), 0)].select();
}

function typeLetter(event) {
  const { key } = event;
  const fields = letters();
  const line = fields.indexOf(event.target);
  const step = { ArrowUp: -1, ArrowLeft: -1, Backspace: -1, ArrowDown: 1, ArrowRight: 1 }[key];
  if (key === "Enter") return one("#save").click();
  if (key === "Tab") run = undefined;
  if (key.length > 1 && !step) return;
  event.preventDefault();
  if (step) {
    fields[(step < 0 && run ? run.line : line) + step]?.select();
    run = undefined;
    return;
  }

  run ??= { line, keys: fields.slice(0, line).map(({ value }) => `${value} `).join("") };
  const above = fields[run.line - 1];
  // Past z, labels are a1, b1 and so on: a digit belongs to the letter just typed.
  const isSuffix = /[a-z]\d+$/i.test(run.keys + key);
  run.keys += key === "=" && above ? above.value : key;
  if (isSuffix) {
    above.value += key;
  } else if (run.line === fields.length || !/[a-z =-]/i.test(key)) {
    // More keys than lines, a star or a number: this is a whole scheme, like `a b c b` or `aa*`.
    one("#scheme").focus();
    return setField(one("#scheme"), run.keys);
  } else {
    const field = fields[run.line++];
    const special = { " ": field.value, "-": freshLabel(), "=": (above ?? field).value };
    field.value = special[key] ?? key.toLowerCase();
  }
  copyLettersToField();
  (fields[run.line] ?? event.target).select();
}

function setField(field, text) {
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// A scheme and a note that are not saved yet stay with their stanza for as long as the tab lasts.

const typingKey = () => `typing-${one("#desk").dataset.user}-${one("#desk").dataset.stanza}`;
let carriedNote; // from a stanza to what a split or a join makes of it

function keepTyping() {
  const { value, defaultValue } = one("#scheme");
  const isEdited = value !== defaultValue || one("#draft:not([hidden])");
  const typing = { scheme: isEdited ? value : "", note: one("#note").value };
  sessionStorage.setItem(typingKey(), JSON.stringify(typing));
}

function restoreTyping() {
  if (!one("#decision")) return;
  const { scheme, note } = JSON.parse(sessionStorage.getItem(typingKey())) ?? {};
  if (note || carriedNote) setField(one("#note"), carriedNote || note);
  carriedNote = undefined;
  if (scheme && scheme !== one("#scheme").value) {
    one("#draft")?.removeAttribute("hidden");
    setField(one("#scheme"), scheme);
  }
}

function forgetSavedTyping({ elt }) {
  if (elt.closest("#split, #join")) carriedNote = one("#note").value;
  if (elt.matches("#decision")) sessionStorage.removeItem(typingKey());
}

// So do poem-wide letters, until the saved ones that they were typed over have changed.

function keepPoemWideTyping(field) {
  const key = `typing-${one(".poem-scheme").dataset.user}-${field.name}`;
  const was = field.previousElementSibling.value;
  const kept = JSON.parse(sessionStorage.getItem(key));
  if (kept?.was !== was) sessionStorage.removeItem(key);
  else if (field.value === was) field.value = kept.typed;
  field.addEventListener("input", () => {
    sessionStorage.setItem(key, JSON.stringify({ was, typed: field.value }));
  });
}

all(".poem-scheme [name^=stanza]").forEach(keepPoemWideTyping);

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
  // Neither a held key nor one that comes before the next screen may decide a stanza unseen.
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

// Any letter, in any column, opens that line's own.
document.addEventListener("click", ({ target }) => {
  const letter = target.closest(".scheme li");
  if (!letter || !one("#draft")) return;
  choose([...letter.parentElement.children].indexOf(letter));
  editLetters();
});

document.addEventListener("input", async ({ target }) => {
  if (target.matches("[name=line]")) showLineText();
  if (target.matches("#scheme, #note")) keepTyping();
  if (target.matches("#draft input")) {
    // A touch keyboard sends no keys.
    copyLettersToField();
    if (target.value) (letters()[letters().indexOf(target) + 1] ?? target).select();
  }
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

function beginScreen() {
  restoreTyping();
  lookAhead();
}

document.addEventListener("htmx:afterSettle", beginScreen);
beginScreen();

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status === 200) forgetSavedTyping(detail.requestConfig);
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
