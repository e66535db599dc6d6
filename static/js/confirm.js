// Asks before a grave step: data-confirm on a form or its button, or hx-confirm.
const dialog = document.getElementById("confirm");
let confirmed = null;

function ask(question, proceed) {
  document.getElementById("confirm-question").textContent = question;
  dialog.returnValue = "";
  dialog.addEventListener("close", () => dialog.returnValue === "yes" && proceed(), { once: true });
  dialog.showModal();
}

function holdBack(event) {
  const { target: form, submitter } = event;
  const question = submitter?.dataset.confirm ?? form.dataset.confirm;
  if (!question || form === confirmed) return;
  event.preventDefault();
  event.stopPropagation();
  ask(question, () => {
    confirmed = form;
    form.requestSubmit(submitter);
    confirmed = null;
  });
}

// Captured, so that it comes before htmx's own listener on the form.
document.addEventListener("submit", holdBack, { capture: true });
document.addEventListener("htmx:confirm", (event) => {
  if (!event.detail.question) return;
  event.preventDefault();
  ask(event.detail.question, () => event.detail.issueRequest(true));
});
