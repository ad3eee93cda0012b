// What a page does for the device that it is on. A frame in another site's page does none of it.

const { viewer } = document.querySelector("[data-viewer]").dataset;

// Browsers offer service workers only over HTTPS, and on localhost.
navigator.serviceWorker?.register("/service-worker.js").catch(console.warn);

// Back can bring a page out of memory whatever its headers said, even after a sign-out.
localStorage.setItem("viewer", viewer);
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted || localStorage.getItem("viewer") === viewer) return;
  document.documentElement.hidden = true;
  location.reload();
});

// Once for each launch. The account page's card does this itself.
const mayBeNotified = viewer.startsWith("account ") && localStorage.getItem("push-owner");
if (mayBeNotified && sessionStorage.getItem("push-renewed") !== viewer && !document.getElementById("push")) {
  import("./push.js")
    .then(({ renew }) => renew(viewer))
    .then(() => sessionStorage.setItem("push-renewed", viewer), console.warn);
}
