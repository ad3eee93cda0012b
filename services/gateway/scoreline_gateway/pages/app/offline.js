// This page is shown at the address of the one that was wanted, so a reload brings that one.
addEventListener("online", () => location.reload());
