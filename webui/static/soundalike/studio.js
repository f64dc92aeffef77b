// Comforts for the studio. Every page works without them.

document.addEventListener("input", ({ target }) => {
  const output = target.closest(".slider")?.querySelector("output");
  if (output) output.value = target.value;
});

document.addEventListener("click", ({ target }) => {
  if (!target.dataset.fills) return;
  const input = document.getElementById(target.dataset.fills);
  input.value = target.textContent;
  input.dispatchEvent(new Event("input", { bubbles: true }));
});
