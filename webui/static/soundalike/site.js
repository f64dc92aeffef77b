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
