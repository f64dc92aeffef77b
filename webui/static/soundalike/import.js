// The server refuses an upload that is too large unread, which a browser shows as a lost connection.
document.querySelector("[data-limit]").addEventListener("change", ({ target }) => {
  const size = [...target.files].reduce((sum, file) => sum + file.size, 0);
  target.setCustomValidity(size > target.dataset.limit ? target.dataset.refusal : "");
  target.reportValidity();
});
