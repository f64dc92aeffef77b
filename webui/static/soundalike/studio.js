// Comforts for the studio. Every page works without them.

function showScripted() {
  for (const element of document.querySelectorAll(".scripted")) element.hidden = false;
}
showScripted();
document.addEventListener("htmx:afterSwap", showScripted);

document.addEventListener("input", ({ target }) => {
  const output = target.closest(".slider")?.querySelector("output");
  if (output) output.value = target.value;
});

document.addEventListener("click", async ({ target }) => {
  const { fills, copies } = target.dataset;
  if (fills) {
    const input = document.getElementById(fills);
    input.value = target.textContent;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
  if (copies) {
    try {
      await navigator.clipboard.writeText(document.querySelector(copies).textContent);
      target.textContent = "Copied";
    } catch {
      target.textContent = "Could not copy";
    }
  }
});
