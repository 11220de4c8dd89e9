// A roster's form: says that a list is too long before it is sent, since the server would refuse the whole request.
// A file that fits is sent to be read as soon as it is chosen.
{
  const text = document.querySelector("textarea[name=roster]");
  const file = document.querySelector("input[name=roster_file]");
  const tooLong = (bytes) => bytes > Number(text.dataset.most);
  const check = (field, bytes) => field.setCustomValidity(tooLong(bytes) ? text.dataset.tooLong : "");

  text?.addEventListener("input", () => {
    const sent = text.value.replaceAll("\n", "\r\n");
    check(text, new Blob([sent]).size);
    // Only the button that checks sends the text as it is. The other URL-encodes it, which can triple it.
    const goOn = text.form.querySelector("button[value=invite]");
    if (goOn) goOn.disabled = tooLong(new URLSearchParams({ sent }).toString().length);
    if (file.validity.customError) {
      file.value = "";
      check(file, 0);
    }
  });
  file?.addEventListener("change", () => {
    check(file, file.files[0]?.size ?? 0);
    if (!file.files.length || !file.reportValidity()) return;
    // The file takes the text's place, so a text that would not fit beside it is dropped.
    if (tooLong(file.files[0].size + new Blob([text.value]).size)) text.value = "";
    check(text, 0);
    file.form.querySelector("button[value=check]").click();
  });
}
