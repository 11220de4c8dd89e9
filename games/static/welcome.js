// Welcome page: preselects the browser's time zone for a player who has not chosen one.
const zoneSelect = document.querySelector("[name=time_zone]");
const browserZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zoneSelect.value === "UTC" && [...zoneSelect.options].some((zone) => zone.value === browserZone)) zoneSelect.value = browserZone;
