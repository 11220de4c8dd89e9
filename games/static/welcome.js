// Offers the browser's time zone to a player who has not chosen one.
const zones = document.querySelector("[name=time_zone]");
const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones.value === "UTC" && [...zones.options].some((zone) => zone.value === own)) zones.value = own;
