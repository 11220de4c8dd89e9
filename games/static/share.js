// Waiting room: selects the share link on focus, and shows a Copy button if the browser has a clipboard API.
// Both may come with a later update of the page.
{
  const showCopyButton = () => navigator.clipboard && document.getElementById("copy")?.removeAttribute("hidden");
  showCopyButton();
  document.addEventListener("table:shown", showCopyButton);
  document.addEventListener("focusin", ({ target }) => target.id === "share" && target.select());
  document.addEventListener("click", ({ target }) => {
    if (target.id !== "copy") return;
    const linkField = document.getElementById("share");
    navigator.clipboard.writeText(linkField.value).then(
      () => (target.textContent = target.dataset.done),
      () => linkField.focus(),
    );
  });
}
