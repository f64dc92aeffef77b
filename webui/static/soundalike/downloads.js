// A module runs once, however often htmx swaps its tag in.
document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy-from]");
  if (!button) return;
  const text = fetch(button.dataset.copyFrom).then(async (response) => {
    if (!response.ok) throw new Error(response.statusText);
    return new Blob([await response.text()], { type: "text/plain" });
  });
  try {
    // Safari lets only the click itself write, so the clipboard is handed a promise.
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Could not copy";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
});
