// A roster's form: says that a list is too long before it is sent, since the server would refuse the whole request.
// A file that fits is sent to be read as soon as it is chosen.
{
  const text = document.querySelector("textarea[name=roster]");
  const file = document.querySelector("input[name=roster_file]");
  const check = (field, bytes) => field.setCustomValidity(bytes > Number(text.dataset.most) ? text.dataset.tooLong : "");
  const checkText = () => check(text, new URLSearchParams({ "": text.value.replaceAll("\n", "\r\n") }).toString().length);

  text?.addEventListener("input", () => {
    checkText();
    if (file.validity.customError) {
      file.value = "";
      check(file, 0);
    }
  });
  file?.addEventListener("change", () => {
    check(file, file.files[0]?.size ?? 0);
    if (!file.files.length || !file.reportValidity()) return;
    text.value = ""; // the file takes its place
    checkText();
    file.form.querySelector("button[value=check]").click();
  });
}
