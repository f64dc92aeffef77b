// htmx ignores a refusal. Show its reason, or a live page would just seem stuck.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const trouble = document.getElementById("trouble");
  const isPlain = detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  trouble.textContent = isPlain ? detail.xhr.responseText : "That did not work. Please try again.";
  trouble.hidden = !detail.failed;
});

document.addEventListener("htmx:sendError", () => {
  const trouble = document.getElementById("trouble");
  trouble.textContent = "The site is not answering. Please try again.";
  trouble.hidden = false;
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
