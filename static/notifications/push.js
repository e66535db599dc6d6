// Asks the browser for a push subscription, and hands it to the site in the page's form.
const form = document.querySelector("#push");
const button = form.querySelector("button");

function explain(reason) {
  for (const note of form.querySelectorAll("[data-reason]")) {
    note.hidden = note.dataset.reason !== reason;
  }
}

async function subscribe() {
  // First of all, since Safari asks only in direct answer to a tap.
  if ((await Notification.requestPermission()) !== "granted") return explain("denied");
  await navigator.serviceWorker.register(form.dataset.worker);
  const { pushManager } = await navigator.serviceWorker.ready;
  const { key } = await (await fetch(form.action)).json();
  // An earlier one may have lapsed, or be another person's, or be for another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: key,
  });
  const { endpoint, keys } = subscription.toJSON();
  for (const [name, value] of Object.entries({ endpoint, p256dh: keys.p256dh, auth: keys.auth })) {
    form.elements[name].value = value;
  }
  form.submit();
}

if (!window.isSecureContext) explain("insecure");
else if (!("PushManager" in window && "serviceWorker" in navigator)) explain("unable");
else button.disabled = false;

button.addEventListener("click", async () => {
  explain("");
  button.disabled = true;
  await subscribe().catch(() => explain("failed"));
  button.disabled = false;
});
