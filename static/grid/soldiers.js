// Adds and removes the rows of a squad's soldiers.
document.addEventListener("click", ({ target }) => {
  const list = target.closest("[data-soldiers]");
  if (target.closest("[data-remove-soldier]")) {
    target.closest(".grid-soldier").remove();
    list.querySelector("[data-add-soldier]").focus();
  } else if (target.closest("[data-add-soldier]")) {
    const template = list.querySelector("template");
    template.before(template.content.cloneNode(true));
    template.previousElementSibling.querySelector("input").focus();
  }
});
