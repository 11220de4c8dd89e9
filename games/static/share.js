// Waiting room: selects the share link on focus, and shows a Copy button if the browser has a clipboard API.
{
  const linkField = document.getElementById("share");
  const copyButton = document.getElementById("copy");
  linkField?.addEventListener("focus", () => linkField.select());
  if (copyButton && navigator.clipboard) {
    copyButton.hidden = false;
    copyButton.addEventListener("click", () =>
      navigator.clipboard.writeText(linkField.value).then(
        () => (copyButton.textContent = copyButton.dataset.done),
        () => linkField.focus(),
      ),
    );
  }
}
