// Keep this browser's push subscription and the site's record of it in step.

// The viewer who turned notifications on. Signing out clears it, with the subscription.
const OWNER = "push-owner";
const GIVE_UP_MS = 20_000;

// The site's own answer, in words for the player.
export class Refusal extends Error {}

export async function api(method, path = "", body = undefined) {
  const response = await fetch(`/api/v1/me/push${path}`, {
    method,
    headers: body && { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(GIVE_UP_MS),
  });
  const answer = response.status === 204 ? {} : await response.json();
  if (!response.ok) throw Object.assign(new Refusal(answer.detail), { code: answer.code });
  return answer;
}

// A browser that cannot reach its push service may never answer.
function inTime(promise) {
  return Promise.race([promise, new Promise((_, fail) => setTimeout(fail, GIVE_UP_MS, new Error("No answer")))]);
}

const bytesOf = (base64url) => Uint8Array.from(atob(base64url.replace(/-/g, "+").replace(/_/g, "/")), (c) => c.charCodeAt());

export async function turnOn(viewer, key) {
  const { pushManager } = await inTime(navigator.serviceWorker.ready);
  const applicationServerKey = bytesOf(key);
  const old = await pushManager.getSubscription();
  // The site's key changes if it is restored from a backup that is older than the key.
  if (old && `${new Uint8Array(old.options.applicationServerKey)}` !== `${applicationServerKey}`) await old.unsubscribe();
  const subscription = await inTime(pushManager.subscribe({ userVisibleOnly: true, applicationServerKey }));
  const { endpoint, keys } = subscription.toJSON();
  await api("PUT", "", { endpoint, keys, site: location.protocol === "https:" ? location.origin : null });
  localStorage.setItem(OWNER, viewer);
}

export async function leaveInBrowser() {
  const registration = await navigator.serviceWorker.getRegistration();
  await (await registration?.pushManager.getSubscription())?.unsubscribe();
  localStorage.removeItem(OWNER);
}

// The browser may have a new address, and the player a new token or password. Or someone else may have
// signed in without a sign-out. Resolves to whether notifications are on.
export async function renew(viewer) {
  const owner = localStorage.getItem(OWNER);
  if (!owner) return false;
  if (owner !== viewer || Notification.permission !== "granted") {
    await leaveInBrowser();
    return false;
  }
  const { key } = await api("GET");
  if (key) await turnOn(viewer, key);
  return Boolean(key);
}
