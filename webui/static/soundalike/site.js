// htmx ignores a refusal. Show its reason, or a live page would just seem stuck.

let isAnswerToReader = false;

function showTrouble(reason, signInAddress) {
  const trouble = document.getElementById("trouble");
  const link = trouble.querySelector("a");
  trouble.querySelector("span").textContent = reason;
  link.textContent = signInAddress ? "Sign in from another tab, then try again here." : "";
  link.href = signInAddress ?? "";
  link.hidden = !signInAddress;
  trouble.hidden = false;
}

function hideTrouble() {
  document.getElementById("trouble").hidden = true;
  isAnswerToReader = false;
}

document.addEventListener("htmx:afterRequest", ({ detail: { xhr, failed, requestConfig } }) => {
  if (!xhr.status) return; // overtaken by a later request, or unanswered: see below
  const isByReader = Boolean(requestConfig.triggeringEvent);
  if (failed) {
    const isPlain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    const reason = isPlain ? xhr.responseText : "That did not work. Please try again.";
    showTrouble(reason, xhr.getResponseHeader("Sign-In"));
    isAnswerToReader ||= isByReader;
  } else if (isByReader || !isAnswerToReader) {
    hideTrouble(); // but a poll must not take away what the reader has yet to read
  }
});

document.addEventListener("htmx:sendError", () => {
  showTrouble("The site is not answering. Please try again.");
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("#trouble button")) hideTrouble();
});

// Signing in, in any tab, changes the token that forms must send. The cookie has the current one.

function renewTokens() {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (!token) return;
  for (const field of document.getElementsByName("csrfmiddlewaretoken")) field.value = token;
}

document.addEventListener("submit", renewTokens, { capture: true });
document.addEventListener("htmx:confirm", renewTokens); // fired before any request's fields are read

// A double click must not send a form again while the first answer is on its way.

const DOUBLE_CLICK_MS = 1000;
let lastSent = {};

document.addEventListener("submit", (event) => {
  const { target: form, timeStamp } = event;
  if (event.defaultPrevented || form.method !== "post") return;
  if (form === lastSent.form && timeStamp - lastSent.timeStamp < DOUBLE_CLICK_MS) event.preventDefault();
  else lastSent = { form, timeStamp };
});

// A Copy button names an element of the page, or an address.
async function textToCopy({ copies, copyFrom }) {
  if (copies) return document.querySelector(copies).textContent;
  const response = await fetch(copyFrom);
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copies], [data-copy-from]");
  if (!button) return;
  const text = textToCopy(button.dataset).then((text) => new Blob([text], { type: "text/plain" }));
  try {
    // Safari lets only the click itself write, so the clipboard is handed a promise.
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Could not copy";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
});
