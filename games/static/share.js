// The link to share can be selected by hand; with scripts, one tap copies it.
{
  const link = document.getElementById("share");
  const copy = document.getElementById("copy");
  link?.addEventListener("focus", () => link.select());
  if (copy && navigator.clipboard) {
    copy.hidden = false;
    copy.addEventListener("click", () =>
      navigator.clipboard.writeText(link.value).then(
        () => (copy.textContent = copy.dataset.done),
        () => link.focus(),
      ),
    );
  }
}
